// What the lines of a start prove about its configuration. Nothing here may import the gate tables.
import { type JsonValue, parseDuration, parseVersion } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import { meansSame } from '../config/diff.js';
import { type History, emptyHistory, addLayer, sourcesOf } from '../config/history.js';
import { type Settings, asConfig, isEmpty, unflatten } from '../config/settings.js';
import type { SettingSource } from '../config/types.js';
import { specOf, specsOf } from '../flags/table.js';
import type { FlagSpec } from '../flags/types.js';
import { readDumpedValue } from '../flags/values/read.js';
import { BINARY_MINORS, OLDEST_MINOR } from '../generated/releases.js';
import type { KubeletStartup, NodeFacts } from './startup.js';

/** A line that shows settings in effect. One that cannot be read has none. */
export interface Report {
  about: 'configuration' | 'node config' | 'cgroup driver';
  settings?: Settings;
  node?: NodeFacts;
}

/** The lines of a start that bear on its configuration. */
export interface Evidence {
  version?: string | undefined;
  readonly flags: ReadonlyMap<string, { value: string; line: number }>;
  gates?: { value: Record<string, boolean>; line: number } | undefined;
  readonly reports: ReadonlyMap<Report['about'], Report & { line: number }>;
}

/** Patch releases and vendors change this default, so only its notice shows that it was given. */
const UNSTABLE_DEFAULT = 'pod-infra-container-image';
/** Flags that had an older name with `experimental-`. Both names dump the value that either was given. */
const ALIASED = /^(?:experimental-)?(bootstrap-kubeconfig|kernel-memcg-notification)$/;
/** Up to this release `logging.flushFrequency` is a number. */
const LAST_WITH_NANOSECONDS = 27;

/** The flags with a notice, and then those whose dumped value is not their default. */
export function proveFlags(evidence: Evidence, noticed: readonly string[]): string[] {
  // The defaults of an older release are not known, so none of its values is known to be unusual.
  if (isBeforeTables(evidence)) return [...noticed];
  const minor = minorOf(evidence);
  const isVerified = minor !== undefined && BINARY_MINORS.includes(minor);
  const showsDropIns = filesOf((name) => evidence.flags.get(name)?.value) === 'drop-ins';
  const given = new Set(noticed);
  for (const [name, { value }] of evidence.flags) {
    // The old name always prints a notice, so without one it was the new name that was given.
    const newName = ALIASED.exec(name)?.[1];
    if (newName && (name !== newName || noticed.includes(`experimental-${name}`))) continue;
    const own = isVerified ? specOf(name, minor) : undefined;
    const specs = own ? [own] : specsOf(name);
    const mayBeDefault = specs.some(
      ({ dumped, field }) => dumped === value || (showsDropIns && field !== undefined),
    );
    if (specs.length > 0 && !mayBeDefault && name !== UNSTABLE_DEFAULT) given.add(name);
  }
  return [...given];
}

/** Lays the evidence in the order of the start. A line that only confirms a value adds nothing. */
export function proveConfig(
  evidence: Evidence,
  givenFlags: readonly string[],
): Pick<KubeletStartup, 'config' | 'sources'> {
  const { gates, reports } = evidence;
  const whole = reports.get('configuration');
  let history = fromDump(evidence, new Set(givenFlags));
  if (gates && !whole) history = withGates(history, gates, evidence);
  for (const about of ['configuration', 'cgroup driver', 'node config'] as const) {
    const { settings = [], line = 0 } = reports.get(about) ?? {};
    const { settings: known } = history;
    const news = [...settings].filter(([path, value]) => {
      const before = known.get(path);
      // The node config is the kubelet's digest of its settings, and loses some of what they say.
      const mayReplace = about !== 'node config' || path === 'cgroupDriver';
      return before === undefined || (mayReplace && !meansSame(path, before, value));
    });
    const paths = new Set(news.map(([path]) => path));
    history = addLayer(history, new Map([...known, ...news]), (path) =>
      paths.has(path) ? { source: { kind: 'log', line } } : undefined,
    );
  }
  return { config: asConfig(unflatten(history.settings)), sources: sourcesOf(history) };
}

