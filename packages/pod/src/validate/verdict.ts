import type { Diagnostic } from '@kubeparse/core';
import type { PodCode } from '../codes.js';
import type { Release } from '../defaults/release.js';
import { withoutRetiredFields } from '../check/retired-fields.js';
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
  // A value has no text, so of what decoding finds, only an unknown field depends on who is asked.
  const withVerdict = (found: Diagnostic<PodCode>): Diagnostic<PodCode> =>
    strict && found.code === 'pod/unknown-field' ? { ...found, severity: 'error' } : found;
  return [
    ...withoutRetiredFields(decoding, release.minor).map(withVerdict),
    ...faults.map((fault) => diagnosticOf(fault, strict)),
  ];
}
