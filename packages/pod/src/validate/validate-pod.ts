import type { Diagnostic } from '@kubeparse/core';
import type { PodCode } from '../codes.js';
import { decodePod } from '../decode/decode-pod.js';
import { releaseOf } from '../defaults/release.js';
import type { PodInput } from '../pod-input.js';
import { judge } from './judge.js';
import { verdictOf } from './verdict.js';

/** Which API server's verdict `validatePod` gives. */
export interface ValidatePodOptions {
  /**
   * The cluster's version, such as `'1.34'` or `'v1.29.4-eks-036c24b'`. Fields that it has behind
   * a gate that is off by default are dropped with a warning before the Pod is judged.
   * Without one, the rules are those of 1.34 with every feature gate on.
   */
  version?: string | undefined;
  /**
   * Makes unknown fields errors, as kubectl does. With a `version`, that includes the fields that
   * came after it. With `false` they are warnings.
   *
   * @defaultValue true
   */
  strict?: boolean | undefined;
}

/**
 * Judges a Pod as the API server would judge its creation, after applying the defaults. The Pod is
 * accepted if no diagnostic is an error. Codes are the server's reasons, and paths its fields.
 *
 * As on the server, a Pod with a value that does not decode gets only the decoder's findings. Admission
 * plugins, quotas and policies are not imitated.
 *
 * @category Check Pods and workloads
 * @example
 * ```ts
 * import { validatePod } from 'kubeparse/pod';
 *
 * const [problem] = validatePod({
 *   metadata: { name: 'web' },
 *   spec: { containers: [{ name: 'app', image: 'nginx', ports: [{ containerPort: 80000 }] }] },
 * });
 * console.log(problem?.path); // spec.containers[0].ports[0].containerPort
 * console.log(problem?.message); // 80000 is out of range; use a number from 1 to 65535
 * ```
 */
export function validatePod(
  pod: PodInput,
  { version, strict = true }: ValidatePodOptions = {},
): Diagnostic<PodCode | 'version/invalid' | 'version/unverified'>[] {
  const { release, diagnostics } = releaseOf(version);
  const decoded = decodePod(pod);
  const faults = decoded.ok ? judge(decoded.value, release) : [];
  return [...diagnostics, ...verdictOf(decoded.diagnostics, faults, release, strict)];
}
