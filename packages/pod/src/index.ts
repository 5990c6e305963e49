/**
 * Typed Pods and workloads: decoded, defaulted and validated as the API server does it, and summed up as kubectl
 * and the scheduler do.
 *
 * @module kubeparse/pod
 */

// Types
export type { PodCode } from './codes.js';
export type * from './generated/cluster-types.js';
export type * from './generated/types.js';
export type * from './generated/workload-types.js';
export type { Lenient, PodInput } from './pod-input.js';
export type { IntOrString, QuantityValue, Timestamp } from './scalars.js';
export type { Strict } from './strict.js';
export type { Workload, WorkloadInput, WorkloadOfKind } from './workloads/workload.js';

// Decoding
export { type DecodePodOptions, decodePod } from './decode/decode-pod.js';
export { type ClusterObject, toClusterObject } from './decode/cluster-objects.js';
export { type ParsePodStreamOptions, parsePodStream } from './decode/parse-pod-stream.js';
export { type ParsePodsOptions, parsePods } from './decode/parse-pods.js';
export { extractPodTemplate } from './check/extract-pod-template.js';
export { type DecodeWorkloadOptions, decodeWorkload } from './workloads/decode-workload.js';
export { parseWorkloads } from './workloads/parse-workloads.js';

// Judging
export { type ApplyDefaultsOptions, applyDefaults } from './defaults/apply-defaults.js';
export { type CheckManifestsOptions, checkManifests } from './check/check-manifests.js';
export {
  type PodSchema,
  type CreatePodSchemaOptions,
  createPodSchema,
} from './validate/standard-schema.js';
export { type ValidatePodOptions, validatePod } from './validate/validate-pod.js';
export { applyWorkloadDefaults } from './workloads/apply-workload-defaults.js';
export { validateWorkload } from './workloads/validate-workload.js';

// Pod Security and updates
export { type CheckPodSecurityOptions, checkPodSecurity } from './security/check-pod-security.js';
export type { PodSecurityCode } from './security/codes.js';
export { type ValidateUpdateOptions, validateUpdate } from './updates/validate-update.js';

// Reading
export { podCondition } from './queries/condition.js';
export { type PodContainer, podContainers } from './queries/containers.js';
export type { EventInput } from './queries/events.js';
export { type ImageReference, parseImageReference } from './image.js';
export {
  isMirrorPod,
  isStaticPod,
  podController,
  withoutManagedFields,
} from './queries/metadata.js';
export {
  type MultusNetwork,
  type OvnNetwork,
  type PodNetworks,
  podNetworks,
} from './queries/networks.js';
export {
  type ContainerExit,
  type PodProblem,
  type PodProblemsOptions,
  podProblems,
} from './queries/problems.js';
export { type QosClass, qosClass } from './queries/qos-class.js';
export { type PodReference, podReferences } from './queries/references.js';
export { type PodResourcesOptions, podLimits, podRequests } from './queries/resources.js';
export { type PodSummary, type PodSummaryOptions, podSummary } from './queries/summary.js';
export {
  type PodRow,
  type PodTable,
  type PodTableInput,
  type PodTableOptions,
  createPodTableCollector,
} from './queries/table.js';
