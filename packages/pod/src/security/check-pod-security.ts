import type { Diagnostic, Result } from '@kubeparse/core';
import { type Place, errorOf, isJsonObject, nearestMinor } from '@kubeparse/core/internal';
import { type Steps, formatPath } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { decodePod } from '../decode/decode-pod.js';
import { podStruct } from '../decode/struct.js';
import { REFERENCE } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import { extractPodTemplate } from '../check/extract-pod-template.js';
import { alternatives } from '../general-rules/checks.js';
import { templateSteps, workloadKindOf } from '../workloads/kinds.js';
import type { PodSecurityCode } from './codes.js';
import { findViolations } from './policy.js';

/** The last policy version whose controls are known: 37 for v1.37. */
const LATEST = 37;
const LEVELS = ['privileged', 'baseline', 'restricted'];

/** The policy to check, as the `pod-security.kubernetes.io/` labels of a namespace name it. */
export interface CheckPodSecurityOptions {
  /** The value of the label `enforce`. `privileged` allows everything. */
  level: 'privileged' | 'baseline' | 'restricted';
  /**
   * The policy version, from `'v1.0'` to `'v1.37'`: the value of the label `enforce-version`. If the
   * namespace has no such label, or it says `latest`, give the cluster's version, such as
   * `'v1.29.4-eks-036c24b'`. Here `'latest'` means v1.37. Without a version the policy is v1.37 too,
   * and what v1.34 would refuse besides is refused too.
   */
  version?: string | undefined;
}

/**
 * Tells whether a namespace that enforces a Pod Security level would admit a Pod, or the Pods of a
 * workload. The server accepts such a workload and refuses only its Pods, so a deploy seems to work
 * and nothing starts. Each finding is an error at the field at fault, and says what is allowed.
 *
 * An object that cannot be checked gets `pod/` errors instead: one of another kind, without
 * containers, or with a value of the wrong type. The other rules of `validatePod` are not applied.
 *
 * @throws RangeError if `level` is not one of the three levels.
 * @category Check Pod Security and updates
 * @example
 * ```ts
 * import { checkPodSecurity } from 'kubeparse/pod';
 *
 * const template = { spec: { hostPID: true, containers: [{ name: 'app', image: 'nginx' }] } };
 * const [finding] = checkPodSecurity(
 *   { kind: 'DaemonSet', spec: { template } },
 *   { level: 'baseline', version: '1.34' },
 * );
 * console.log(finding?.code); // security/host-namespaces
 * console.log(finding?.path); // spec.template.spec.hostPID
 * ```
 */
export function checkPodSecurity(
  podOrWorkload: object,
  { level, version }: CheckPodSecurityOptions,
): Diagnostic<PodSecurityCode | PodCode | 'version/invalid' | 'version/unverified'>[] {
  if (!LEVELS.includes(level)) {
    throw new RangeError(`The option \`level\` must be ${alternatives(LEVELS)}`);
  }
  if (level === 'privileged') return [];

  const { value: minor = LATEST, diagnostics } = nearestMinor(
    version === undefined || version === 'latest' ? `1.${LATEST}` : version,
    Array.from({ length: LATEST + 1 }, (_, index) => index),
    'Pod Security Standards',
  );
  const { decoded, at } = decodePodOf(podOrWorkload);
  if (!decoded.ok) {
    return [...diagnostics, ...decoded.diagnostics.filter(({ severity }) => severity === 'error')];
  }

  const pod = decoded.value;
  const placeOf = (steps: Steps): Place => ({
    path: formatPath(podStruct(), steps, at),
    steps: [...at, ...steps],
  });
  const findAt = (policy: number): Diagnostic<PodSecurityCode>[] =>
    findViolations(pod, level, policy).map(({ code, steps, message }) =>
      errorOf(code, `the ${level} level ${message}`, placeOf(steps)),
    );
  if (pod.spec.containers.length === 0) {
    // A workload without its `kind` ends up here too, and must not pass as a harmless Pod.
    const message = 'there are no containers to check; give a Pod, or a workload with its `kind`';
    return [...diagnostics, errorOf('pod/required', message, placeOf(['spec', 'containers']))];
  }
  const found = findAt(minor);
  const doubts = version === undefined ? refusedOnlyEarlier(findAt(REFERENCE), found) : [];
  return [...diagnostics, ...found, ...doubts];
}

/** Without a version, what only the newest policies allow must not pass: an older cluster refuses it. */
function refusedOnlyEarlier(
  earlier: Diagnostic<PodSecurityCode>[],
  latest: Diagnostic<PodSecurityCode>[],
): Diagnostic<PodSecurityCode>[] {
  const paths = new Set(latest.map(({ path }) => path));
  return earlier
    .filter(({ path }) => !paths.has(path))
    .map((finding) => ({
      ...finding,
      message: `v1.${LATEST} allows this, but no version was given, and in v1.${REFERENCE} ${finding.message}`,
    }));
}

/** The Pod or its template, and the steps to it. A workload's other fields do not matter here. */
function decodePodOf(object: object): { decoded: Result<Pod, PodCode>; at: Steps } {
  const workload = isJsonObject(object) ? workloadKindOf(object) : undefined;
  return workload
    ? { decoded: extractPodTemplate(object), at: templateSteps(workload.kind) }
    : { decoded: decodePod(object), at: [] };
}
