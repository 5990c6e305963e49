import { copyJson } from '@kubeparse/core/internal';
import { decodePod } from '../decode/decode-pod.js';
import type { Pod } from '../generated/types.js';
import type { PodInput } from '../pod-input.js';
import { prepare } from './prepare.js';
import { releaseFor } from './release.js';

/** Which API server's defaults `applyDefaults` gives. */
export interface ApplyDefaultsOptions {
  /**
   * The cluster's version, such as `'1.34'` or `'v1.29.4-eks-036c24b'`. Fields that it lacks, or
   * has behind a gate that is off by default, are dropped. Without one, nothing is dropped.
   */
  version?: string | undefined;
}

/**
 * Gives a copy of a Pod with the spec that the API server would store: defaults filled in, limits
 * copied to missing requests, quantities in canonical form, `matchLabelKeys` merged into their
 * selectors. `metadata` and `status` stay as they are, and no admission plugin is imitated.
 *
 * It judges nothing. A value that does not decode is left out, and `validatePod` reports it.
 *
 * @throws TypeError if the argument is not an object, or is of another kind.
 * @throws RangeError if `version` is not a version.
 * @category Check Pods and workloads
 * @example
 * ```ts
 * import { applyDefaults } from 'kubeparse/pod';
 *
 * const { spec } = applyDefaults({
 *   spec: { containers: [{ name: 'app', image: 'nginx', resources: { limits: { cpu: 0.5 } } }] },
 * });
 * console.log(spec.containers[0]?.imagePullPolicy); // Always
 * console.log(spec.containers[0]?.resources?.requests?.['cpu']); // 500m
 * ```
 */
export function applyDefaults(pod: PodInput, { version }: ApplyDefaultsOptions = {}): Pod {
  const release = releaseFor(version);
  const decoded = decodePod(pod);
  if (!decoded.value) throw new TypeError(`Not a Pod: ${decoded.diagnostics[0]?.message ?? ''}`);
  const copy = copyJson(decoded.value);
  prepare(copy, release, 'creation');
  return copy;
}
