import type { JsonValue } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { DASH, DOT, PLUS, isDigit } from '../syntax/characters.js';
import { Fault, type Reader, note, isQuotable, quote } from '../syntax/reader.js';
import { type Numeral, readNumeral } from './numbers.js';

/** What the text of a scalar means. */
export type Meaning = string | boolean | null | Numeral;

const LONGEST_WORD = 'false'.length;
/** The times of YAML 1.1. Kubernetes reads them as strings, but writes them in quotes. */
export const TIMESTAMP =
  /^\d{4}-\d\d?-\d\d?(?:[Tt]\d\d?:\d\d?:\d\d?(?:\.\d+)?(?:Z|[-+]\d\d:\d\d)| \d\d?:\d\d?:\d\d?(?:\.\d+)?)?$/;

/** The JSON value of the scalar that was just read. */
export function valueOfScalar(
  reader: Reader,
  text: string,
  isPlain: boolean,
  tag: string | undefined,
): JsonValue {
  const meaning = resolveScalar(reader, text, isPlain, tag);
  if (typeof meaning !== 'object' || meaning === null) return meaning;
  return valueOfNumber(reader, meaning.value, meaning.type !== 'float' || !/[.e]/i.test(text));
}

/** Checks that JSON can carry the number that was just read, and notes if it cannot do so exactly. */
export function valueOfNumber(reader: Reader, value: number, isInteger: boolean): number {
  // Kubernetes turns negative zero into zero.
  if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value + 0;
  const { text, start, end } = reader;
  const written = quote(reader, text.slice(start, end));
  if (!Number.isFinite(value)) {
    const message = `${written} is not a finite number; if it is a string, put it in quotes`;
    throw new Fault('yaml/invalid-value', message, start, end);
  }
  if (isInteger) {
    const reading = isQuotable(reader) ? `; it reads as ${value}` : '';
    const message = `${written} is too large for JavaScript to hold exactly${reading}`;
    note(reader, { code: 'yaml/inexact-integer', message, start, end });
  }
  return value;
}

/** Applies Kubernetes' rules, which are most of YAML 1.1 but not its dates and base 60. */
export function resolveScalar(
  reader: Reader,
  text: string,
  isPlain: boolean,
  tag: string | undefined,
): Meaning {
  if (tag === undefined) return isPlain ? resolvePlain(text) : text;
  const meaning = resolveTagged(text, tag);
  if (meaning !== undefined) return meaning;
  const message = `${quote(reader, text)} does not fit its tag ${excerpt(tag)}`;
  throw new Fault('yaml/invalid-value', message, reader.start, reader.end);
}

/** What a scalar without quotes or a tag means. */
export function resolvePlain(text: string): Meaning {
  if (text === '') return null;
  const first = text.charCodeAt(0);
  if (isDigit(first) || first === DASH || first === PLUS || first === DOT) {
    return readNumeral(text) ?? text;
  }
  if (text.length > LONGEST_WORD) return text;
  const word = (words ??= listWords()).get(text);
  return word === undefined ? text : word;
}

let words: Map<string, boolean | null> | undefined;

function listWords(): Map<string, boolean | null> {
  const meaning = (value: boolean | null, spellings: string): [string, boolean | null][] =>
    spellings.split(' ').map((spelling) => [spelling, value]);
  return new Map([
    ...meaning(true, 'y Y yes Yes YES true True TRUE on On ON'),
    ...meaning(false, 'n N no No NO false False FALSE off Off OFF'),
    ...meaning(null, '~ null Null NULL'),
  ]);
}

/** Gives `undefined` if the text is not of the tag's type. Under an unknown tag it is a string. */
function resolveTagged(text: string, tag: string): Meaning | undefined {
  const plain = resolvePlain(text);
  const numeral = typeof plain === 'object' ? plain : null;
  switch (tag) {
    case '!!null':
      return plain === null ? plain : undefined;
    case '!!bool':
      return typeof plain === 'boolean' ? plain : undefined;
    case '!!int':
      return numeral && numeral.type !== 'float' ? numeral : undefined;
    case '!!float':
      return numeral && numeral.type !== 'uint'
        ? { type: 'float', value: numeral.value }
        : undefined;
    case '!!timestamp':
      return TIMESTAMP.test(text) ? text : undefined;
    case '!!binary':
      return decodeBase64(text.replace(/[\r\n]/g, ''));
    default:
      return text;
  }
}

function decodeBase64(text: string): string | undefined {
  if (text.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(text)) return undefined;
  const bytes = Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
}
