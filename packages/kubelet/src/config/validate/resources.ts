// CPU, memory and cgroups, as in ValidateKubeletConfiguration (pkg/kubelet/apis/config/validation).
import { parseQuantity, quantityToNumber } from '@kubeparse/core';
import { excerpt } from '@kubeparse/core/internal';
import { isMemoryResource } from '../../flags/values/collections.js';
import { parseCpuSet } from '../cpu-set.js';
import { type Findings, type Subject, inRange, lasts, needsGate, oneOf, problem } from './rule.js';

const ENFORCE = 'enforceNodeAllocatable';
const RESERVATIONS = [
  ['system-reserved', 'systemReservedCgroup'],
  ['kube-reserved', 'kubeReservedCgroup'],
] as const;
const IDS_PER_BLOCK = 65_536;
const FORMER_THROTTLING_FACTOR = 0.9;

export function* enforcement({ config, minor }: Subject): Findings {
  const listed = config.enforceNodeAllocatable ?? [];
  const distinct = new Set(listed);
  const choices = ['pods', 'none'];
  for (const [name, cgroup] of RESERVATIONS) {
    const forms = minor >= 32 ? [name, `${name}-compressible`] : [name];
    choices.push(...forms);
    const used = forms.filter((form) => distinct.has(form));
    if (used.length > 1) yield problem('conflict', ENFORCE, `has both ${used.join(' and ')}`);
    if (used.length > 0 && !config[cgroup]) {
      yield problem(
        'required',
        cgroup,
        `must be set, because \`${ENFORCE}\` has ${used.join(' and ')}`,
      );
    }
  }
  for (const item of distinct) {
    if (choices.includes(item)) continue;
    yield problem(
      'not-supported',
      ENFORCE,
      `has ${excerpt(item)}, which is not one of ${choices.join(', ')}`,
    );
  }
  if (minor >= 31 && distinct.size < listed.length)
    yield problem('invalid', ENFORCE, 'has an item twice');
  if (distinct.has('none') && listed.length > 1) {
    yield problem('conflict', ENFORCE, 'has `none` beside other items');
  }
  const enforces = minor >= 31 ? listed.some((item) => item !== 'none') : listed.length > 0;
  if (enforces && !config.cgroupsPerQOS) {
    yield problem('conflict', 'cgroupsPerQOS', `is off, so \`${ENFORCE}\` must be empty`);
  }
  if (config.systemCgroups && !config.cgroupRoot) {
    yield problem('required', 'cgroupRoot', 'must be set, because `systemCgroups` is');
  }
}

export function* cpu(subject: Subject): Findings {
  const { config, minor, gate } = subject;
  const { cpuCFSQuotaPeriod: period, reservedSystemCPUs: cpus } = config;
  const periodGate = 'CustomCPUCFSQuotaPeriod';
  yield needsGate(subject, 'cpuCFSQuotaPeriod', period !== '100ms', periodGate);
  if (gate(periodGate) !== false)
    yield lasts('cpuCFSQuotaPeriod', period, minor >= 26 ? '1ms' : '1us', '1s');

  if (cpus && (config.systemReservedCgroup || config.kubeReservedCgroup)) {
    const why = 'cannot be used with `systemReservedCgroup` or `kubeReservedCgroup`';
    yield problem('conflict', 'reservedSystemCPUs', why);
  }
  if (cpus && !parseCpuSet(cpus)) {
    yield problem(
      'invalid',
      'reservedSystemCPUs',
      `is ${excerpt(cpus)}, not a list of CPUs such as \`0-1,4\``,
    );
  }

  const { topologyManagerPolicy: policy, topologyManagerScope: scope } = config;
  yield oneOf('topologyManagerPolicy', policy, [
    'none',
    'best-effort',
    'restricted',
    'single-numa-node',
  ]);
  yield oneOf('topologyManagerScope', scope, ['container', 'pod']);
  yield needsGate(subject, 'topologyManagerPolicy', policy !== 'none', 'TopologyManager');
  yield needsGate(subject, 'topologyManagerScope', scope !== 'container', 'TopologyManager');
}

export function* memory(subject: Subject): Findings {
  const { config, minor } = subject;
  const swap = config.memorySwap?.swapBehavior;
  if (swap) {
    const choices = ['LimitedSwap', minor >= 30 ? 'NoSwap' : 'UnlimitedSwap'];
    const path = 'memorySwap.swapBehavior';
    yield needsGate(subject, path, true, 'NodeSwap') ?? oneOf(path, swap, choices);
  }
  const factor = config.memoryThrottlingFactor;
  if (factor !== undefined && (factor <= 0 || factor > 1)) {
    yield problem(
      'out-of-range',
      'memoryThrottlingFactor',
      `is ${factor}, and must be above 0 and at most 1`,
    );
  }
  // 1.37 dropped the default, but still allows it in files that an older tool wrote.
  const isChosen = factor !== undefined && factor !== FORMER_THROTTLING_FACTOR;
  if (minor >= 37) yield needsGate(subject, 'memoryThrottlingFactor', isChosen, 'MemoryQoS');
  const policy = config.memoryReservationPolicy;
  yield oneOf('memoryReservationPolicy', policy, ['None', 'TieredReservation']);
  yield needsGate(subject, 'memoryReservationPolicy', policy === 'TieredReservation', 'MemoryQoS');

  const seen = new Set<string>();
  for (const [index, { numaNode, limits }] of (config.reservedMemory ?? []).entries()) {
    for (const [name, amount] of Object.entries(limits)) {
      const path = ['reservedMemory', index, 'limits', name];
      const quantity = parseQuantity(amount);
      const id = `${numaNode} ${name}`;
      if (!isMemoryResource(name))
        yield problem('not-supported', path, 'is neither memory nor huge pages');
      if (quantity.ok && quantityToNumber(quantity.value) === 0)
        yield problem('out-of-range', path, 'must not be 0');
      if (seen.has(id))
        yield problem('conflict', path, `is reserved twice on NUMA node ${numaNode}`);
      seen.add(id);
    }
  }
}

export function* userNamespaces({ config }: Subject): Findings {
  const [path, ids] = ['userNamespaces.idsPerPod', config.userNamespaces?.idsPerPod];
  yield inRange(path, ids, IDS_PER_BLOCK, 2 ** 32 - 1);
  if (ids !== undefined && ids % IDS_PER_BLOCK !== 0) {
    yield problem('invalid', path, `is ${ids}, and must be a multiple of ${IDS_PER_BLOCK}`);
  }
}
