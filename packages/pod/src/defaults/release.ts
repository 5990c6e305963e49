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

/** A release, and what is wrong with the version that names it. */
interface Resolved {
  readonly release: Release;
  readonly diagnostics: readonly Diagnostic<VersionCode>[];
}

/** A caller asks about thousands of Pods with one version, so the latest flawless answer is kept. */
let latest: [version: string | undefined, Resolved] | undefined;

/** Without a usable version every gate counts as on, so that nothing is dropped. */
export function releaseOf(version: string | undefined): Resolved {
  if (latest && latest[0] === version) return latest[1];
  const found =
    version === undefined
      ? undefined
      : nearestMinor(version, MINORS, 'Pod rules', PROVISIONAL_MINORS);
  const minor = found?.value;
  const reached = (first = Infinity): boolean => minor === undefined || minor >= first;
  const resolved: Resolved = {
    release: { minor: minor ?? REFERENCE, enables: (gate) => reached(GATES[gate]), reached },
    diagnostics: found?.diagnostics ?? [],
  };
  // A diagnostic belongs to the caller who gets it.
  if (resolved.diagnostics.length === 0) latest = [version, resolved];
  return resolved;
}

/**
 * The release for the option `version` of a function that has no diagnostics to report it in.
 *
 * @throws RangeError if it is not a version. The `cause` is the diagnostic that `releaseOf` gives.
 */
export function releaseFor(version: string | undefined): Release {
  const { release, diagnostics } = releaseOf(version);
  const cause = diagnostics.find(({ severity }) => severity === 'error');
  if (cause) throw new RangeError(cause.message, { cause });
  return release;
}
