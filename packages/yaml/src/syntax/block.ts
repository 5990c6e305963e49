// Nodes that indentation holds together.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { openAnchor } from '../values/anchors.js';
import { addEntry, addItem, close, nameEntry, openList, openMap } from '../values/collections.js';
import { keyOfValue } from '../values/keys.js';
import { valueOfScalar } from '../values/scalars.js';
import { scanBlockScalar } from './block-scalar.js';
import {
  COLON,
  DASH,
  END,
  GREATER,
  HASH,
  NEWLINE,
  PIPE,
  QUESTION,
  SPACE,
  TAB,
} from './characters.js';
import { fitsKey, readInlineNode, readKey, strayColonFault } from './flow.js';
import { type Properties, joinProperties, scanProperties } from './properties.js';
import { Fault, type Reader, keepFault, quote } from './reader.js';
import {
  atIndicator,
  atKeyColon,
  column,
  endToken,
  peek,
  startsLine,
  tabFault,
  unexpectedFault,
} from './tokens.js';

/**
 * What a node follows. A map or list may start on the line of a `-` or `?`, but not of a key; a
 * list may stand in the column of its key or `?`, but not of its `-`.
 */
type Lead = 'key' | 'dash' | 'explicit';

/** Reads the node that belongs to a parent at the column `indent`: null if there is none. */
export function readBlockNode(
  reader: Reader,
  indent: number,
  lead: Lead,
  above?: Properties,
): JsonValue {
  const isFirst = startsLine(reader);
  if (isFirst && !belongsTo(reader, indent, lead)) return scalarNode(reader, '', true, above);

  const mayNest = isFirst || lead !== 'key';
  const isList = atIndicator(reader, DASH);
  if (isList || atIndicator(reader, QUESTION)) {
    if (!mayNest) throw unexpectedFault(reader, 'start it on a new line, or quote the value');
    return readCollection(reader, isList, above);
  }

  const start = reader.offset;
  const own = scanProperties(reader, false);
  if (own && startsLine(reader)) {
    return readBlockNode(reader, indent, lead, joinProperties(reader, above, own));
  }
  if (atBlockScalar(reader)) {
    const properties = joinProperties(reader, above, own);
    return scalarNode(reader, scanBlockScalar(reader, indent), false, properties);
  }
  // Properties on an earlier line are those of the map, should this turn out to be its first key.
  const value = readInlineNode(reader, indent, false, above ? { ...above, ...own } : own);
  if (value !== undefined) {
    joinProperties(reader, above, own);
    return value;
  }
  if (!mayNest || !fitsKey(reader, start)) throw strayColonFault(reader);
  reader.offset = start;
  return readCollection(reader, false, above);
}

function belongsTo(reader: Reader, indent: number, lead: Lead): boolean {
  const at = column(reader);
  if (at !== indent) return at > indent;
  return atBlockScalar(reader) || (lead !== 'dash' && atIndicator(reader, DASH));
}

function atBlockScalar(reader: Reader): boolean {
  const code = peek(reader);
  return code === PIPE || code === GREATER;
}

function scalarNode(
  reader: Reader,
  text: string,
  isPlain: boolean,
  properties: Properties | undefined,
): JsonValue {
  const value = valueOfScalar(reader, text, isPlain, properties?.tag);
  const anchor = openAnchor(reader, properties?.anchor);
  if (anchor) anchor.value = value;
  return value;
}

function readCollection(
  reader: Reader,
  isList: boolean,
  properties: Properties | undefined,
): JsonValue {
  const start = reader.offset;
  const anchor = openAnchor(reader, properties?.anchor);
  const value = isList ? readBlockList(reader) : readBlockMap(reader);
  close(reader, start);
  if (anchor) anchor.value = value;
  return value;
}

function readBlockList(reader: Reader): JsonValue[] {
  const indent = column(reader);
  const list = openList(reader);
  do {
    if (list === reader.items) readItemOrSkipIt(reader, indent, list);
    else readItem(reader, indent, list);
  } while (column(reader) === indent && atIndicator(reader, DASH));
  // A list grown by pushing has room to spare; its copy has none, and spares the collector work.
  // Positions and saved items go by identity, so those lists stay.
  return reader.spans || list === reader.items ? list : list.slice();
}

