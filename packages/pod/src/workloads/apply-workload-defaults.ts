import { copyJson } from '@kubeparse/core/internal';
import type { ApplyDefaultsOptions } from '../defaults/apply-defaults.js';
import { releaseFor } from '../defaults/release.js';
import { decodeWorkload } from './decode-workload.js';
import { prepareWorkload } from './prepare.js';
import type { Workload, WorkloadInput, WorkloadOfKind } from './workload.js';

/**
 * Gives a copy of a workload with the spec that the API server would store: its own defaults, and
 * those of its Pod template. A template gets fewer defaults than a Pod; the rest come when a Pod is
 * made from it. A Job gets no generated selector and labels, as they hold a uid that only the server
 * can give.
 *
 * It judges nothing. A value that does not decode is left out, and `validateWorkload` reports it.
 *
 * @throws TypeError if the argument is not a workload with its `kind`.
 * @throws RangeError if `version` is not a version.
 * @category Check Pods and workloads
 * @example
 * ```ts
 * import { applyWorkloadDefaults } from 'kubeparse/pod';
 *
 * const { spec } = applyWorkloadDefaults({ kind: 'Deployment', spec: { replicas: 3 } });
 * console.log(spec.strategy?.rollingUpdate?.maxSurge); // 25%
 * ```
 */
export function applyWorkloadDefaults<const Input extends WorkloadInput>(
  workload: Input,
  options?: ApplyDefaultsOptions,
): WorkloadOfKind<NonNullable<Input['kind']>>;
export function applyWorkloadDefaults(
  workload: WorkloadInput,
  { version }: ApplyDefaultsOptions = {},
): Workload {
  const release = releaseFor(version);
  const decoded = decodeWorkload(workload);
  if (!decoded.value) {
    throw new TypeError(`Not a workload: ${decoded.diagnostics[0]?.message ?? ''}`);
  }
  const copy = copyJson(decoded.value);
  prepareWorkload(copy, release);
  return copy;
}
