// The lines in which a kubelet reports settings that are in effect.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { MASK, detach, getOwn, isJsonObject, setOwn } from '@kubeparse/core/internal';
import { parseGoDump } from '@kubeparse/klog';
import { readDocuments } from '@kubeparse/yaml/internal';
import { parseCpuSet } from '../../config/cpu-set.js';
import { ROOT, notationAt } from '../../config/fields.js';
import { type Settings, copy, flatten, isEmpty } from '../../config/settings.js';
import type { Report } from '../evidence.js';
import type { NodeFacts } from '../startup.js';
import { fromGo } from './go-values.js';

/** The container manager's names for fields, without the `Experimental` that they once had. */
const NODE_FIELDS: Readonly<Record<string, string>> = {
  CPUCFSQuotaPeriod: 'cpuCFSQuotaPeriod',
  CPUManagerPolicy: 'cpuManagerPolicy',
  CPUManagerPolicyOptions: 'cpuManagerPolicyOptions',
  CPUManagerReconcilePeriod: 'cpuManagerReconcilePeriod',
  CgroupDriver: 'cgroupDriver',
  CgroupRoot: 'cgroupRoot',
  CgroupsPerQOS: 'cgroupsPerQOS',
  EnforceCPULimits: 'cpuCFSQuota',
  EnforceNodeAllocatable: 'enforceNodeAllocatable',
  HardEvictionThresholds: 'evictionHard',
  KubeReserved: 'kubeReserved',
  KubeReservedCgroupName: 'kubeReservedCgroup',
  KubeletCgroupsName: 'kubeletCgroups',
  KubeletOOMScoreAdj: 'oomScoreAdj',
  MemoryManagerPolicy: 'memoryManagerPolicy',
  MemoryManagerReservedMemory: 'reservedMemory',
  PodPidsLimit: 'podPidsLimit',
  ProtectKernelDefaults: 'protectKernelDefaults',
  QOSReserved: 'qosReserved',
  ReservedSystemCPUs: 'reservedSystemCPUs',
  SystemCgroupsName: 'systemCgroups',
  SystemReserved: 'systemReserved',
  SystemReservedCgroupName: 'systemReservedCgroup',
  TopologyManagerPolicy: 'topologyManagerPolicy',
  TopologyManagerPolicyOptions: 'topologyManagerPolicyOptions',
  TopologyManagerScope: 'topologyManagerScope',
};

/** What a line's value says about the settings in effect. */
export function readReport(about: Report['about'], printed: JsonValue | undefined): Report {
  if (about === 'configuration') return readConfiguration(printed);
  return about === 'node config' ? readNodeConfig(printed) : readCgroupDriver(printed);
}

/** The whole configuration: as Go's `%#v` or `%+v`, as JSON under Go's names, or as v1beta1 YAML. */
function readConfiguration(printed: JsonValue | undefined): Report {
  const { struct, isExact } = structOf(printed);
  const config = fromGo(struct, ROOT);
  if (!isJsonObject(config)) return { about: 'configuration' };
  const settings = flatten(copy(config));
  for (const [path, value] of settings) {
    // A Go dump shows an unset list or map as an empty one.
    const isUnset =
      isEmpty(value) && (value === '' || !isExact) && !notationAt(path).startsWith('*');
    const isMasked = path === 'staticPodURLHeader' && JSON.stringify(value).includes(MASK);
    if (isUnset || isMasked || (path.startsWith('logging.') && value === false))
      settings.delete(path);
  }
  return { about: 'configuration', settings };
}

/** The container manager's part of the configuration, as JSON or as Go's `%+v`. */
function readNodeConfig(printed: JsonValue | undefined): Report {
  const { struct } = structOf(printed);
  if (!struct) return { about: 'node config' };
  const { NodeAllocatableConfig: allocatable } = struct;
  const settings: Settings = new Map();
  for (const [key, child] of Object.entries({
    ...struct,
    ...(isJsonObject(allocatable) && allocatable),
  })) {
    const path = getOwn(NODE_FIELDS, key.replace(/^Experimental/, ''));
    const value = path === undefined ? undefined : nodeValue(path, child);
    if (path !== undefined && value !== undefined && !isEmpty(value)) settings.set(path, value);
  }
  const { CgroupVersion: cgroupVersion, NodeName: name } = struct;
  const node: NodeFacts = {
    ...((cgroupVersion === 1 || cgroupVersion === 2) && { cgroupVersion }),
    ...(typeof name === 'string' && name !== '' && { name: detach(name) }),
  };
  return { about: 'node config', settings: new Map(copy([...settings])), node };
}

function readCgroupDriver(driver: JsonValue | undefined): Report {
  if (typeof driver !== 'string') return { about: 'cgroup driver' };
  const settings: Settings = new Map([['cgroupDriver', detach(driver)]]);
  return { about: 'cgroup driver', settings, node: { hasRuntimeConfig: true } };
}

function structOf(printed: JsonValue | undefined): { struct?: JsonObject; isExact: boolean } {
  if (typeof printed !== 'string')
    return { ...(isJsonObject(printed) && { struct: printed }), isExact: true };
  const isExact = !/^\s*&?[\w.]*\{\w/.test(printed);
  const read = isExact ? readDocuments(printed) : parseGoDump(printed);
  const value = 'documents' in read ? read.documents[0]?.value : read.value;
  const isWhole = !read.diagnostics.some(({ severity }) => severity === 'error');
  return { ...(isWhole && isJsonObject(value) && { struct: value }), isExact };
}

function nodeValue(path: string, value: JsonValue): JsonValue | undefined {
  switch (path) {
    case 'cgroupRoot':
      // An empty root is also shown as `/`.
      return value === '/' ? undefined : fromGo(value, 'string');
    case 'enforceNodeAllocatable':
      return isJsonObject(value) ? Object.keys(value) : undefined;
    case 'evictionHard':
      return Array.isArray(value) ? thresholdsOf(value) : undefined;
    case 'kubeReserved':
    case 'systemReserved':
      return fromGo(value, '{}quantity');
    case 'qosReserved': {
      const memory = isJsonObject(value) ? value.memory : undefined;
      return typeof memory === 'number' ? { memory: `${memory}%` } : undefined;
    }
    case 'reservedSystemCPUs':
      return typeof value !== 'object' && parseCpuSet(String(value)) ? String(value) : undefined;
    default:
      return fromGo(value, notationAt(path));
  }
}

function thresholdsOf(list: readonly JsonValue[]): JsonObject | undefined {
  const thresholds: JsonObject = {};
  for (const item of list) {
    const { Signal: signal, Value: limit } = isJsonObject(item) ? item : {};
    const { Quantity: quantity, Percentage: share } = isJsonObject(limit) ? limit : {};
    if (typeof signal !== 'string' || typeof share !== 'number') return undefined;
    // The share is a 32-bit float, whose further digits are noise.
    setOwn(
      thresholds,
      signal,
      fromGo(quantity, 'quantity') ?? `${Number((share * 100).toPrecision(6))}%`,
    );
  }
  return thresholds;
}
