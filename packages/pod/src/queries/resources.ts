import { type Quantity, addQuantities } from '@kubeparse/core';
import { setOwn } from '@kubeparse/core/internal';
import { type Release, releaseFor } from '../defaults/release.js';
import {
  type Amounts,
  addAmounts,
  isPodLevel,
  peakOf,
  raiseAmount,
} from '../defaults/resources.js';
import type { Container, ContainerStatus } from '../generated/types.js';
import type { Lenient, PodInput } from '../pod-input.js';
import { podCondition } from './condition.js';
import { isSidecar } from './containers.js';
import { expectPod } from './expect-pod.js';
import {
  type Part,
  containerAmounts,
  podLevelAmounts,
  storedAmount,
  storedAmounts,
} from './stored-resources.js';

/** Which scheduler `podRequests` and `podLimits` follow. */
export interface PodResourcesOptions {
  /**
   * The cluster's version, such as `1.36`, with its default feature gates: sidecars count from 1.29,
   * the resize of a container from 1.33, Pod-level resources from 1.34, and their resize from 1.36.
   * Without a version, all of these count.
   */
  version?: string | undefined;
}

/**
 * What the scheduler sets aside for a Pod, by resource: the most that its containers request at any
 * one time, or else its Pod-level request, plus its overhead. Defaults are applied, so a limit alone
 * counts as a request. During an in-place resize, the greater of the old and the new amount counts.
 *
 * @throws RangeError if `version` is not a version, or a quantity is malformed.
 * @example
 * ```ts
 * import { formatQuantity } from 'kubeparse/core';
 * import { podRequests } from 'kubeparse/pod';
 *
 * const containers = [{ resources: { requests: { cpu: '100m' } } }, { resources: { limits: { cpu: 0.2 } } }];
 * const { cpu } = podRequests({ spec: { containers } });
 * console.log(cpu && formatQuantity(cpu)); // 300m
 * ```
 * @category Ask about a Pod
 */
export function podRequests(
  pod: PodInput,
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- `map` passes an index here.
  options: PodResourcesOptions | undefined,
): Partial<Record<string, Quantity>>;
/** The same without options, which also fits `pods.map(podRequests)`. */
export function podRequests(pod: PodInput): Partial<Record<string, Quantity>>;
export function podRequests(
  pod: PodInput,
  options?: PodResourcesOptions,
): Partial<Record<string, Quantity>> {
  const requests = totalOf(pod, 'requests', releaseFor(options?.version));
  if (pod.spec?.overhead) addAmounts(requests, storedAmounts(pod.spec.overhead));
  return toRecord(requests);
}

/**
 * A Pod's limits by resource, counted like {@link podRequests}. As in `kubectl describe node`, a
 * container without a limit adds nothing, so the sum is a ceiling only if every container has one.
 *
 * @throws RangeError if `version` is not a version, or a quantity is malformed.
 * @example
 * ```ts
 * import { formatQuantity } from 'kubeparse/core';
 * import { podLimits } from 'kubeparse/pod';
 *
 * const { memory } = podLimits({
 *   spec: {
 *     initContainers: [{ resources: { limits: { memory: '1Gi' } } }],
 *     containers: [{ resources: { limits: { memory: '256Mi' } } }],
 *   },
 * });
 * console.log(memory && formatQuantity(memory)); // 1Gi
 * ```
 * @category Ask about a Pod
 */
export function podLimits(
  pod: PodInput,
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- `map` passes an index here.
  options: PodResourcesOptions | undefined,
): Partial<Record<string, Quantity>>;
/** The same without options, which also fits `pods.map(podLimits)`. */
export function podLimits(pod: PodInput): Partial<Record<string, Quantity>>;
export function podLimits(
  pod: PodInput,
  options?: PodResourcesOptions,
): Partial<Record<string, Quantity>> {
  const limits = totalOf(pod, 'limits', releaseFor(options?.version));
  for (const [name, overhead] of storedAmounts(pod.spec?.overhead)) {
    const limit = limits.get(name);
    // No limit, or one of zero, means unlimited; overhead must not turn that into a limit.
    if (limit && limit.coefficient !== '0') limits.set(name, addQuantities(limit, overhead));
  }
  return toRecord(limits);
}

/** The first release with `InPlacePodLevelResourcesVerticalScaling` on by default. */
const POD_LEVEL_RESIZE = 36;

/** What the kubelet reports about the resources of a container, or of a whole Pod. */
type Reported = Lenient<Pick<ContainerStatus, 'resources' | 'allocatedResources'>>;

/** Follows `PodRequests` and `PodLimits` of `component-helpers/resource/helpers.go`. */
function totalOf(pod: PodInput, part: Part, release: Release): Amounts {
  expectPod(pod);
  const { spec = {}, status } = pod;
  const reported = release.enables('InPlacePodVerticalScaling') ? status : undefined;
  const held = (container: Lenient<Container>, statuses: StatusesByName): Amounts =>
    withResize(containerAmounts(container, part), statuses?.get(container.name), pod, part);

  const statuses = byName(reported?.containerStatuses);
  const initStatuses = byName(reported?.initContainerStatuses);
  const total = peakOf(
    (spec.containers ?? []).map((container) => held(container, statuses)),
    (spec.initContainers ?? []).map((container) => {
      const keepsRunning = isSidecar(container) && release.enables('SidecarContainers');
      return {
        amounts: held(container, keepsRunning ? initStatuses : undefined),
        isSidecar: keepsRunning,
      };
    }),
  );

  const podLevel = podLevelAmounts(spec, part, release);
  if (!podLevel) return total;
  const resized = withResize(
    podLevel,
    release.reached(POD_LEVEL_RESIZE) ? status : undefined,
    pod,
    part,
  );
  for (const name of podLevel.keys()) {
    if (isPodLevel(name)) total.set(name, resized.get(name) ?? storedAmount(0));
  }
  return total;
}

type StatusesByName = ReadonlyMap<string | undefined, Reported> | undefined;

function byName(statuses: Lenient<ContainerStatus[]> | undefined): StatusesByName {
  if (!statuses?.some(({ resources }) => resources)) return undefined;
  return new Map(statuses.map((status) => [status.name, status]));
}

/** While a resize is under way, the node must have room for the amounts before and after it. */
function withResize(
  wanted: Amounts,
  reported: Reported | undefined,
  pod: PodInput,
  part: Part,
): Amounts {
  if (!reported?.resources) return wanted;
  // A resize that the node has refused for good will never take what the spec asks for.
  const isInfeasible = podCondition(pod, 'PodResizePending')?.reason === 'Infeasible';
  const held: Amounts = new Map(isInfeasible ? [] : wanted);
  for (const list of [
    reported.resources[part],
    part === 'requests' ? reported.allocatedResources : undefined,
  ]) {
    for (const [name, amount] of storedAmounts(list)) raiseAmount(held, name, amount);
  }
  return held;
}

/** Copies each amount, since the caller may change it. */
function toRecord(amounts: Amounts): Record<string, Quantity> {
  const record: Record<string, Quantity> = {};
  for (const [name, amount] of amounts) setOwn(record, name, { ...amount });
  return record;
}
