import { isJsonObject } from '@kubeparse/core/internal';
import { SAVED_STATE, type SavedState } from './format.js';
import { hashOf } from './hash.js';
import { damaged } from './shapes.js';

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
export function writeCheckpoint(saved: SavedState): LogCheckpoint {
  const { offset } = saved.lines;
  const state = JSON.stringify(SAVED_STATE(saved, 'state'));
  return { version: 1, offset, state, checksum: checksumOf(offset, state) };
}

/** Checks a checkpoint, and gives what {@link writeCheckpoint} was given. */
export function readCheckpoint(checkpoint: unknown): SavedState {
  const { version, offset, state, checksum } = isJsonObject(checkpoint) ? checkpoint : {};
  if (typeof version === 'number' && version !== 1) {
    throw new TypeError(
      `The checkpoint has version ${version}, but this release reads only version 1.`,
    );
  }
  const hasFields = version === 1 && typeof offset === 'number' && typeof state === 'string';
  if (!hasFields || checksum !== checksumOf(offset, state)) {
    damaged('it is not what `checkpoint()` gave');
  }
  return SAVED_STATE(JSON.parse(state), 'state');
}

const checksumOf = (offset: number, state: string): number => hashOf(`${offset} ${state}`);
