import type { JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import { defaultConfig } from '../config/defaults.js';
import { type ConfigDifference, type SettingDifference, diffSettings } from '../config/diff.js';
import { keyPath } from '../config/settings.js';
import type { SettingSource } from '../config/types.js';
import { specsOf } from '../flags/table.js';
import { readDumpedValue } from '../flags/values/read.js';
import { type KubeletSnapshot, hasConfigFile } from './snapshot.js';
import { isInTables } from './version.js';

/** How two kubelets differ, and what could not be compared. */
export interface KubeletComparison {
  /** Settings by their paths, and then flags that have no field, as `--name`. */
  differences: ConfigDifference[];
  /** The paths that one kubelet has a value for, and the other input does not show. */
  notCompared: string[];
}

/** A setting that someone has changed, or may have. */
export interface ChangedSetting {
  /** Such as `maxPods` or `evictionHard[memory.available]`. */
  path: string;
  /** Absent if the kubelet lacks a setting that has a default. */
  value?: JsonValue;
  /** Absent if there is none, or the release is not in the tables. */
  default?: JsonValue;
  /** Who set it. */
  source?: SettingSource;
}

/**
 * Compares two kubelets by meaning, whatever forms they were read from. A setting that one input does
 * not show is not a difference: it is listed in `notCompared`.
 *
 * @example
 * ```ts
 * import { diffKubelets, parseKubelets } from 'kubeparse/kubelet';
 *
 * const [a] = parseKubelets('kubelet --max-pods=58 --sync-frequency=60s').value ?? [];
 * const [b] = parseKubelets('kubelet-arg: [max-pods=110, sync-frequency=1m]').value ?? [];
 * if (a && b) console.log(JSON.stringify(diffKubelets(a, b).differences)); // [{"path":"maxPods","before":58,"after":110}]
 * ```
 * @category Compare kubelets
 */
export function diffKubelets(before: KubeletSnapshot, after: KubeletSnapshot): KubeletComparison {
  const comparison: KubeletComparison = { differences: [], notCompared: [] };
  function add(difference: ConfigDifference, lacks: (kubelet: KubeletSnapshot) => boolean): void {
    const isKnown =
      (difference.before !== undefined || lacks(before)) &&
      (difference.after !== undefined || lacks(after));
    if (isKnown) comparison.differences.push(difference);
    else comparison.notCompared.push(difference.path);
  }

  // Metrics show the value of each gate, and not which gates are set.
  const byValue = before.form === 'metrics' || after.form === 'metrics';
  for (const setting of diffSettings(before.config, after.config)) {
    const { field, key, ...difference } = setting;
    if (!byValue || field !== 'featureGates')
      add(difference, (kubelet) => provesAbsence(kubelet, setting));
  }
  if (byValue) {
    for (const difference of diffValues(gatesOf(before), gatesOf(after))) {
      add(difference, ({ hasAllGates }) => hasAllGates);
    }
  }
  for (const difference of diffValues(flagsOf(before), flagsOf(after))) {
    const name = difference.path.slice('--'.length);
    const values = [difference.before, difference.after].filter((value) => value !== undefined);
    // A dump does not show that a flag was given its default, and it makes no difference.
    if (values.length === 1 && isSame(values[0], defaultOfFlag(name))) continue;
    add(difference, ({ hasAllFlags, givenFlags }) => hasAllFlags && !givenFlags.includes(name));
  }
  return comparison;
}

/**
 * Lists what is particular about a kubelet's settings, without its feature gates. If the snapshot is
 * complete, these are the settings that differ from their defaults. Otherwise they also include each
 * one that the input sets to its default, since the tool that starts the kubelet may have another.
 *
 * @example
 * ```ts
 * import { findChangedSettings, parseKubelets } from 'kubeparse/kubelet';
 *
 * const [kubelet] = parseKubelets('kubelet --max-pods=58 --port=10250').value ?? [];
 * for (const setting of kubelet ? findChangedSettings(kubelet) : []) {
 *   console.log(setting.path, setting.value, setting.default); // maxPods 58 110
 * }
 * ```
 * @category Compare kubelets
 */
export function findChangedSettings(kubelet: KubeletSnapshot): ChangedSetting[] {
  const { config, sources, complete, version = kubelet.assumedVersion ?? '' } = kubelet;
  const defaults = defaultConfig({ version, hasConfigFile: hasConfigFile(kubelet) }).value ?? {};
  const sourceOf = ({ path, field }: SettingDifference): SettingSource | undefined =>
    getOwn(sources, path) ?? getOwn(sources, field);
  const changed = diffSettings(defaults, config);
  const paths = new Set(changed.map(({ path }) => path));
  const restated = (complete ? [] : diffSettings({}, config))
    .filter((setting) => !paths.has(setting.path) && sourceOf(setting)?.kind !== 'log')
    .map((setting) => ({
      ...setting,
      ...(setting.after !== undefined && { before: setting.after }),
    }));

  return [...changed, ...restated]
    .sort((a, b) => (a.path < b.path ? -1 : 1))
    .flatMap((setting): ChangedSetting | [] => {
      const { path, field, before, after } = setting;
      const source = sourceOf(setting);
      const isUnknown = after === undefined && !provesAbsence(kubelet, setting);
      if (isUnknown || source?.kind === 'default' || field === 'featureGates') return [];
      return {
        path,
        ...(after !== undefined && { value: after }),
        ...(before !== undefined && isInTables(version) && { default: before }),
        ...(source && { source }),
      };
    });
}

/** Whether a setting that is not in `config` is known to be unset, and not just not shown. */
function provesAbsence(
  kubelet: KubeletSnapshot,
  { field, key, before, after }: SettingDifference,
): boolean {
  if (field === 'featureGates') return kubelet.hasAllGates;
  const value = before ?? after;
  // `/configz` omits a zero, and a field that its release lacks, so a number is not known to be unset.
  if (kubelet.complete)
    return kubelet.form !== 'configz' || key !== undefined || typeof value !== 'number';
  // A flag replaces a whole map or list, and a log shows one whole or not at all.
  const kind = getOwn(kubelet.sources, field)?.kind;
  return kind === 'flag' || kind === 'log';
}

type Values = ReadonlyMap<string, JsonValue>;

const flagsOf = ({ flags }: KubeletSnapshot): Values =>
  new Map(
    Object.entries<JsonValue>({ ...flags } as Record<string, JsonValue>).map(([name, value]) => [
      `--${name}`,
      value,
    ]),
  );

const gatesOf = ({ gates }: KubeletSnapshot): Values =>
  new Map(
    Object.entries(gates).map(([name, { enabled }]) => [keyPath('featureGates', name), enabled]),
  );

function diffValues(left: Values, right: Values): ConfigDifference[] {
  return [...new Set([...left.keys(), ...right.keys()])].sort().flatMap((path) => {
    const [before, after] = [left.get(path), right.get(path)];
    if (isSame(before, after)) return [];
    return { path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
  });
}

/** The values of flags are flat, and the order of a map's keys has no effect. */
function isSame(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  const textOf = (value: JsonValue | undefined): string =>
    JSON.stringify(isJsonObject(value) ? Object.entries(value).sort() : value);
  return textOf(a) === textOf(b);
}

function defaultOfFlag(name: string): JsonValue | undefined {
  const spec = specsOf(name).at(-1);
  return spec && readDumpedValue(spec, spec.dumped).value;
}
