import type { Diagnostic } from '@kubeparse/core';
import { nearestMinor } from '@kubeparse/core/internal';
import { GATES, type Gate, MINORS, PROVISIONAL_MINORS } from '../generated/releases.js';

export type { Gate };

/** The release whose rules apply when the caller names none. */
export const REFERENCE = 34;

/** The API server whose answer is wanted. */
export interface Release {
  /** The 34 of 1.34, for the few rules that changed without a gate. */
  readonly minor: number;
  /** Whether the gate is on. To ask about another gate, name it in `data/pod-amendments.json`. */
  enables(gate: Gate): boolean;
  /** Whether it is the given 1.x release or a later one. Without a version, it always is. */
  reached(minor: number | undefined): boolean;
}

/** What can be wrong with the option `version`. */
export type VersionCode = 'version/invalid' | 'version/unverified';

/** Without a usable version every gate counts as on, so that nothing is dropped. */
export function releaseOf(version: string | undefined): {
  release: Release;
  diagnostics: Diagnostic<VersionCode>[];
} {
  const found =
    version === undefined
      ? undefined
      : nearestMinor(version, MINORS, 'Pod rules', PROVISIONAL_MINORS);
  const minor = found?.value;
  const reached = (first = Infinity): boolean => minor === undefined || minor >= first;
  return {
    release: { minor: minor ?? REFERENCE, enables: (gate) => reached(GATES[gate]), reached },
    diagnostics: found?.diagnostics ?? [],
  };
}

/** A dashboard asks about thousands of Pods with one version, so the latest answer is kept. */
let latest: { version: string | undefined; release: Release } | undefined;

/**
 * The release for the option `version` of a function that has no diagnostics to report it in.
 *
 * @throws RangeError if it is not a version. The `cause` is the diagnostic that `releaseOf` gives.
 */
export function releaseFor(version: string | undefined): Release {
  if (latest && latest.version === version) return latest.release;
  const { release, diagnostics } = releaseOf(version);
  const cause = diagnostics.find(({ severity }) => severity === 'error');
  if (cause) throw new RangeError(cause.message, { cause });
  latest = { version, release };
  return release;
}
