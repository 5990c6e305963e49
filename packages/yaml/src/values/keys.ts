import type { JsonValue } from '@kubeparse/core';
import { Fault, type Reader } from '../syntax/reader.js';
import { formatFloatKey } from './numbers.js';
import { resolveScalar } from './scalars.js';

/** The key `<<`, which merges other maps in. In quotes it is an ordinary key. */
export const MERGE: unique symbol = /* @__PURE__ */ Symbol('<<');

/** A key as JSON will have it. */
export type Key = string | typeof MERGE;

/** Keys are resolved like values and then written out again, so `on` becomes `true`. */
export function keyOfScalar(
  reader: Reader,
  text: string,
  isPlain: boolean,
  tag: string | undefined,
): Key {
  if (text === '<<' && (tag === undefined ? isPlain : tag === '!!merge' || tag === '!'))
    return MERGE;
  const meaning = resolveScalar(reader, text, isPlain, tag);
  if (typeof meaning !== 'object' || meaning === null) return keyOfValue(reader, meaning);
  if (meaning.type === 'uint') throw keyFault(reader, 'an integer this large');
  return meaning.type === 'float' ? formatFloatKey(meaning.value) : String(meaning.exact);
}

/** The key for a node that has already been read as a value. */
export function keyOfValue(reader: Reader, value: JsonValue): string {
  if (typeof value === 'string') return value;
  if (value === null) throw keyFault(reader, 'null');
  if (typeof value === 'object') throw collectionKeyFault(reader.start);
  return typeof value === 'number' && !Number.isInteger(value)
    ? formatFloatKey(value)
    : String(value);
}

/** The fault for a map or list, at `start`, where a key belongs. */
export function collectionKeyFault(start: number): Fault {
  const message = 'a map or list cannot be a key; if it is a string, put it in quotes';
  return new Fault('yaml/invalid-key', message, start);
}

function keyFault({ start, end }: Reader, what: string): Fault {
  return new Fault('yaml/invalid-key', `${what} cannot be a key; put it in quotes`, start, end);
}
