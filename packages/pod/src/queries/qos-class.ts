import { type Quantity, addQuantities, compareQuantities } from '@kubeparse/core';
import type { Amounts } from '../defaults/resources.js';
import { releaseFor } from '../defaults/release.js';
import type { PodInput } from '../pod-input.js';
import { expectPod } from './expect-pod.js';
import { type Part, containerAmounts, podLevelAmounts, storedAmount } from './stored-resources.js';

/** Decides, with its usage, how soon a Pod is evicted when its node runs short. */
export type QosClass = 'Guaranteed' | 'Burstable' | 'BestEffort';

/**
 * The class that the API server gives a Pod when it is created. It is worked out from the spec,
 * with defaults applied; `status.qosClass` is not consulted.
 *
 * @example
 * ```ts
 * import { qosClass } from 'kubeparse/pod';
 *
 * const containers = [{ name: 'app', resources: { limits: { cpu: 1, memory: '1Gi' } } }];
 * console.log(qosClass({ spec: { containers } })); // Guaranteed
 * ```
 * @category Ask about a Pod
 */
export function qosClass(pod: PodInput): QosClass {
  expectPod(pod);
  const { spec = {} } = pod;
  const amountsOf = (part: Part): Amounts[] => {
    // As in 1.34, even an empty `spec.resources` takes the place of the containers'.
    const podLevel = podLevelAmounts(spec, part, releaseFor(undefined));
    const containers = [...(spec.containers ?? []), ...(spec.initContainers ?? [])];
    return podLevel ? [podLevel] : containers.map((container) => containerAmounts(container, part));
  };
  const [allRequests, allLimits] = [amountsOf('requests'), amountsOf('limits')];
  const judged = ['cpu', 'memory'].map((name) => ({
    requests: positive(allRequests, name),
    limits: positive(allLimits, name),
  }));
  if (judged.every(({ requests, limits }) => requests.length + limits.length === 0)) {
    return 'BestEffort';
  }
  const isGuaranteed = judged.every(
    ({ requests, limits }) =>
      limits.length === allLimits.length && compareQuantities(sumOf(requests), sumOf(limits)) === 0,
  );
  return isGuaranteed ? 'Guaranteed' : 'Burstable';
}

function positive(holders: readonly Amounts[], name: string): Quantity[] {
  return holders
    .flatMap((amounts) => amounts.get(name) ?? [])
    .filter(({ coefficient }) => Number(coefficient) > 0);
}

function sumOf(amounts: readonly Quantity[]): Quantity {
  return amounts.reduce(addQuantities, storedAmount(0));
}
