// For kubeparse's own packages only: outside the compatibility promise.
export { readManifests } from './decode/read-manifests.js';
export { type Release, type VersionCode, releaseOf } from './defaults/release.js';
export { checkBody } from './check/check-body.js';
export { findApplyFaults, withoutNulls } from './check/kubectl.js';
export { withVerdicts } from './check/verdicts.js';
export { toWireForm } from './decode/client-objects.js';
export { podStruct } from './decode/struct.js';
export {
  type HeaderFault,
  type KindApi,
  type KindTable,
  type Releases,
  assumePod,
  atHeader,
  existsIn,
  locateHeader,
  nameOfApi,
  readHeader,
  withoutVersion,
} from './header/read-header.js';
export { locateFaults } from './check/locate-faults.js';
export * from './validate/checks.js';
export * from './validate/formats.js';
export * from './validate/ip-address.js';
export { checkLabels, checkSelector } from './validate/labels.js';
export { checkLabelsAndAnnotations, checkMetadata, nameOf } from './validate/metadata.js';
export { type Fault, Site } from './validate/site.js';
export { checkClaimSpec } from './validate/volumes/claim-template.js';
export { WORKLOAD_KINDS, templateSteps, workloadKindOf } from './workloads/kinds.js';
export { podAndWorkloadSchema, workloadStruct } from './workloads/struct.js';
export { type EventFacts, factsOfEvent, findCauseEvent, isAboutPod } from './read/events.js';
