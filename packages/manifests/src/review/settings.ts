import { type Release, type Releases, releaseOf } from '@kubeparse/pod/internal';
import { type BuiltInTable, builtInTable } from '../api/kind-table.js';
import { type OldObjects, checkOldObjects, indexOldObjects } from './old-objects.js';
import type { ManifestDiagnostic, ReviewManifestsOptions } from './types.js';

/** The options of a review, in the form that each object's checks need. */
export interface Settings extends ReviewManifestsOptions {
  readonly validation: NonNullable<ReviewManifestsOptions['validation']>;
  readonly release: Release;
  readonly releases: Releases;
  readonly kinds: BuiltInTable;
  readonly old: OldObjects;
}

/** Resolves the options once for any number of inputs. The diagnostics are about `version` and `against`. */
export function settingsOf(options: ReviewManifestsOptions): {
  settings: Settings;
  diagnostics: ManifestDiagnostic[];
} {
  const { version, validation = 'kubectl', security, against = [] } = options;
  if (!['kubectl', 'strict', 'warn'].includes(validation)) {
    throw new RangeError('The option `validation` must be `kubectl`, `strict` or `warn`');
  }
  if (![undefined, 'baseline', 'restricted'].includes(security)) {
    throw new RangeError('The option `security` must be `baseline` or `restricted`');
  }
  if (![undefined, 'unknown', 'error'].includes(options.unrendered)) {
    throw new RangeError('The option `unrendered` must be `unknown` or `error`');
  }
  const { release, diagnostics } = releaseOf(version);
  const releases = {
    from: release.minor,
    to: release.reached(Infinity) ? Infinity : release.minor,
  };
  const old = indexOldObjects(against);
  return {
    settings: { ...options, validation, release, releases, kinds: builtInTable(releases), old },
    diagnostics: [...diagnostics, ...checkOldObjects(against)],
  };
}
