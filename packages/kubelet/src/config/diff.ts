import { type JsonValue, parseDuration, parseQuantity, quantityToNumber } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import type { KubeletConfiguration } from '../generated/configuration.js';
import { parseCpuSet } from './cpu-set.js';
import { bare, elementOf, fieldTypesOf, isMap, notationAt } from './fields.js';
import { flatten, isEmpty, keyPath } from './settings.js';

/** A setting in which two configurations disagree. */
export interface ConfigDifference {
  /** Such as `authorization.mode` or `evictionHard[memory.available]`. A list is one setting. */
  path: string;
  /** Its value in the first configuration, as written there; absent if that does not set it. */
  before?: JsonValue;
  /** Its value in the second. */
  after?: JsonValue;
}

/** Fields that are strings in the schema, and are parsed later. */
const READ_AS: Readonly<Record<string, string>> = {
  containerLogMaxSize: 'quantity',
  evictionHard: '{}quantity',
  evictionMinimumReclaim: '{}quantity',
  evictionSoft: '{}quantity',
  evictionSoftGracePeriod: '{}duration',
  kubeReserved: '{}quantity',
  qosReserved: '{}quantity',
  reservedSystemCPUs: 'cpuSet',
  systemReserved: '{}quantity',
};
/** Lists whose order has no effect. */
const UNORDERED =
  /^(?:allowedUnsafeSysctls|enforceNodeAllocatable|preloadedImagesVerificationAllowlist|registerWithTaints|reservedMemory|shutdownGracePeriodByPodPriority|tlsCipherSuites)$/;
const MAX_DEPTH = 100;

/**
 * Lists the settings that differ in meaning, sorted by path: `1m` equals `60s`, `1Gi` equals
 * `1024Mi`, `0-2` equals `0,1,2`, order counts only where it has an effect, and empty equals unset.
 * No defaults are applied, so compare like with like: two files, or two resolved configurations.
 *
 * @example
 * ```ts
 * import { diffConfigs } from 'kubeparse/kubelet';
 *
 * const differences = diffConfigs(
 *   { syncFrequency: '1m', kubeReserved: { cpu: '1', memory: '1Gi' } },
 *   { syncFrequency: '60s', kubeReserved: { cpu: '1000m', memory: '2Gi' } },
 * );
 * console.log(JSON.stringify(differences)); // [{"path":"kubeReserved[memory]","before":"1Gi","after":"2Gi"}]
 * ```
 * @category Compare kubelets
 */
export function diffConfigs(
  before: Readonly<KubeletConfiguration>,
  after: Readonly<KubeletConfiguration>,
): ConfigDifference[] {
  return diffSettings(before, after).map(({ field, key, ...difference }) => difference);
}

/** A difference, with its path as data. */
export interface SettingDifference extends ConfigDifference {
  /** The dotted path of the field. */
  field: string;
  /** The key, if the field is a map. */
  key: string | undefined;
}

export function diffSettings(
  before: Readonly<KubeletConfiguration>,
  after: Readonly<KubeletConfiguration>,
): SettingDifference[] {
  const [left, right] = [meaningsOf(before), meaningsOf(after)];
  return [...new Map([...left, ...right])]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([path, { field, key }]) => {
      const [a, b] = [left.get(path), right.get(path)];
      if (a?.meaning === b?.meaning) return [];
      return { path, field, key, ...(a && { before: a.value }), ...(b && { after: b.value }) };
    });
}

interface Meaning {
  field: string;
  key?: string;
  value: JsonValue;
  meaning: string;
}

/** Whether two values of the field at `path` have the same effect. */
export function meansSame(path: string, a: JsonValue, b: JsonValue): boolean {
  return fieldMeaning(path, a) === fieldMeaning(path, b);
}

function meaningsOf(config: Readonly<KubeletConfiguration>): Map<string, Meaning> {
  const meanings = new Map<string, Meaning>();
  for (const [path, value] of flatten(config)) {
    if (isMap(path) && isJsonObject(value)) {
      const element = elementOf(typeOf(path)) ?? '';
      for (const [key, child] of Object.entries(value)) {
        meanings.set(keyPath(path, key), {
          field: path,
          key,
          value: child,
          meaning: meaningOf(child, element, 0),
        });
      }
    } else if (!isEmpty(value) || notationAt(path).startsWith('*')) {
      meanings.set(path, { field: path, value, meaning: fieldMeaning(path, value) });
    }
  }
  return meanings;
}

const typeOf = (path: string): string => getOwn(READ_AS, path) ?? notationAt(path);

function fieldMeaning(path: string, value: JsonValue): string {
  if (!Array.isArray(value) || !UNORDERED.test(path)) return meaningOf(value, typeOf(path), 0);
  const items = value.map((item) => meaningOf(item, elementOf(typeOf(path)) ?? '', 1));
  return `[${items.sort().join()}]`;
}

/** A string that two values share exactly if they mean the same. */
function meaningOf(value: JsonValue, notation: string, depth: number): string {
  if (depth > MAX_DEPTH) throw new RangeError('The configuration is nested too deeply');
  const [element, fieldTypes] = [elementOf(notation), fieldTypesOf(notation)];
  if (Array.isArray(value)) {
    return `[${value.map((item) => meaningOf(item, element ?? '', depth + 1)).join()}]`;
  }
  if (!isJsonObject(value)) return JSON.stringify(scalarMeaning(value, bare(notation)) ?? value);
  const entries = Object.entries(value)
    .filter(([, child]) => !fieldTypes || !isEmpty(child))
    .map(([key, child]) => {
      const type = element ?? getOwn(fieldTypes ?? {}, key) ?? '';
      return `${JSON.stringify(key)}:${meaningOf(child, type, depth + 1)}`;
    });
  return `{${entries.sort().join()}}`;
}

function scalarMeaning(value: JsonValue, type: string): JsonValue | undefined {
  if (typeof value !== 'string') return undefined;
  if (type.startsWith('duration')) return parseDuration(value).value;
  if (type === 'cpuSet') return parseCpuSet(value);
  if (type !== 'quantity') return undefined;
  if (/^[\d.]+%$/.test(value)) return `${Number.parseFloat(value)}%`;
  const quantity = parseQuantity(value);
  return quantity.ok ? quantityToNumber(quantity.value) : undefined;
}
