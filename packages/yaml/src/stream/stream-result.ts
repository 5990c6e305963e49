import type { Diagnostic, Result } from '@kubeparse/core';
import { resultOf } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import { inTextOrder } from '../read/checked-objects.js';
import type { Entry } from './entries.js';
import type { WatchEventType } from './watch.js';

/**
 * One object of a stream, with its diagnostics. Diagnostics about text that gave no object come in
 * a result without a `value`. That result is never ok, even if it has only warnings.
 */
export type StreamResult<T, Code extends string = string> = Result<T, Code> & {
  /** The type of the watch event that held the object. Absent outside a watch. */
  event?: WatchEventType;
};

/** Joins an entry with the value and the diagnostics that a caller made of its object. */
export function streamResultOf<T, Code extends string>(
  entry: Entry,
  value: T | undefined,
  own: readonly Diagnostic<Code>[],
): StreamResult<T, Code | YamlCode> {
  const diagnostics = [...entry.diagnostics, ...own].sort(inTextOrder);
  if (value === undefined) return { ok: false, diagnostics };
  return {
    ...resultOf<T, Code | YamlCode>(value, diagnostics),
    ...(entry.event && { event: entry.event }),
  };
}
