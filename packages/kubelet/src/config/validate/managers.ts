// The CPU, topology and memory managers (pkg/kubelet/cm), which are built after validation.
import {
  type Quantity,
  addQuantities,
  compareQuantities,
  formatQuantity,
  parseQuantity,
} from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import { readBoolean } from '../../flags/values/scalars.js';
import { signOf } from './amounts.js';
import { type Findings, type Subject, isWindows, needsGate, oneOf, problem } from './rule.js';

/** For each policy option, the releases in which it became alpha, beta and stable. */
type Options = Readonly<Record<string, readonly [alpha: number, beta?: number, stable?: number]>>;

const CPU_OPTIONS: Options = {
  'align-by-socket': [25],
  'distribute-cpus-across-cores': [31],
  'distribute-cpus-across-numa': [23, 33],
  'full-pcpus-only': [22, 22, 33],
  'prefer-align-cpus-by-uncorecache': [32, 34, 36],
  'strict-cpu-reservation': [32, 33, 35],
};
const TOPOLOGY_OPTIONS: Options = {
  'max-allowable-numa-nodes': [31, 31, 35],
  'prefer-closest-numa-nodes': [26, 28, 32],
};
const EXCLUSIVE_CPU_OPTIONS = [
  ['full-pcpus-only', 'distribute-cpus-across-cores'],
  ['distribute-cpus-across-numa', 'distribute-cpus-across-cores'],
  ['prefer-align-cpus-by-uncorecache', 'distribute-cpus-across-cores'],
  ['prefer-align-cpus-by-uncorecache', 'distribute-cpus-across-numa'],
] as const;
const MIN_NUMA_NODES = 8;

export function* cpuManager(subject: Subject): Findings {
  const field = 'cpuManagerPolicyOptions';
  const { config } = subject;
  const { cpuManagerPolicy: policy, [field]: options = {} } = config;
  const hasOptions = Object.keys(options).length > 0;
  yield oneOf('cpuManagerPolicy', policy, ['none', 'static']);
  yield needsGate(subject, field, hasOptions, 'CPUManagerPolicyOptions');
  if (policy === 'none' && hasOptions) {
    yield problem('conflict', field, 'needs `cpuManagerPolicy: static`');
  }
  if (policy !== 'static') return;

  const reserved = [config.kubeReserved?.cpu ?? '0', config.systemReserved?.cpu ?? '0'];
  if (!config.reservedSystemCPUs && reserved.every((amount) => signOf(amount) === 0)) {
    yield problem(
      'conflict',
      'cpuManagerPolicy',
      'is `static`, which needs some CPU to be reserved',
    );
  }
  yield* policyOptions(subject, field, CPU_OPTIONS, 'CPUManagerPolicy');
  const isOn = (name: string): boolean => readBoolean(options[name] ?? '').value === true;
  for (const [name, other] of EXCLUSIVE_CPU_OPTIONS) {
    if (isOn(name) && isOn(other)) {
      yield problem('conflict', [field, name], `cannot be used with \`${other}\``);
    }
  }
  if (isOn('align-by-socket') && config.topologyManagerPolicy === 'single-numa-node') {
    const why = 'cannot be used with the topology policy `single-numa-node`';
    yield problem('conflict', [field, 'align-by-socket'], why);
  }
}

export function* topologyManager(subject: Subject): Findings {
  const field = 'topologyManagerPolicyOptions';
  const { topologyManagerPolicy: policy = 'none', [field]: options = {} } = subject.config;
  yield needsGate(subject, field, Object.keys(options).length > 0, 'TopologyManagerPolicyOptions');
  if (policy !== 'none')
    yield* policyOptions(subject, field, TOPOLOGY_OPTIONS, 'TopologyManagerPolicy');
}

function* policyOptions(
  subject: Subject,
  field: 'cpuManagerPolicyOptions' | 'topologyManagerPolicyOptions',
  known: Options,
  gatePrefix: string,
): Findings {
  const { config, minor } = subject;
  for (const [name, value] of Object.entries(config[field] ?? {})) {
    const where = [field, name];
    const [alpha = Infinity, beta = Infinity, stable = Infinity] = getOwn(known, name) ?? [];
    if (minor < alpha) {
      yield problem('not-supported', where, `is not an option of 1.${minor}`);
      continue;
    }
    const gate = `${gatePrefix}${minor < beta ? 'Alpha' : 'Beta'}Options`;
    yield needsGate(subject, where, minor < stable, gate);
    if (name !== 'max-allowable-numa-nodes') {
      if (readBoolean(value).problem) yield problem('invalid', where, 'must be `true` or `false`');
    } else if (!/^\+?\d+$/.test(value) || Number(value) < MIN_NUMA_NODES) {
      yield problem('out-of-range', where, `must be an integer of at least ${MIN_NUMA_NODES}`);
    }
  }
}

export function* memoryManager(subject: Subject): Findings {
  const { config, flags, gate } = subject;
  if (gate('MemoryManager') === false) return;
  const policies = ['None', isWindows(subject) ? 'BestEffort' : 'Static'];
  yield oneOf('memoryManagerPolicy', config.memoryManagerPolicy, policies);
  if (config.memoryManagerPolicy !== 'Static') return;

  const byNode = (config.reservedMemory ?? []).flatMap(({ limits }) => limits.memory ?? []);
  if (byNode.length === 0) {
    yield problem('required', 'reservedMemory', 'must reserve memory for the policy `Static`');
    return;
  }
  const ignoresEviction = flags['experimental-allocatable-ignore-eviction'];
  const threshold = ignoresEviction ? undefined : config.evictionHard?.['memory.available'];
  const kept = sumOf([config.kubeReserved?.memory, config.systemReserved?.memory, threshold]);
  const reserved = sumOf(byNode);
  if (kept && reserved && compareQuantities(kept, reserved) !== 0) {
    const why = `adds up to ${formatQuantity(reserved)}, but the memory of \`kubeReserved\`, \`systemReserved\` and \`evictionHard\` adds up to ${formatQuantity(kept)}`;
    yield problem('conflict', 'reservedMemory', why);
  }
}

/** The sum is unknown if a part is no quantity. A percentage depends on the node. */
function sumOf(parts: readonly (string | number | undefined)[]): Quantity | undefined {
  const amounts = parts.map((part = 0) => parseQuantity(part).value);
  return amounts.reduce((sum, amount) => sum && amount && addQuantities(sum, amount));
}
