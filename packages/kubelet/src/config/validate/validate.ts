import { excerpt, parseIp } from '@kubeparse/core/internal';
import { untrimmedAmounts } from './amounts.js';
import { eviction } from './eviction.js';
import { choices, nodeAddresses, reservations } from './later.js';
import { cpuManager, memoryManager, topologyManager } from './managers.js';
import { cpu, enforcement, memory, userNamespaces } from './resources.js';
import {
  type Findings,
  type Problem,
  type Subject,
  failsLater,
  inRange,
  isWindows,
  oneOf,
  problem,
  problemsOf,
} from './rule.js';
import { allowedSysctls, defaultSysctls } from './sysctls.js';
import { logging, observation } from './telemetry.js';
import { tls } from './tls.js';
import { containers, imageCollection, imagePulls, shutdown, taints } from './workloads.js';

type Rule = (subject: Subject) => Findings;

const MAX_PORT = 65_535;
const RANGES = [
  ['containerLogMaxWorkers', 1],
  ['eventBurst', 0],
  ['eventRecordQPS', 0],
  ['healthzPort', 0, MAX_PORT],
  ['imageGCHighThresholdPercent', 0, 100],
  ['imageGCLowThresholdPercent', 0, 100],
  ['iptablesDropBit', 0, 31],
  ['iptablesMasqueradeBit', 0, 31],
  ['kubeAPIBurst', 0],
  ['kubeAPIQPS', 0],
  ['maxOpenFiles', 0],
  ['maxParallelImagePulls', 1],
  ['maxPods', 0],
  ['nodeLeaseDurationSeconds', 1],
  ['nodeStatusMaxImages', -1],
  ['oomScoreAdj', -1000, 1000],
  ['podsPerCore', 0],
  ['port', 1, MAX_PORT],
  ['readOnlyPort', 0, MAX_PORT],
  ['registryBurst', 0],
  ['registryPullQPS', 0],
] as const;

const ranges: Rule = ({ config }) =>
  RANGES.map(([path, min, max]) => inRange(path, config[path], min, max));

/** As in validateKubeletOSConfiguration (validation_windows.go). */
function* linuxOnly(subject: Subject): Findings {
  if (!isWindows(subject)) return;
  for (const field of ['defaultPodSysctls', 'singleProcessOOMKill', 'userNamespaces'] as const) {
    if (subject.config[field] === undefined) continue;
    yield problem('not-supported', field, 'cannot be set on Windows');
  }
}

/** The kubelet neither refuses nor uses these values. */
function* ignoredValues({ config }: Subject): Findings {
  const driver = oneOf('cgroupDriver', config.cgroupDriver, ['cgroupfs', 'systemd']);
  yield driver && failsLater(driver, 'the kubelet does not check it, so Pods may fail to start');
  for (const [index, server] of (config.clusterDNS ?? []).entries()) {
    if (parseIp(server)) continue;
    const why = `is ${excerpt(server)}, not an IP address, so the kubelet ignores it`;
    yield { ...problem('invalid', ['clusterDNS', index], why), severity: 'warning' };
  }
}

const RULES: readonly Rule[] = [
  logging,
  ranges,
  enforcement,
  cpu,
  memory,
  userNamespaces,
  imageCollection,
  imagePulls,
  containers,
  taints,
  shutdown,
  observation,
  tls,
  untrimmedAmounts,
  defaultSysctls,
  linuxOnly,
  ignoredValues,
];
const LATER_RULES: readonly Rule[] = [
  choices,
  reservations,
  eviction,
  cpuManager,
  topologyManager,
  memoryManager,
  allowedSysctls,
  nodeAddresses,
];

/** Errors for what the kubelet's validation refuses, and warnings for what stops it after that. */
export function validateSettings(subject: Subject): Problem[] {
  const apply = (rule: Rule): Problem[] => problemsOf(rule(subject));
  return RULES.flatMap(apply).concat(LATER_RULES.flatMap(apply).map((found) => failsLater(found)));
}
