/**
 * fast-check generators of valid Pods and workloads, for testing code that handles them. Needs
 * `fast-check` 4.
 *
 * @module kubeparse/pod/arbitraries
 */
export { type PodArbitraryOptions, podArbitrary } from './arbitraries/pod.js';
export { type WorkloadArbitraryOptions, workloadArbitrary } from './arbitraries/workload.js';
