import type { Diagnostic } from '@kubeparse/core';
import type { PodCode } from '../codes.js';
import type { Release } from '../defaults/release.js';
import { withoutRetiredFields } from '../check/retired-fields.js';
import { withVerdicts } from '../check/verdicts.js';
import { diagnosticOf } from './judge.js';
import type { Fault } from '../general-rules/site.js';

/**
 * The verdict on a value, from what lenient decoding and the rules found. Lenient decoding lets an
 * object with an unknown field reach the rules, so that one call shows every fault.
 */
export function verdictOf(
  decoding: readonly Diagnostic<PodCode>[],
  faults: readonly Fault[],
  release: Release,
  strict: boolean,
): Diagnostic<PodCode>[] {
  return [
    ...withVerdicts(withoutRetiredFields(decoding, release.minor), strict ? 'strict' : 'warn'),
    ...faults.map((fault) => diagnosticOf(fault, strict)),
  ];
}
