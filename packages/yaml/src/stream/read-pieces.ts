// Hands pieces of a stream to the reader of whole inputs, with their places in the stream.
import type { JsonObject } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { readWhole } from '../read/documents.js';
import { readJsonValue } from '../read/json-stream.js';
import { type ReadState, addDocument, createReadState } from '../read/read-state.js';
import { type PieceStart, type Source, createSource } from '../source/source.js';
import type { Settings } from '../syntax/reader.js';
import type { Piece } from './splitter.js';

/** What reading a piece needs to know of the stream. */
export interface Context {
  file: string | undefined;
  settings: Settings;
  /** How many values aliases have added so far. */
  aliasNodes: number;
}

/** What stands before the items of a list. */
export interface ListHead {
  /** Its fields so far. A bare list has none. */
  fields: JsonObject | undefined;
  /** Whether the items are in brackets, and not after dashes. */
  isFlow: boolean;
}

/** Reads the pieces that are left of a document as one text. */
export function readRemains(pieces: readonly Piece[], context: Context, closing = ''): ReadState {
  const state = createReadState(sourceOf(pieces, context, '', closing), context);
  readWhole(state);
  return state;
}

/** Reads what the scanner took for the head of a list. Gives nothing if it is not one. */
export function readHead(head: Piece, context: Context): ListHead | undefined {
  const isFlow = head.text.endsWith('[');
  const closing = !isFlow ? '- 0' : /:\s*\[$/.test(head.text) ? '0]}' : '0]';
  const { documents, anchors } = readRemains([head], context, closing);
  const [document, second] = documents;
  // The items could not see an anchor of the head.
  if (!document || second || anchors) return undefined;
  const { value } = document;
  if (Array.isArray(value)) return { fields: undefined, isFlow };
  return isJsonObject(value) && Array.isArray(value.items) ? { fields: value, isFlow } : undefined;
}

/** Reads an item as a list of its own. */
export function readItem(item: Piece, { isFlow }: ListHead, context: Context): ReadState {
  if (isFlow && /\}\s*,?$/.test(item.text.slice(-100))) {
    const text = item.text.endsWith(',') ? item.text.slice(0, -1) : item.text;
    const json = createReadState(sourceOf([{ ...item, text }], context, '[', ']'), context);
    if (readJsonValue(json, 0, json.source.text.length)) return json;
  }
  const source = isFlow ? sourceOf([item], context, '[', ']') : sourceOf([item], context);
  const yaml = createReadState(source, context);
  addDocument(yaml, { start: 0, end: source.text.length }, 'yaml');
  return yaml;
}

function sourceOf(pieces: readonly Piece[], { file }: Context, opening = '', closing = ''): Source {
  let text = opening;
  const origins: PieceStart[] = [];
  for (const { line, column, text: part } of pieces) {
    origins.push({ offset: text.length, line, column });
    text += part;
  }
  return createSource(text + closing, file, origins);
}
