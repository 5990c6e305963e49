import type { Pod, PodCondition } from '../generated/types.js';
import type { Lenient, PodInput } from '../pod-input.js';

/**
 * The condition of a type, which may also be that of a readiness gate. Its `status` is a string, so
 * compare it with `'True'`.
 *
 * @example
 * ```ts
 * import { podCondition } from 'kubeparse/pod';
 *
 * const pod = { status: { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }] } };
 * console.log(podCondition(pod, 'PodScheduled')?.reason); // Unschedulable
 * console.log(podCondition(pod, 'Ready')?.status === 'True'); // false
 * ```
 * @category Ask about a Pod
 */
export function podCondition(pod: Pod, type: PodCondition['type']): PodCondition | undefined;
/** The same for a Pod that was not decoded, in which any field may be absent. */
export function podCondition(
  pod: PodInput,
  type: PodCondition['type'],
): Lenient<PodCondition> | undefined;
export function podCondition(pod: PodInput, type: string): Lenient<PodCondition> | undefined {
  return pod.status?.conditions?.find((condition) => condition.type === type);
}
