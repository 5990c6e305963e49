// Images, containers, taints and shutdown, as in ValidateKubeletConfiguration.
import { excerpt, isLabelKey, isLabelValue } from '@kubeparse/core/internal';
import { LABEL_KEY_RULE, LABEL_VALUE_RULE, TAINT_EFFECTS } from '../../flags/values/labels.js';
import { cleanPath, isAbsolute } from '../paths.js';
import {
  type Findings,
  SECOND,
  type Subject,
  type Where,
  inRange,
  isWindows,
  lasts,
  nanoseconds,
  needsGate,
  oneOf,
  problem,
} from './rule.js';

const POLICY = 'imagePullCredentialsVerificationPolicy';
const ALLOWLIST = 'preloadedImagesVerificationAllowlist';
const ALLOWLIST_POLICY = 'NeverVerifyAllowlistedImages';
/** A registry with an optional port, then a lower-case path; no tag and no digest. */
const IMAGE_NAME = /^(?:[\w.-]+(?::\d+)?\/)?[a-z\d][a-z\d._/-]*$/;

export function* imageCollection(subject: Subject): Findings {
  const { imageGCLowThresholdPercent: low = 0, imageGCHighThresholdPercent: high = 0 } =
    subject.config;
  if (low >= high) {
    const why = `is ${high}, and must be above \`imageGCLowThresholdPercent\`, which is ${low}`;
    yield problem('conflict', 'imageGCHighThresholdPercent', why);
  }
  const { imageMaximumGCAge: oldest, imageMinimumGCAge: youngest = '0s' } = subject.config;
  yield needsGate(subject, 'imageMaximumGCAge', nanoseconds(oldest) !== 0, 'ImageMaximumGCAge');
  yield lasts('imageMaximumGCAge', oldest, '0s');
  if (subject.minor >= 36) yield lasts('imageMinimumGCAge', youngest, '0s');
  if (nanoseconds(oldest) > 0 && nanoseconds(oldest) <= nanoseconds(youngest)) {
    yield problem(
      'conflict',
      'imageMaximumGCAge',
      `must be longer than \`imageMinimumGCAge\`, which is ${youngest}`,
    );
  }
}

export function* imagePulls(subject: Subject): Findings {
  const { config, gate } = subject;
  if (config.serializeImagePulls && (config.maxParallelImagePulls ?? 1) > 1) {
    yield problem(
      'conflict',
      'maxParallelImagePulls',
      'is above 1, so `serializeImagePulls` must be off',
    );
  }
  const { [POLICY]: policy = '', [ALLOWLIST]: patterns = [] } = config;
  const name = 'KubeletEnsureSecretPulledImages';
  yield needsGate(subject, POLICY, policy !== '', name);
  yield needsGate(subject, ALLOWLIST, patterns.length > 0, name);
  if (!gate(name)) return;
  yield oneOf(POLICY, policy, [
    'NeverVerify',
    'NeverVerifyPreloadedImages',
    ALLOWLIST_POLICY,
    'AlwaysVerify',
  ]);
  if (patterns.length > 0 && policy !== ALLOWLIST_POLICY) {
    yield problem('conflict', ALLOWLIST, `is only for the policy ${ALLOWLIST_POLICY}`);
  }
  for (const [index, pattern] of patterns.entries()) {
    if (pattern === pattern.trim() && (/^[^*]+\/\*$/.test(pattern) || IMAGE_NAME.test(pattern)))
      continue;
    const why = `is ${excerpt(pattern)}; write an image without tag or digest, or a prefix and \`/*\``;
    yield problem('invalid', [ALLOWLIST, index], why);
  }
}

export function* containers(subject: Subject): Findings {
  const { config, minor, gate } = subject;
  yield oneOf('hairpinMode', config.hairpinMode, ['promiscuous-bridge', 'hairpin-veth', 'none']);
  if (config.containerRuntimeEndpoint === '')
    yield problem('required', 'containerRuntimeEndpoint', 'is empty');
  if (minor >= 33) yield inRange('containerLogMaxFiles', config.containerLogMaxFiles, 2);
  yield lasts('containerLogMonitorInterval', config.containerLogMonitorInterval, '3s');
  if (minor >= 32 && config.runOnce)
    yield problem('not-supported', 'runOnce', 'is refused from 1.32 on');

  const { podLogsDir: logs } = config;
  const isPlain = (path: string): boolean =>
    path === cleanPath(path) && !/[\u0080-\uffff]/.test(path);
  if (logs !== undefined && !isWindows(subject) && !(isAbsolute(logs) && isPlain(logs))) {
    const why = `is ${excerpt(logs)}, and must be an absolute ASCII path without \`.\`, \`..\` or a spare \`/\``;
    yield problem('invalid', 'podLogsDir', why);
  }

  const [path, name] = ['crashLoopBackOff.maxContainerRestartPeriod', 'KubeletCrashLoopBackOffMax'];
  const period = config.crashLoopBackOff?.maxContainerRestartPeriod;
  yield needsGate(subject, path, period !== undefined, name) ?? lasts(path, period, '1s', '5m');
  if (gate(name) && period === undefined) {
    yield problem(
      'required',
      path,
      `must be set while \`${name}\` is on; only a config file gives it a default`,
    );
  }
}

export function* taints({ config, minor }: Subject): Findings {
  for (const [index, { key, value = '', effect, timeAdded }] of (
    config.registerWithTaints ?? []
  ).entries()) {
    const at = (field: string): Where => ['registerWithTaints', index, field];
    if (!isLabelKey(key)) yield problem('invalid', at('key'), `must be ${LABEL_KEY_RULE}`);
    if (!isLabelValue(value)) yield problem('invalid', at('value'), `must be ${LABEL_VALUE_RULE}`);
    if (effect !== '') yield oneOf(at('effect'), effect, TAINT_EFFECTS);
    if (timeAdded && minor >= 24) yield problem('invalid', at('timeAdded'), 'must not be set');
  }
}

export function* shutdown(subject: Subject): Findings {
  const { config, gate } = subject;
  for (const path of ['shutdownGracePeriod', 'shutdownGracePeriodCriticalPods'] as const) {
    const length = nanoseconds(config[path]);
    yield needsGate(subject, path, length > 0, 'GracefulNodeShutdown');
    if (gate('GracefulNodeShutdown') !== false && length !== 0 && length < SECOND) {
      yield problem('out-of-range', path, 'must be 0s or at least 1s');
    }
  }
  const total = nanoseconds(config.shutdownGracePeriod);
  const critical = nanoseconds(config.shutdownGracePeriodCriticalPods);
  if (gate('GracefulNodeShutdown') !== false && critical > total) {
    yield problem(
      'conflict',
      'shutdownGracePeriodCriticalPods',
      'is a part of `shutdownGracePeriod`, and cannot be longer',
    );
  }
  const path = 'shutdownGracePeriodByPodPriority';
  if (!config[path]?.length) return;
  yield needsGate(subject, path, true, 'GracefulNodeShutdownBasedOnPodPriority');
  if (total > 0 || critical > 0)
    yield problem('conflict', path, 'cannot be used with `shutdownGracePeriod`');
}
