/**
 * The codes of the diagnostics about kinds that hold no Pod. Pods and workloads keep their `pod/`
 * codes. Later releases may add codes.
 */
export type ManifestsCode =
  | 'manifests/unknown-kind'
  | 'manifests/wrong-api-version'
  | 'manifests/missing-header'
  | 'manifests/missing-kind'
  | 'manifests/deprecated-api'
  | 'manifests/disabled-api'
  | 'manifests/cluster-setting'
  | 'manifests/wrong-type'
  | 'manifests/malformed-value'
  | 'manifests/out-of-range'
  | 'manifests/unknown-field'
  | 'manifests/too-deep'
  | 'manifests/required'
  | 'manifests/invalid'
  | 'manifests/forbidden'
  | 'manifests/not-supported'
  | 'manifests/duplicate'
  | 'manifests/too-long'
  | 'manifests/missing-key'
  | 'manifests/missing-port'
  | 'manifests/invalid-image'
  | 'manifests/duplicate-object'
  | 'manifests/not-compared'
  | 'manifests/unrendered'
  | 'manifests/conflict'
  | 'manifests/skipped'
  | 'manifests/internal';
