// For kubeparse's own packages only: outside the compatibility promise.
export { readManifests } from './decode/read-manifests.js';
export { type Release, releaseOf } from './defaults/release.js';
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
  locateHeader,
  readHeader,
  withoutVersion,
} from './header/read-header.js';
export { existsIn, nameOfApi, whyUnserved } from './header/lifetimes.js';
export { locateFaults } from './check/locate-faults.js';
export {
  checkChoice,
  checkFormat,
  checkIfSet,
  checkLength,
  checkRange,
  checkRequired,
  checkRequiredChoice,
  checkUnique,
  firstOf,
  given,
  need,
} from './general-rules/checks.js';
export {
  type Format,
  DATA_KEY,
  DNS_LABEL,
  DNS_SUBDOMAIN,
  NO_BACKSTEPS,
  PORT_NAME,
  QUALIFIED_NAME,
} from './general-rules/formats.js';
export { IP_ADDRESS, STRICT_IP_ADDRESS } from './general-rules/ip-address.js';
export { checkLabels, checkSelector } from './general-rules/labels.js';
export { checkMetadata } from './general-rules/metadata.js';
export { type Fault, Site } from './general-rules/site.js';
export { checkClaimSpec } from './validate/volumes/claim-template.js';
export { select } from './defaults/select.js';
export { WORKLOAD_KINDS, templateSteps, workloadKindOf } from './workloads/kinds.js';
export { workloadStruct } from './workloads/struct.js';
export { toExit } from './queries/problems.js';
export { type EventFacts, factsOfEvent, findCauseEvents, isAboutPod } from './queries/events.js';
