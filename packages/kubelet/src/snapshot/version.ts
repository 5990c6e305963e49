// Which release judges an input that does not say its version.
import { type Diagnostic, parseVersion } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import { type Gap, gapOf } from '../gaps.js';
import { MINORS } from '../generated/releases.js';
import { coverageOf, defaultVersion } from '../releases.js';
import type { KubeletCode } from './snapshot.js';

/** What a release says about settings that another release accepts. */
const RELEASE_CODE =
  /^(?:flag\/(?:removed|too-new)|gate\/(?:removed|not-yet-added|locked|dependency)|validation\/needs-gate)$/;

/** The outcome of reading an input as one release. */
export interface Attempt {
  readonly diagnostics: readonly Diagnostic<KubeletCode>[];
  /** Other signs that a running kubelet is not of this release. */
  readonly mismatches?: number;
}

/** The release that an input is read as, and a warning if it is not the default one. */
export interface Inference {
  readonly version: string;
  readonly diagnostics: readonly Diagnostic<'version/inferred'>[];
}

/** Whether a release outside the tables, or a vendor's build, could accept what is refused. */
export const dependsOnRelease = (code: string): boolean =>
  RELEASE_CODE.test(code) || code === 'flag/unknown' || code === 'gate/unknown';

export const isInTables = (version: string): boolean =>
  coverageOf(version)?.startsWith('too-') === false;

export const outsideTablesGap = (version: string): Gap =>
  gapOf('unknown-defaults', `the flags, defaults and gates of ${version} are not known`);

/** A version that a kubelet reported, unless it is the placeholder of a build from a source archive. */
export function reportedVersion(text: string | undefined): string | undefined {
  return parseVersion(text ?? '').value?.major === 1 ? text : undefined;
}

/** Where a script or a terminal states the kubelet's version: a package, a download, `--version`. */
const STATED_VERSION =
  /(?:\bkubelet[=-]["']?v?|^Kubernetes v|\bINSTALL_(?:K3S|RKE2)_VERSION=["']?v)(1\.\d{1,3}\.\d{1,3})|\/v(1\.\d{1,3}\.\d{1,3})\/bin\/\w+\/[^\s/]{1,40}\/kubelet\b/gm;

/** The version that a text states, if it states just one. */
export function versionStatedIn(text: string): string | undefined {
  const matches = text.replace(/^[ \t]*#.*/gm, '').matchAll(STATED_VERSION);
  const [version, other] = new Set(Array.from(matches, ([, named, inUrl]) => named ?? inUrl));
  return version !== undefined && other === undefined ? `v${version}` : undefined;
}

/**
 * The release that fits an input best: the default one if it fits, or else the nearest that does.
 * The warning says why the default one does not.
 */
export function inferVersion(attempt: (version: string) => Attempt): Inference {
  const usual = defaultVersion();
  const first = attempt(usual);
  const known = new Set(first.diagnostics.filter(isError).map(keyOf));
  const scoreOf = ({ diagnostics, mismatches = 0 }: Attempt): number =>
    diagnostics.filter((found) => isMisfit(found) || (isError(found) && !known.has(keyOf(found))))
      .length + mismatches;

  let best = { version: usual, score: scoreOf(first) };
  for (const version of otherReleases(usual)) {
    if (best.score === 0) break;
    const score = scoreOf(attempt(version));
    if (score < best.score) best = { version, score };
  }
  const { version } = best;
  if (version === usual) return { version, diagnostics: [] };
  const reason = first.diagnostics.find(isMisfit)?.message;
  const message = `the input has no version, and is read as ${version} because it does not fit ${usual}`;
  const warning = warningOf('version/inferred', reason ? `${message}: ${reason}` : message);
  return { version, diagnostics: [warning] };
}

function otherReleases(usual: string): string[] {
  const minor = parseVersion(usual).value?.minor ?? 0;
  const others = MINORS.filter((other) => other !== minor);
  return others
    .sort((a, b) => Math.abs(a - minor) - Math.abs(b - minor) || b - a)
    .map((other) => `1.${other}`);
}

const isError = ({ severity }: Diagnostic): boolean => severity === 'error';
const keyOf = ({ code, path = '' }: Diagnostic): string => `${code} ${path}`;
const isMisfit = (found: Diagnostic): boolean =>
  found.code === 'config/unavailable-field' || (isError(found) && RELEASE_CODE.test(found.code));
