import { type LogCheckpoint, readCheckpoint } from './checkpoint.js';
import { EMPTY_HASH, hashOf } from './hash.js';

/** The hash of a stretch of the input: of its start, unless a checkpoint of 0.2.0 was resumed. */
export interface Fingerprint {
  readonly start: number;
  readonly end: number;
  readonly hash: number;
}

/** Several lines, each with a time in microseconds. */
const MAX_LENGTH = 1024;

/** Hashes the first input that a parser, and those that resume it, are given. */
export class Fingerprinter {
  current: Fingerprint;
  #offset: number;

  constructor(offset: number, saved?: Fingerprint) {
    this.current = saved ?? { start: offset, end: offset, hash: EMPTY_HASH };
    this.#offset = offset;
  }

  push(chunk: string | Uint8Array): void {
    const { start, end, hash } = this.current;
    const offset = this.#offset;
    this.#offset += chunk.length;
    if (offset > end) return;
    // A parser that resumes is given its unfinished line again.
    const added = chunk.slice(end - offset, start + MAX_LENGTH - offset);
    this.current = { start, end: end + added.length, hash: hashOf(added, hash) };
  }
}

/**
 * Whether `start` is the start of the log that a checkpoint was taken from. If not, the file was
 * rotated or truncated, and must be read from its beginning. Give it the first 1,024 bytes or more,
 * or all of a shorter file. A checkpoint of 0.2.0 cannot tell, and gives `true`.
 *
 * @category Read logs
 * @throws TypeError if the checkpoint is damaged or of another version.
 * @example
 * ```ts
 * import { createLogParser, isSameLog } from 'kubeparse/klog';
 *
 * const parser = createLogParser();
 * parser.push('Monday\n');
 * console.log(isSameLog(parser.checkpoint(), 'Monday\nTuesday\n')); // true
 * console.log(isSameLog(parser.checkpoint(), 'Tuesday\n')); // false
 * ```
 */
export function isSameLog(checkpoint: LogCheckpoint, start: string | Uint8Array): boolean {
  const { fingerprint, unit } = readCheckpoint(checkpoint);
  if (!fingerprint) return true;
  const units = unit === 'text' ? textOf(start, fingerprint.end) : bytesOf(start, fingerprint.end);
  if (units.length < fingerprint.end) return fingerprint.start > 0;
  return hashOf(units.slice(fingerprint.start, fingerprint.end)) === fingerprint.hash;
}

/** A UTF-16 unit takes one to three bytes, and a character that is cut through at most four. */
const textOf = (input: string | Uint8Array, length: number): string =>
  typeof input === 'string'
    ? input
    : new TextDecoder('utf-8', { ignoreBOM: true }).decode(input.subarray(0, 3 * length + 4));

const bytesOf = (input: string | Uint8Array, length: number): Uint8Array =>
  typeof input === 'string' ? new TextEncoder().encode(input.slice(0, length + 1)) : input;
