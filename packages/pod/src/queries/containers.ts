import type { Container, ContainerStatus, EphemeralContainer, Pod } from '../generated/types.js';
import type { Lenient, PodInput } from '../pod-input.js';
import { expectPod } from './expect-pod.js';

/** A container of any kind, with what the kubelet last reported about it. */
export interface PodContainer<Spec = Container | EphemeralContainer, Status = ContainerStatus> {
  /** A `sidecar` is an init container with `restartPolicy: Always`, which runs beside the others. */
  kind: 'init' | 'sidecar' | 'regular' | 'ephemeral';
  /** Its entry in the Pod's spec; the same object, not a copy. */
  spec: Spec;
  /** Absent in a manifest, and until a kubelet has taken the Pod. */
  status?: Status;
}

/** What `podContainers` finds in a Pod that was not decoded. */
type LenientContainer = PodContainer<Lenient<EphemeralContainer>, Lenient<ContainerStatus>>;

/**
 * Every container of a Pod in the order in which they start, each joined to its status by name,
 * since the kubelet lists statuses in an order of its own.
 *
 * @example
 * ```ts
 * import { podContainers } from 'kubeparse/pod';
 *
 * const [proxy, app] = podContainers({
 *   spec: { initContainers: [{ name: 'proxy', restartPolicy: 'Always' }], containers: [{ name: 'app' }] },
 *   status: { containerStatuses: [{ name: 'app', restartCount: 3 }] },
 * });
 * console.log(proxy?.kind); // sidecar
 * console.log(app?.status?.restartCount); // 3
 * ```
 * @category Ask about a Pod
 */
export function podContainers(pod: Pod): PodContainer[];
/** The same for a Pod that was not decoded, in which any field may be absent. */
export function podContainers(
  pod: PodInput,
): PodContainer<Lenient<EphemeralContainer>, Lenient<ContainerStatus>>[];
export function podContainers(pod: PodInput): LenientContainer[] {
  expectPod(pod);
  const { spec, status } = pod;
  return [
    ...join('init', spec?.initContainers, status?.initContainerStatuses),
    ...join('regular', spec?.containers, status?.containerStatuses),
    ...join('ephemeral', spec?.ephemeralContainers, status?.ephemeralContainerStatuses),
  ];
}

/** Whether an init container keeps running after the next one has started. */
export function isSidecar(initContainer: Lenient<Container>): boolean {
  return initContainer.restartPolicy === 'Always';
}

function join(
  kind: PodContainer['kind'],
  containers: Lenient<Container[]> | undefined,
  statuses: Lenient<ContainerStatus[]> | undefined,
): LenientContainer[] {
  const byName = new Map(statuses?.map((status) => [status.name, status]));
  return (containers ?? []).map((spec) => {
    const status = byName.get(spec.name);
    return {
      kind: kind === 'init' && isSidecar(spec) ? 'sidecar' : kind,
      spec,
      ...(status && { status }),
    };
  });
}
