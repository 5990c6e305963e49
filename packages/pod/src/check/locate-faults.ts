import type { Diagnostic } from '@kubeparse/core';
import { type SourceValue, suggestWord } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { diagnosticOf } from '../validate/judge.js';
import type { Fault } from '../general-rules/site.js';
import { withoutFollowOn } from './follow-on.js';

/**
 * Turns what the rules found in one object of a text into diagnostics with ranges. It leaves out
 * the faults that only follow from a value that failed in `decoding`.
 */
export function locateFaults(
  faults: Fault[],
  decoding: readonly Diagnostic[],
  source: SourceValue,
  objectIndex: number,
): Diagnostic<PodCode>[] {
  return withoutFollowOn(faults, decoding).map((fault) => ({
    ...diagnosticOf(fault, true),
    objectIndex,
    ...source.locate(fault.site.steps, fault.site.traits.isKey ? 'key' : 'value'),
    ...(fault.meant &&
      !fault.site.traits.isKey &&
      suggestWord(source, fault.site.steps, fault.meant)),
  }));
}
