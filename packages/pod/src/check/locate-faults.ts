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
  if (faults.length === 0) return [];
  return withoutFollowOn(faults, decoding).map((fault) => {
    const { steps, traits } = fault.site;
    return Object.assign(
      diagnosticOf(fault, true),
      { objectIndex },
      source.locate(steps, traits.isKey ? 'key' : 'value'),
      fault.meant && !traits.isKey && suggestWord(source, steps, fault.meant),
    );
  });
}
