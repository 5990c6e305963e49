import { isJsonObject } from '@kubeparse/core/internal';

/**
 * Where a parser stands in its log. It is plain JSON: store it whole, and give it to the option
 * `resume`. Every later release reads it.
 */
export interface LogCheckpoint {
  /** The version of the format. */
  version: 1;
  /** Where the input must go on: in bytes if it was bytes, and else in UTF-16 units. */
  offset: number;
  /** The entries that are still open, and what the log has shown so far. Its form is private. */
  state: string;
  /** Shows whether `offset` and `state` are as they were saved. */
  checksum: number;
}

/** The state is kept as text, so that a store which reorders keys or refuses NUL does it no harm. */
export function toCheckpoint(offset: number, saved: object): LogCheckpoint {
  const state = JSON.stringify(saved);
  return { version: 1, offset, state, checksum: checksumOf(offset, state) };
}

/** Gives what {@link toCheckpoint} was given. */
export function openCheckpoint(checkpoint: unknown): unknown {
  const { version, offset, state, checksum } = isJsonObject(checkpoint) ? checkpoint : {};
  if (typeof version === 'number' && version !== 1) {
    throw new TypeError(
      `The checkpoint has version ${version}, but this release reads only version 1.`,
    );
  }
  const hasFields = version === 1 && typeof offset === 'number' && typeof state === 'string';
  if (!hasFields || checksum !== checksumOf(offset, state)) {
    throw new TypeError('The checkpoint is damaged: it is not what `checkpoint()` gave.');
  }
  return JSON.parse(state);
}

/** FNV-1a, over UTF-16 units. */
function checksumOf(offset: number, state: string): number {
  const text = `${offset} ${state}`;
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return hash >>> 0;
}