function readItem(reader: Reader, indent: number, list: JsonValue[]): void {
  skipIndicator(reader);
  const value = readBlockNode(reader, indent, 'dash');
  expectLineAtMost(reader, indent);
  addItem(reader, list, value);
}

/** The items of a List are objects in their own right, so a broken one must not lose the rest. */
function readItemOrSkipIt(reader: Reader, indent: number, list: JsonValue[]): void {
  const { text, steps, notes, offset } = reader;
  const depth = steps.length;
  const noteCount = notes.length;
  try {
    readItem(reader, indent, list);
  } catch (thrown) {
    const fault = keepFault(reader, thrown);
    steps.length = depth;
    notes.length = noteCount;
    // The fault may show only at the dash of the next item.
    reader.offset = Math.max(offset, text.lastIndexOf('\n', fault.start));
    let code: number;
    do {
      reader.offset = reader.lineStart = reader.end = text.indexOf('\n', reader.offset) + 1;
      while ((code = peek(reader)) === SPACE) reader.offset++;
    } while (
      code === NEWLINE ||
      code === HASH ||
      code === TAB ||
      column(reader) > indent ||
      (reader.offset === fault.start && code !== END && !atIndicator(reader, DASH))
    );
  }
}

function readBlockMap(reader: Reader): JsonObject {
  const indent = column(reader);
  const map = openMap(reader);
  do {
    if (atIndicator(reader, QUESTION)) readExplicitEntry(reader, indent, map);
    else readEntry(reader, indent, map);
    expectLineAtMost(reader, indent);
  } while (column(reader) === indent);
  return map;
}

function readEntry(reader: Reader, indent: number, map: JsonObject): void {
  if (atIndicator(reader, DASH)) {
    throw unexpectedFault(reader, 'a list item cannot stand among keys; check its indentation');
  }
  const keyStart = reader.offset;
  const key = readKey(reader, indent, false);
  const keyEnd = reader.end;
  if (!atKeyColon(reader, false)) throw missingColonFault(reader, keyStart);
  if (!fitsKey(reader, keyStart)) throw strayColonFault(reader);
  nameEntry(reader, key);
  reader.start = reader.offset;
  endToken(reader, reader.offset + 1, false);
  addEntry(reader, map, key, readBlockNode(reader, indent, 'key'), keyStart, keyEnd);
}

/** Reads `? key` and the `: value` that may follow it. */
function readExplicitEntry(reader: Reader, indent: number, map: JsonObject): void {
  skipIndicator(reader);
  const key = keyOfValue(reader, readBlockNode(reader, indent, 'explicit'));
  const { start: keyStart, end: keyEnd } = reader;
  nameEntry(reader, key);
  let value: JsonValue = null;
  if (column(reader) === indent && atIndicator(reader, COLON)) {
    skipIndicator(reader);
    value = readBlockNode(reader, indent, 'explicit');
  }
  addEntry(reader, map, key, value, keyStart, keyEnd);
}

/** Moves past a `-`, `?` or `:`. The spaces after it count as indentation. */
function skipIndicator(reader: Reader): void {
  const { text, offset } = reader;
  let next = offset + 1;
  while (text.charCodeAt(next) === SPACE) next++;
  if (text.charCodeAt(next) === TAB) throw tabFault(next);
  reader.start = offset;
  endToken(reader, offset + 1, false);
}

function expectLineAtMost(reader: Reader, indent: number): void {
  if (!startsLine(reader)) {
    throw unexpectedFault(reader, 'the value has already ended; put all of it in quotes');
  }
  if (column(reader) > indent) {
    throw unexpectedFault(reader, 'its indentation matches no key or list item above it');
  }
}

function missingColonFault(reader: Reader, start: number): Fault {
  const { text, end: tokenEnd } = reader;
  const end = Math.min(tokenEnd, text.indexOf('\n', start));
  const isLastLine = text.indexOf('\n', start) === text.length - 2;
  const advice = isLastLine ? '; the input may have been cut short' : '';
  const message = `${quote(reader, text.slice(start, end))} stands where a key belongs but has no \`: \`${advice}`;
  return new Fault('yaml/syntax', message, start, end);
}
