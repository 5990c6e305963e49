import type { ParseLogOptions } from '../options.js';
import type { AssemblerParts } from '../records/parts.js';
import { restoreParts } from '../records/saved-parts.js';
import { Scanner, type Unit } from '../scanner.js';
import { readCheckpoint } from './checkpoint.js';
import { fromSaved } from './convert.js';

const WRONG_UNIT: Readonly<Record<Unit, string>> = {
  bytes: "The checkpoint's offset counts bytes, so the log must go on as bytes, not as a string.",
  text: "The checkpoint's offset counts a string's units, so the log must go on as a string, not as bytes.",
};

/** A scanner at the start of a log, or at the checkpoint in `resume`. */
export function openScanner(options: ParseLogOptions): {
  scanner: Scanner;
  parts: AssemblerParts;
  saved: ReturnType<typeof readCheckpoint> | undefined;
} {
  const saved = options.resume === undefined ? undefined : readCheckpoint(options.resume);
  const resumed = saved && fromSaved(saved);
  const parts = restoreParts(options, resumed?.entries);
  return { scanner: new Scanner(options, parts, resumed), parts, saved };
}

/** What the offsets in a chunk count. It throws if a checkpoint has counted something else. */
export function unitOf(chunk: string | Uint8Array, expected: Unit | undefined): Unit | undefined {
  const isText = typeof chunk === 'string';
  if (!(isText || ArrayBuffer.isView(chunk)) || chunk.length === 0) return undefined;
  const unit = isText ? 'text' : 'bytes';
  if (expected && expected !== unit) throw new TypeError(WRONG_UNIT[expected]);
  return unit;
}
