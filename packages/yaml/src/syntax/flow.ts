// Nodes that can stand inside a line: scalars, aliases, `[lists]` and `{maps}`.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { expandAlias, openAnchor } from '../values/anchors.js';
import { addEntry, addItem, close, nameEntry, openList, openMap } from '../values/collections.js';
import { type Key, collectionKeyFault, keyOfScalar, keyOfValue } from '../values/keys.js';
import { valueOfScalar } from '../values/scalars.js';
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOUBLE_QUOTE,
  END,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUESTION,
  SINGLE_QUOTE,
  STAR,
} from './characters.js';
import { atPlainScalar, scanPlainScalar } from './plain-scalar.js';
import { type Properties, scanName, scanProperties } from './properties.js';
import { scanQuotedScalar } from './quoted-scalar.js';
import { Fault, type Reader } from './reader.js';
import { atKeyColon, endToken, peek, unclosedFault, unexpectedFault } from './tokens.js';

const MAX_KEY_LENGTH = 1024;

/**
 * Reads the node after its `properties`. Gives `undefined` if a colon shows it to be a key: the
 * caller then goes back and reads it as one.
 */
export function readInlineNode(
  reader: Reader,
  indent: number,
  inFlow: boolean,
  properties: Properties | undefined,
): JsonValue | undefined {
  const code = peek(reader);
  if (code === STAR) {
    const name = scanName(reader, inFlow);
    if (atKeyColon(reader, inFlow)) return undefined;
    if (!properties) return expandAlias(reader, name);
    throw new Fault(
      'yaml/syntax',
      'an alias cannot have an anchor or a tag',
      reader.start,
      reader.end,
    );
  }
  const anchor = openAnchor(reader, properties?.anchor);
  let value: JsonValue;
  if (code === OPEN_BRACKET || code === OPEN_BRACE) {
    value = code === OPEN_BRACE ? readFlowMap(reader, indent) : readFlowList(reader, indent);
    endToken(reader, reader.offset + 1, inFlow);
    if (atKeyColon(reader, inFlow)) throw collectionKeyFault(reader.start);
  } else {
    const text = scanScalar(reader, indent, inFlow, properties);
    if (atKeyColon(reader, inFlow)) return undefined;
    value = valueOfScalar(reader, text, !isQuote(code), properties?.tag);
  }
  if (anchor) anchor.value = value;
  return value;
}

/** Reads a key, up to its colon. */
export function readKey(reader: Reader, indent: number, inFlow: boolean): Key {
  const properties = scanProperties(reader, inFlow);
  const code = peek(reader);
  if (code === OPEN_BRACKET || code === OPEN_BRACE) throw collectionKeyFault(reader.offset);
  if (code === STAR && !properties) {
    return keyOfValue(reader, expandAlias(reader, scanName(reader, inFlow)));
  }
  const text = scanScalar(reader, indent, inFlow, properties);
  const anchor = openAnchor(reader, properties?.anchor);
  if (anchor) anchor.value = valueOfScalar(reader, text, !isQuote(code), properties?.tag);
  return keyOfScalar(reader, text, !isQuote(code), properties?.tag);
}

/** Whether what starts at `start` and ends at the next token can be a key without a `?`. */
export function fitsKey({ offset, lineStart }: Reader, start: number): boolean {
  return start >= lineStart && offset - start <= MAX_KEY_LENGTH;
}

/** The fault for a colon after something that cannot be a key. */
export function strayColonFault(reader: Reader): Fault {
  const { offset, start, lineStart } = reader;
  if (start < lineStart) {
    return unexpectedFault(
      reader,
      'this line continues the text above it; check its indentation, and that the key above has its `: `',
    );
  }
  const advice =
    offset - start > MAX_KEY_LENGTH
      ? `a key can have at most ${MAX_KEY_LENGTH} characters`
      : 'quote a value that holds `: `, or start the key on a new line';
  return new Fault('yaml/syntax', `unexpected \`:\`; ${advice}`, offset);
}

