import type { Diagnostic } from '@kubeparse/core';
import type { PodCode } from '../codes.js';
import { releaseOf } from '../defaults/release.js';
import type { ValidatePodOptions } from '../validate/validate-pod.js';
import { verdictOf } from '../validate/verdict.js';
import { decodeWorkload } from './decode-workload.js';
import { judgeWorkload } from './judge-workload.js';
import type { WorkloadInput } from './workload.js';

/**
 * Judges a workload and its Pod template as the API server would judge their creation, after
 * applying the defaults. The workload is accepted if no diagnostic is an error. Codes are those of
 * `validatePod`, and paths are the server's fields.
 *
 * As on the server, a workload with a value that does not decode gets only those errors. A field that
 * no release has, such as `replica`, is the error `pod/unknown-field`. Admission plugins, quotas and
 * policies are not imitated.
 *
 * @category Check Pods and workloads
 * @example
 * ```ts
 * import { validateWorkload } from 'kubeparse/pod';
 *
 * const template = {
 *   spec: { restartPolicy: 'Never', containers: [{ name: 'backup', image: 'busybox' }] },
 * };
 * const [problem] = validateWorkload({
 *   kind: 'CronJob',
 *   metadata: { name: 'backup' },
 *   spec: { schedule: '0 0 3 * * *', jobTemplate: { spec: { template } } },
 * });
 * console.log(problem?.path); // spec.schedule
 * console.log(problem?.message); // a schedule has 5 fields (minute, hour, day of the month, month, day of the week), but this has 6
 * ```
 */
export function validateWorkload(
  workload: WorkloadInput,
  { version, strict = true }: ValidatePodOptions = {},
): Diagnostic<PodCode | 'version/invalid' | 'version/unverified'>[] {
  const { release, diagnostics } = releaseOf(version);
  const decoded = decodeWorkload(workload);
  const faults = decoded.ok ? judgeWorkload(decoded.value, release) : [];
  return [...diagnostics, ...verdictOf(decoded.diagnostics, faults, release, strict)];
}
