import { type Result, parseVersion } from '@kubeparse/core';
import { nearestMinor } from '@kubeparse/core/internal';
import { BINARY_MINORS, MINORS, OLDEST_MINOR, PROVISIONAL_MINORS } from './generated/releases.js';

export { NEWEST_MINOR, OLDEST_MINOR } from './generated/releases.js';

/**
 * Where the facts about a release come from: its `binary`, its released `source`, or source from
 * before the release (`provisional`). The tables have nothing on the other two.
 */
export type Coverage = 'binary' | 'source' | 'provisional' | 'too-old' | 'too-new';

/** The newest release whose kubelet was run. Look-ups without a version use it. */
export const defaultVersion = (): string => `1.${Math.max(...BINARY_MINORS)}`;

/** How well the tables know a version; `undefined` if the string is not a version. */
export function coverageOf(version: string): Coverage | undefined {
  const { value } = parseVersion(version);
  if (!value) return undefined;
  const { major, minor } = value;
  if (major !== 1) return major < 1 ? 'too-old' : 'too-new';
  if (!MINORS.includes(minor)) return minor < OLDEST_MINOR ? 'too-old' : 'too-new';
  if (PROVISIONAL_MINORS.includes(minor)) return 'provisional';
  return BINARY_MINORS.includes(minor) ? 'binary' : 'source';
}

/**
 * The minor release whose tables serve a version, with a warning if it is provisional or only the
 * nearest one. `subject` names the table in that warning.
 */
export function releaseOf(
  version: string,
  subject: string,
): Result<number, 'version/invalid' | 'version/unverified'> {
  return nearestMinor(version, MINORS, subject, PROVISIONAL_MINORS);
}