/** With a config file only given flags count. Without one, the dump is the configuration. */
function fromDump(evidence: Evidence, given: ReadonlySet<string>): History {
  const isOld = isBeforeTables(evidence);
  const minor = isOld ? OLDEST_MINOR : minorOf(evidence);
  const files = filesOf((name) => evidence.flags.get(name)?.value);
  const settings: Settings = new Map();
  const sources = new Map<string, SettingSource>();
  for (const [name, { value: text, line }] of evidence.flags) {
    const spec = certainSpec(name, minor);
    const isGiven = given.has(name);
    if (spec?.field === undefined || (files === 'any' && !(isGiven && replacesFile(spec))))
      continue;
    const value = valueOf(spec, text, minor);
    if (value === undefined || (!isGiven && (isEmpty(value) || sources.has(spec.field)))) continue;
    settings.set(spec.field, value);
    const kind = isOld || files === 'drop-ins' ? 'log' : 'default';
    sources.set(spec.field, isGiven ? { kind: 'flag', name, line } : { kind, line });
  }
  return addLayer(emptyHistory(), settings, (path) => {
    const source = sources.get(path);
    return source && { source };
  });
}

function valueOf(spec: FlagSpec, text: string, minor: number | undefined): JsonValue | undefined {
  // The dump of these cannot tell two options from one with a comma in its value.
  if (spec.type === 'pair' && text.includes(',')) return undefined;
  // The kubelet fills in or ignores these when they are empty.
  if (text === '' && /^tls-(?:cert|private-key)-file$|^reserved-memory$/.test(spec.name))
    return undefined;
  if (text === 'false' && spec.field?.startsWith('logging.')) return undefined;
  if (spec.field === 'logging.flushFrequency' && (minor ?? Infinity) <= LAST_WITH_NANOSECONDS) {
    return parseDuration(text).value;
  }
  return readDumpedValue(spec, text).value;
}

/** The gate map has what `AllAlpha` and `AllBeta` did mixed in with what was set by name. */
function withGates(
  history: History,
  { value: gates, line }: NonNullable<Evidence['gates']>,
  { flags }: Evidence,
): History {
  const spec = certainSpec('feature-gates', undefined);
  const flag = flags.get('feature-gates');
  const dumped = spec && flag && readDumpedValue(spec, flag.value).value;
  const inDump = (name: string): boolean =>
    isJsonObject(dumped) && getOwn(dumped, name) !== undefined;
  const named = Object.entries(gates).filter(
    ([name, enabled]) =>
      /^All(?:Alpha|Beta)$/.test(name) ||
      inDump(name) ||
      (enabled !== gates.AllAlpha && enabled !== gates.AllBeta),
  );
  if (named.length === 0 || history.settings.has('featureGates')) return history;
  const settings = new Map(history.settings).set('featureGates', Object.fromEntries(named));
  return addLayer(history, settings, (path, key) => {
    if (path !== 'featureGates') return undefined;
    const isFlag = flag && key !== undefined && inDump(key);
    return {
      source: isFlag
        ? { kind: 'flag', name: 'feature-gates', line: flag.line }
        : { kind: 'log', line },
    };
  });
}

/** Gates and vmodule add to what a file has, so their flags show only a part. */
const replacesFile = ({ type }: FlagSpec): boolean => type !== 'gates' && type !== 'vmodule';

/** Which files may have had a say. Drop-ins alone are merged into the very object that is dumped. */
export function filesOf(dumped: (flag: string) => string | undefined): 'none' | 'drop-ins' | 'any' {
  if (dumped('config') !== '' || dumped('dynamic-config-dir')) return 'any';
  return dumped('config-dir') ? 'drop-ins' : 'none';
}

/** The flag in the logged release or, if there is none, provided that all releases agree on its field. */
function certainSpec(name: string, minor: number | undefined): FlagSpec | undefined {
  if (minor !== undefined) return specOf(name, minor);
  const specs = specsOf(name);
  return specs.every(({ field }) => field === specs[0]?.field) ? specs[0] : undefined;
}

/** Whether a dump lacks its start or its end. Every kubelet's runs from `--address` to `--volume-...`. */
export function isPartialDump(names: readonly string[]): boolean {
  const reachesBothEnds = names.includes('address') && names.some((name) => name >= 'volume');
  return names.length > 0 && !reachesBothEnds;
}

/** A kubelet that was built without version information calls itself `v0.0.0`. */
function minorOf({ version = '' }: Evidence): number | undefined {
  const { value } = parseVersion(version);
  return value?.major === 1 ? value.minor : undefined;
}

const isBeforeTables = (evidence: Evidence): boolean =>
  (minorOf(evidence) ?? Infinity) < OLDEST_MINOR;
