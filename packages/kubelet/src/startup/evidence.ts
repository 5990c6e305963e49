// What the lines of a start prove about its configuration. Nothing here may import the gate tables.
import { type JsonValue, parseDuration, parseVersion } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import { meansSame } from '../config/diff.js';
import { type Ledger, emptyLedger, record, sourcesOf } from '../config/ledger.js';
import { type Settings, asConfig, isEmpty, unflatten } from '../config/settings.js';
import type { SettingSource } from '../config/types.js';
import { specOf, specsOf } from '../flags/table.js';
import type { FlagSpec } from '../flags/types.js';
import { readDumpedValue } from '../flags/values/read.js';
import { BINARY_MINORS } from '../generated/releases.js';
import type { KubeletStartup } from './startup.js';

/** A line that shows settings in effect. One that cannot be read has none. */
export interface Report {
  about: 'configuration' | 'node config' | 'cgroup driver';
  settings?: Settings;
}

/** The lines of a start that bear on its configuration. */
export interface Evidence {
  version?: string | undefined;
  readonly flags: ReadonlyMap<string, { value: string; line: number }>;
  gates?: { value: Record<string, boolean>; line: number };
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
  const minor = minorOf(evidence);
  const isVerified = minor !== undefined && BINARY_MINORS.includes(minor);
  const showsDropIns = filesOf(evidence) === 'drop-ins';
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
  let ledger = fromDump(evidence, new Set(givenFlags));
  if (gates && !whole) ledger = withGates(ledger, gates, evidence);
  for (const about of ['configuration', 'cgroup driver', 'node config'] as const) {
    const { settings = [], line = 0 } = reports.get(about) ?? {};
    const { settings: known } = ledger;
    const news = [...settings].filter(([path, value]) => {
      const before = known.get(path);
      // The node config is the kubelet's digest of its settings, and loses some of what they say.
      const mayReplace = about !== 'node config' || path === 'cgroupDriver';
      return before === undefined || (mayReplace && !meansSame(path, before, value));
    });
    const paths = new Set(news.map(([path]) => path));
    ledger = record(ledger, new Map([...known, ...news]), (path) =>
      paths.has(path) ? { source: { kind: 'log', line } } : undefined,
    );
  }
  return { config: asConfig(unflatten(ledger.settings)), sources: sourcesOf(ledger) };
}

/** With a config file only given flags count. Without one, the dump is the configuration. */
function fromDump(evidence: Evidence, given: ReadonlySet<string>): Ledger {
  const minor = minorOf(evidence);
  const files = filesOf(evidence);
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
    const kind = files === 'drop-ins' ? 'log' : 'default';
    sources.set(spec.field, isGiven ? { kind: 'flag', name, line } : { kind, line });
  }
  return record(emptyLedger(), settings, (path) => {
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
  ledger: Ledger,
  { value: gates, line }: NonNullable<Evidence['gates']>,
  { flags }: Evidence,
): Ledger {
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
  if (named.length === 0 || ledger.settings.has('featureGates')) return ledger;
  const settings = new Map(ledger.settings).set('featureGates', Object.fromEntries(named));
  return record(ledger, settings, (path, key) => {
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
function filesOf({ flags }: Evidence): 'none' | 'drop-ins' | 'any' {
  if (flags.get('config')?.value !== '' || flags.get('dynamic-config-dir')?.value) return 'any';
  return flags.get('config-dir')?.value ? 'drop-ins' : 'none';
}

/** The flag in the logged release or, if there is none, provided that all releases agree on its field. */
function certainSpec(name: string, minor: number | undefined): FlagSpec | undefined {
  if (minor !== undefined) return specOf(name, minor);
  const specs = specsOf(name);
  return specs.every(({ field }) => field === specs[0]?.field) ? specs[0] : undefined;
}

const minorOf = ({ version }: Evidence): number | undefined =>
  parseVersion(version ?? '').value?.minor;
