import type { Result } from '@kubeparse/core';
import { getOwn, warningOf } from '@kubeparse/core/internal';
import { FLAG_ERAS, WINDOWS_FLAGS } from '../generated/flag-table.js';
import { PROVISIONAL_MINORS } from '../generated/releases.js';
import type { VersionOptions } from '../options.js';
import { OLDEST_MINOR, coverageOf, defaultVersion, releaseOf } from '../releases.js';
import type { FlagSpec, FlagType } from './types.js';

/** What is known about a flag, seen from one release. Releases are written like `1.27`. */
export interface KubeletFlagFacts {
  /** Without the dashes in front. */
  name: string;
  /** The release accepts the flag if it is `current` or `deprecated`. */
  status: 'current' | 'deprecated' | 'removed' | 'too-new';
  /** How its text is read: in this release, or else in the nearest one that has the flag. */
  type: FlagType;
  /** What the FLAG dump shows when it is not given; absent if the release lacks the flag. */
  default?: string;
  /** The path of the configuration field that it sets, and that replaces it. */
  field?: string;
  /** The first release with the flag; absent if that is the oldest in the tables, or earlier. */
  addedIn?: string;
  /** Since when it has been deprecated. The oldest release in the tables means "or earlier". */
  deprecatedIn?: string;
  /** The first release that refuses it, which may be later than this one. */
  removedIn?: string;
  /** Whether this release's flags were read from its binary, and not from source code or another release. */
  verified: boolean;
  /** Present if the facts come from source code that may differ from the release. */
  provisional?: true;
  /** Present if only a kubelet built for Windows has the flag. */
  windowsOnly?: true;
}

/**
 * Looks up what a release makes of a flag. Gives `undefined` for a name that no kubelet from 1.20 on has
 * had, such as a vendor's.
 *
 * @param name With or without the dashes in front.
 * @throws RangeError if the version is not one.
 * @category Read and write flags
 * @example
 * ```ts
 * import { describeKubeletFlag } from 'kubeparse/kubelet';
 *
 * const flag = describeKubeletFlag('--max-pods', { version: '1.34' });
 * console.log(flag?.status, flag?.field); // deprecated maxPods
 * console.log(describeKubeletFlag('network-plugin', { version: '1.34' })?.removedIn); // 1.24
 * ```
 */
export function describeKubeletFlag(
  name: string,
  { version }: VersionOptions = {},
): KubeletFlagFacts | undefined {
  const release = flagRelease(version);
  if (!release.ok) throw new RangeError(release.diagnostics[0]?.message);
  const facts = factsOf(normalizeName(name.replace(/^--?/, '')), release.value);
  const provisional = PROVISIONAL_MINORS.includes(release.value) && { provisional: true as const };
  return facts && { ...facts, verified: release.diagnostics.length === 0, ...provisional };
}

/** The minor release whose table serves a version, with a warning unless it was read from a binary. */
export function flagRelease(
  version = defaultVersion(),
): Result<number, 'version/invalid' | 'version/unverified'> {
  const release = releaseOf(version, 'kubelet flags');
  if (release.ok && coverageOf(version) === 'source') {
    const message = `the kubelet flags of 1.${release.value} come from its source code, not from its binary`;
    release.diagnostics.push(warningOf('version/unverified', message));
  }
  return release;
}

/** The kubelet reads `_` in a flag's name as `-`. */
export function normalizeName(name: string): string {
  return name.replaceAll('_', '-');
}

/** The flag, if the release has it. */
export function specOf(name: string, minor: number): FlagSpec | undefined {
  const era = getOwn(FLAG_ERAS, name)?.findLast(([since]) => since <= minor);
  if (!era?.[1]) return undefined;
  const [, type, dumped, deprecated, field] = era;
  return { name, type, dumped, deprecated, field };
}

/** The flag in each of its eras, oldest first. */
export function specsOf(name: string): FlagSpec[] {
  return (getOwn(FLAG_ERAS, name) ?? []).flatMap(([since]) => specOf(name, since) ?? []);
}

/** Every flag of a release on Linux, sorted by name. */
export function specsIn(minor: number): FlagSpec[] {
  return Object.keys(FLAG_ERAS)
    .filter((name) => !WINDOWS_FLAGS.includes(name))
    .flatMap((name) => specOf(name, minor) ?? []);
}

export function factsOf(
  name: string,
  minor: number,
): Omit<KubeletFlagFacts, 'verified'> | undefined {
  const eras = getOwn(FLAG_ERAS, name) ?? [];
  const [added = 0] = eras[0] ?? [];
  const lived = eras.filter(([since, type]) => type && since <= Math.max(minor, added));
  const [, type, , , field] = lived.at(-1) ?? [];
  if (!type) return undefined;
  const spec = specOf(name, minor);
  const absence = minor < added ? 'too-new' : 'removed';
  const deprecation = lived[lived.findLastIndex((era) => !era[3]) + 1];
  const removal = eras.find((era) => !era[1]);
  return {
    name,
    status: spec ? (spec.deprecated ? 'deprecated' : 'current') : absence,
    type,
    ...(spec && { default: spec.dumped }),
    ...(field !== undefined && { field }),
    ...(added !== OLDEST_MINOR && { addedIn: `1.${added}` }),
    ...(deprecation && { deprecatedIn: `1.${deprecation[0]}` }),
    ...(removal && { removedIn: `1.${removal[0]}` }),
    ...(WINDOWS_FLAGS.includes(name) && { windowsOnly: true }),
  };
}