function isQuote(code: number): boolean {
  return code === DOUBLE_QUOTE || code === SINGLE_QUOTE;
}

function scanScalar(
  reader: Reader,
  indent: number,
  inFlow: boolean,
  properties: Properties | undefined,
): string {
  const start = reader.offset;
  const isQuoted = isQuote(peek(reader));
  if (!isQuoted && !atPlainScalar(reader, inFlow)) {
    if (properties) return '';
    throw unexpectedFault(reader, 'if it is a string, put it in quotes');
  }
  reader.start = start;
  return isQuoted ? scanQuotedScalar(reader, inFlow) : scanPlainScalar(reader, indent, inFlow);
}

/** Reads from `[` up to its `]`. */
function readFlowList(reader: Reader, indent: number): JsonValue[] {
  const start = reader.offset;
  const list = openList(reader);
  endToken(reader, start + 1, true);
  while (!atCloser(reader, start, CLOSE_BRACKET)) {
    addItem(reader, list, readFlowItem(reader, indent, start));
    skipComma(reader, start, CLOSE_BRACKET);
  }
  close(reader, start);
  return list;
}

/** Reads an item, which may be a map of one entry without braces: `[a: 1]`. */
function readFlowItem(reader: Reader, indent: number, listStart: number): JsonValue {
  const { offset, lineStart } = reader;
  if (peek(reader) !== QUESTION) {
    const value = readInlineNode(reader, indent, true, scanProperties(reader, true));
    if (value !== undefined) return value;
    reader.offset = offset;
    reader.lineStart = lineStart;
  }
  const map = openMap(reader);
  readFlowEntry(reader, indent, map, listStart);
  close(reader, offset);
  return map;
}

/** Reads from `{` up to its `}`. */
function readFlowMap(reader: Reader, indent: number): JsonObject {
  const start = reader.offset;
  const map = openMap(reader);
  endToken(reader, start + 1, true);
  while (!atCloser(reader, start, CLOSE_BRACE)) {
    readFlowEntry(reader, indent, map, start);
    skipComma(reader, start, CLOSE_BRACE);
  }
  close(reader, start);
  return map;
}

function readFlowEntry(reader: Reader, indent: number, map: JsonObject, opener: number): void {
  const isExplicit = peek(reader) === QUESTION;
  if (isExplicit) endToken(reader, reader.offset + 1, true);
  if (peek(reader) === END) throw unclosedFault(reader, opener);
  const keyStart = reader.offset;
  const key = readKey(reader, indent, true);
  const keyEnd = reader.end;
  nameEntry(reader, key);

  let value: JsonValue | undefined = null;
  if (peek(reader) === COLON) {
    if (!isExplicit && !fitsKey(reader, keyStart)) throw strayColonFault(reader);
    reader.start = reader.offset;
    endToken(reader, reader.offset + 1, true);
    if (!endsEntry(peek(reader))) {
      value = readInlineNode(reader, indent, true, scanProperties(reader, true));
      if (value === undefined)
        throw unexpectedFault(reader, 'a comma may be missing before this key');
    }
  }
  addEntry(reader, map, key, value, keyStart, keyEnd);
}

function endsEntry(code: number): boolean {
  return code === COMMA || code === CLOSE_BRACE || code === CLOSE_BRACKET || code === END;
}

function atCloser(reader: Reader, opener: number, closer: number): boolean {
  if (peek(reader) === END) throw unclosedFault(reader, opener);
  return peek(reader) === closer;
}

function skipComma(reader: Reader, opener: number, closer: number): void {
  if (atCloser(reader, opener, closer)) return;
  if (peek(reader) !== COMMA) {
    throw unexpectedFault(
      reader,
      `a \`,\` or \`${String.fromCharCode(closer)}\` belongs before it`,
    );
  }
  endToken(reader, reader.offset + 1, true);
}
