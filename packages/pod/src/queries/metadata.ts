import type { OwnerReference, Pod } from '../generated/types.js';
import type { Lenient, PodInput } from '../pod-input.js';

/**
 * The one owner that manages the Pod and would replace it. That of a Deployment's Pod is a
 * ReplicaSet, and that of a mirror Pod is its Node.
 *
 * @example
 * ```ts
 * import { podController } from 'kubeparse/pod';
 *
 * const ownerReferences = [{ kind: 'ConfigMap', name: 'lock' }, { kind: 'Job', name: 'backup', controller: true }];
 * console.log(podController({ metadata: { ownerReferences } })?.name); // backup
 * ```
 * @category Ask about a Pod
 */
export function podController(pod: Pod): OwnerReference | undefined;
/** The same for a Pod that was not decoded, in which any field may be absent. */
export function podController(pod: PodInput): Lenient<OwnerReference> | undefined;
export function podController(pod: PodInput): Lenient<OwnerReference> | undefined {
  return pod.metadata?.ownerReferences?.find(({ controller }) => controller);
}

/**
 * Whether a kubelet took the Pod from a file or a URL instead of the API server. This also holds
 * for its mirror, but not for the manifest on disk, which the kubelet has not marked yet.
 *
 * @example
 * ```ts
 * import { isStaticPod } from 'kubeparse/pod';
 *
 * console.log(isStaticPod({ metadata: { annotations: { 'kubernetes.io/config.source': 'file' } } })); // true
 * ```
 * @category Ask about a Pod
 */
export function isStaticPod(pod: PodInput): boolean {
  return (pod.metadata?.annotations?.['kubernetes.io/config.source'] ?? 'api') !== 'api';
}

/**
 * Whether this is the API server's copy of a static Pod. Deleting or evicting it stops nothing.
 *
 * @example
 * ```ts
 * import { isMirrorPod } from 'kubeparse/pod';
 *
 * console.log(isMirrorPod({ metadata: { annotations: { 'kubernetes.io/config.mirror': '5f1e' } } })); // true
 * ```
 * @category Ask about a Pod
 */
export function isMirrorPod(pod: PodInput): boolean {
  return pod.metadata?.annotations?.['kubernetes.io/config.mirror'] !== undefined;
}

/**
 * The Pod as `kubectl get` shows it by default: without the record of who set which field, which
 * is often half of its size. All other parts are shared with the argument.
 *
 * @example
 * ```ts
 * import { withoutManagedFields } from 'kubeparse/pod';
 *
 * const pod = { metadata: { name: 'web', managedFields: [{ manager: 'kubelet' }] } };
 * console.log(JSON.stringify(withoutManagedFields(pod))); // {"metadata":{"name":"web"}}
 * ```
 * @category Ask about a Pod
 */
export function withoutManagedFields<T extends PodInput>(pod: T): T {
  if (pod.metadata?.managedFields === undefined) return pod;
  const { managedFields, ...metadata } = pod.metadata;
  return { ...pod, metadata };
}
