// The slow way through JSON that is known to be valid: for positions, and for what
// `JSON.parse` accepts in silence.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject, setOwn } from '@kubeparse/core/internal';
import { addEntry, addItem, close, nameEntry, openList, openMap } from '../values/collections.js';
import { valueOfNumber } from '../values/scalars.js';
import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DOUBLE_QUOTE,
  OPEN_BRACE,
  OPEN_BRACKET,
  isBlank,
} from './characters.js';
import { stringEnd } from './json-outline.js';
import { type Reader, keepFault } from './reader.js';
import { peek } from './tokens.js';

const LITERAL = /[\w.+-]+/y;
const LONE_SURROGATE = /\p{Surrogate}/gu;

/** Reads a text that `JSON.parse` has accepted. */
export function readJson(reader: Reader): JsonValue | undefined {
  try {
    return readValue(reader);
  } catch (thrown) {
    keepFault(reader, thrown);
    return undefined;
  }
}

function readValue(reader: Reader): JsonValue {
  const code = peek(reader);
  if (code === OPEN_BRACE) return readObject(reader);
  if (code === OPEN_BRACKET) return readArray(reader);
  if (code === DOUBLE_QUOTE) return readString(reader);
  LITERAL.lastIndex = reader.offset;
  LITERAL.test(reader.text);
  const literal = takeToken(reader, LITERAL.lastIndex);
  if (literal === 'null') return null;
  if (literal === 'true' || literal === 'false') return literal === 'true';
  return valueOfNumber(reader, Number(literal), !/[.e]/i.test(literal));
}

function readString(reader: Reader): string {
  const token = takeToken(reader, stringEnd(reader.text, reader.offset));
  if (!token.includes('\\')) return token.slice(1, -1);
  return (JSON.parse(token) as string).replace(LONE_SURROGATE, '\ufffd');
}

function readArray(reader: Reader): JsonValue[] {
  const start = reader.offset;
  const list = openList(reader);
  takeToken(reader, start + 1);
  while (peek(reader) !== CLOSE_BRACKET) addItem(reader, list, readValue(reader));
  takeToken(reader, reader.offset + 1);
  close(reader, start);
  return list;
}

function readObject(reader: Reader): JsonObject {
  const start = reader.offset;
  const map = openMap(reader);
  takeToken(reader, start + 1);
  while (peek(reader) !== CLOSE_BRACE) {
    const key = readString(reader);
    const { start: keyStart, end: keyEnd } = reader;
    nameEntry(reader, key);
    let value = readValue(reader);
    if (reader.settings.mergeJsonDuplicates) value = mergeMaps(reader, getOwn(map, key), value);
    addEntry(reader, map, key, value, keyStart, keyEnd);
  }
  takeToken(reader, reader.offset + 1);
  close(reader, start);
  return map;
}

function mergeMaps(reader: Reader, earlier: JsonValue | undefined, later: JsonValue): JsonValue {
  if (!isJsonObject(earlier) || !isJsonObject(later)) return later;
  for (const [key, value] of Object.entries(later)) {
    setOwn(earlier, key, mergeMaps(reader, getOwn(earlier, key), value));
    reader.spans?.copy(later, earlier, key);
  }
  return earlier;
}

/** Takes the text up to `end`, and moves on past the punctuation, which needs no checking. */
function takeToken(reader: Reader, end: number): string {
  reader.start = reader.offset;
  reader.offset = reader.end = end;
  for (let code = peek(reader); isBlank(code) || code === COMMA || code === COLON;) {
    code = reader.text.charCodeAt(++reader.offset);
  }
  return reader.text.slice(reader.start, end);
}
