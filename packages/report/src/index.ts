/**
 * What went wrong on a Kubernetes node or control plane, ranked, from its logs.
 *
 * @module kubeparse/report
 */
export {};
