import { parseVersion } from '@kubeparse/core';
import { type Release, releaseOf } from '../defaults/release.js';

/** A dashboard asks about thousands of Pods with one version, so the latest answer is kept. */
let latest: { version: string | undefined; release: Release } | undefined;

/** The release for the option `version` of a function that has no diagnostics to report it in. */
export function releaseFor(version: string | undefined): Release {
  if (latest && latest.version === version) return latest.release;
  const [fault] = version === undefined ? [] : parseVersion(version).diagnostics;
  if (fault) throw new RangeError(fault.message);
  latest = { version, release: releaseOf(version).release };
  return latest.release;
}
