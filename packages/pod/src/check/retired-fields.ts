import type { Diagnostic } from '@kubeparse/core';

/**
 * The fields that were removed before 1.34, by the end of their path, with their first and last
 * release. The schema leaves them out, so that decoding without a version refuses them.
 */
const RETIRED_FIELDS = [
  { ending: 'metadata.clusterName', first: 0, last: 24 },
  { ending: 'ephemeral.readOnly', first: 0, last: 20 },
  { ending: 'resourceClaims.source', first: 26, last: 30 },
  { ending: 'spec.resources.claims', first: 26, last: 28 },
  { ending: 'status.resizeStatus', first: 23, last: 27 },
] as const;

/** The decoder's diagnostics, without those for fields that the release 1.`minor` still has. */
export function withoutRetiredFields<Item extends Diagnostic>(
  diagnostics: readonly Item[],
  minor: number,
): Item[] {
  return diagnostics.filter(({ code, steps = [] }) => {
    if (code !== 'pod/unknown-field') return true;
    const path = steps.filter((step) => typeof step === 'string').join('.');
    return !RETIRED_FIELDS.some(
      ({ ending, first, last }) => path.endsWith(ending) && minor >= first && minor <= last,
    );
  });
}
