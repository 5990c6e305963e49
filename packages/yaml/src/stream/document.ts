// One document of a stream. Each item that can be read alone is given at once; all other text is
// kept and read as a whole at the end, so that it gets the diagnostics that `parseObjects` gives.
import type { JsonObject } from '@kubeparse/core';
import { copyJson, errorOf, isJsonObject } from '@kubeparse/core/internal';
import type { PageCollector } from '../pages.js';
import { type Objects, flattenItems, flattenPart, hasHeader, isFilled } from '../read/objects.js';
import type { ReadState } from '../read/read-state.js';
import { findWrongInput } from '../read/wrong-input.js';
import { startOf } from '../source/source.js';
import type { Anchor } from '../syntax/reader.js';
import { type Context, type ListHead, readHead, readItem, readRemains } from './read-pieces.js';
import type { Piece } from './splitter.js';

/** The objects of one piece. */
export interface Batch extends Objects {
  /** Set if they had to be given before their list said which kind they are. */
  isKindUnseen?: boolean;
}

/** What a document needs from its stream. */
export interface DocumentContext extends Context {
  maxInputSize: number;
  pages: PageCollector;
  /** Gives the objects of what is left at the end, or says why the input is not a manifest. */
  judge(remains: ReadState): Objects;
}

/**
 * How many characters of items may wait for the end of their list. A fault may be only a wrong cut,
 * as inside a quoted string. The API server's YAML gives the `kind` of the items after them.
 */
const MAX_WAITING = { fault: 65_536, kind: 16_777_216 };
/** A tiny item takes much more memory than its text. */
const MAX_WAITING_ITEMS = 200_000;

/** Starts a document. The function takes its pieces in order; a `rest` is the last. */
export function createDocumentReader(stream: DocumentContext): (piece: Piece) => Iterable<Batch> {
  const anchors = new Map<string, Anchor>();
  const settings = { ...stream.settings, earlierAnchors: anchors };
  const context = (): Context => ({ file: stream.file, settings, aliasNodes: stream.aliasNodes });
  const kept: Piece[] = [];
  let keptLength = 0;
  /** Whether too much was kept, so that only the items of the document can still be read. */
  let isLost = false;
  let head: ListHead | undefined;
  let givenItems = 0;
  let waiting: { reason: keyof typeof MAX_WAITING; items: Piece[]; length: number } | undefined;

  function give(item: ReadState, fields: JsonObject | undefined): Batch {
    stream.aliasNodes = item.aliasNodes;
    // The caller may change an object, which must not change what later aliases stand for.
    for (const [name, anchor] of item.anchors ?? []) anchors.set(name, copyJson(anchor));
    const batch = flattenItems(item, fields, !head?.fields && givenItems === 0, stream.pages);
    givenItems += batch.objects.length;
    return batch;
  }

  function* giveWaiting(list: ListHead, fields = list.fields): Generator<Batch> {
    const { items = [], reason } = waiting ?? {};
    waiting = undefined;
    const isKindUnseen = reason === 'kind' && fields === list.fields;
    for (const piece of items) {
      yield { ...give(readItem(piece, list, context()), fields), isKindUnseen };
    }
  }

  function* addItem(piece: Piece, list: ListHead): Generator<Batch> {
    if (!waiting) {
      const item = readItem(piece, list, context());
      const reason = reasonToWait(item, list);
      if (!reason) {
        yield give(item, list.fields);
        return;
      }
      waiting = { reason, items: [], length: 0 };
    }
    waiting.items.push(piece);
    waiting.length += piece.text.length;
    const room = Math.min(MAX_WAITING[waiting.reason], stream.maxInputSize / 2);
    if (waiting.length > room || waiting.items.length > MAX_WAITING_ITEMS) yield* giveWaiting(list);
  }

  function* keep(piece: Piece): Generator<Batch> {
    isLost ||= piece.isTooLarge;
    if (isLost) return;
    const [first = piece] = kept;
    kept.push(piece);
    keptLength += piece.text.length;
    isLost = keptLength > stream.maxInputSize;
    if (isLost) yield tooLarge(first, stream);
  }

  function* finish(): Generator<Batch> {
    if (isLost) {
      if (head) yield* giveWaiting(head);
      return;
    }
    const remains = readRemains(kept, context());
    stream.aliasNodes = remains.aliasNodes;
    const list = remains.documents[0]?.value;
    if (head) yield* giveWaiting(head, isJsonObject(list) ? list : head.fields);
    if (givenItems === 0) yield stream.judge(remains);
    else if (Array.isArray(list)) yield flattenItems(remains, undefined, false, stream.pages);
    else yield flattenPart(remains, stream.pages);
  }

  return function* read(piece): Generator<Batch> {
    if (piece.role === 'overflow') {
      if (head) yield* giveWaiting(head);
      yield tooLarge(piece, stream);
    } else if (piece.role === 'item' && head) {
      if (!piece.isTooLarge) yield* addItem(piece, head);
    } else {
      if (waiting?.reason === 'fault') {
        for (const item of waiting.items) yield* keep(item);
        waiting = undefined;
      }
      const isFirst = kept.length === 0 && !piece.isTooLarge;
      if (piece.role === 'head' && isFirst) head = readHead(piece, context());
      yield* keep(piece);
      if (piece.role === 'rest') yield* finish();
    }
  };
}

function reasonToWait(item: ReadState, { fields }: ListHead): keyof typeof MAX_WAITING | undefined {
  if (item.diagnostics.some(({ severity }) => severity === 'error')) return 'fault';
  if (!fields || (isFilled(fields.kind) && isFilled(fields.apiVersion))) return undefined;
  const values = item.documents[0]?.value;
  return Array.isArray(values) && !values.every(hasHeader) ? 'kind' : undefined;
}

function tooLarge(piece: Piece, { file, maxInputSize }: DocumentContext): Batch {
  const place = startOf(file, piece);
  const wrong =
    piece.line === 1 && piece.column === 1 ? findWrongInput(piece.text, place) : undefined;
  const message = `the object that starts here has more than ${maxInputSize} characters (the option maxInputSize), so it is skipped`;
  return { objects: [], diagnostics: [wrong ?? errorOf('yaml/too-large', message, place)] };
}
