/**
 * The Kubernetes API server's verdict on manifests of any built-in kind, offline.
 *
 * @module kubeparse/manifests
 */
export {};
