// The snapshot of a kubelet that reported its own flags: in a log, or at `/flagz`.
import type { JsonValue } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import { configRelease, defaultSettings } from '../config/defaults.js';
import { addLayer, emptyHistory, sourcesOf } from '../config/history.js';
import { asConfig, flatten, unflatten } from '../config/settings.js';
import { parseFlagDump } from '../flags/parse.js';
import { specOf, specsIn, specsOf } from '../flags/table.js';
import { type FlagzDescription, originAt, originOf } from '../forms/form.js';
import { type Gap, gapOf, listGaps } from '../gaps.js';
import type { EffectiveGate } from '../gates/gate.js';
import { describeFeatureGate } from '../gates/table.js';
import type { KubeletFlags } from '../generated/kubelet-flags.js';
import { filesOf, isPartialDump, proveConfig, proveFlags } from '../startup/evidence.js';
import type { KubeletStartup } from '../startup/startup.js';
import { knownGates } from './gates.js';
import { nodeFacts } from './node.js';
import type { SnapshotOptions } from './options.js';
import type { KubeletSnapshot, SnapshotBase } from './snapshot.js';
import { inferVersion, isInTables, outsideTablesGap, reportedVersion } from './version.js';

type Dump = Pick<
  KubeletStartup,
  'flags' | 'givenFlags' | 'config' | 'sources' | 'logged' | 'featureGates' | 'node'
>;

export function snapshotOfStartup(
  startup: KubeletStartup,
  options: SnapshotOptions,
): KubeletSnapshot {
  const { host, time, inputLine: line, source: file = options.file } = startup;
  const version = reportedVersion(startup.version) ?? options.version;
  const gaps = startup.diagnostics.map(({ message }) => gapOf('partial-input', message));
  return {
    form: 'log',
    ...originAt({ file, line }),
    ...(host !== undefined && { host }),
    ...(time && { time }),
    ...readDump(startup, { ...options, version }, gaps),
    startup,
    diagnostics: startup.diagnostics.map((found) => ({ ...originAt({ file }), ...found })),
  };
}

export function snapshotOfFlagz(
  kubelet: FlagzDescription,
  options: SnapshotOptions,
): KubeletSnapshot {
  const evidence = { version: options.version, flags: kubelet.flags, reports: new Map() };
  const givenFlags = proveFlags(evidence, []);
  const dump: Dump = {
    flags: Object.fromEntries(Array.from(kubelet.flags, ([name, { value }]) => [name, value])),
    givenFlags,
    ...proveConfig(evidence, givenFlags),
    logged: { flags: true, featureGates: false, config: false },
    featureGates: {},
  };
  const isPartial = kubelet.flags.size === 0 || isPartialDump([...kubelet.flags.keys()]);
  const gaps = isPartial
    ? [gapOf('partial-input', 'the input holds only a part of what `/flagz` gives')]
    : [];
  return { ...originOf(kubelet), ...readDump(dump, options, gaps), diagnostics: [] };
}

function readDump(
  dump: Dump,
  { version: stated, files, resolveGates }: SnapshotOptions,
  damage: readonly Gap[],
): Omit<SnapshotBase, 'diagnostics'> {
  const { logged, givenFlags } = dump;
  const names = Object.keys(dump.flags);
  const hasAllFlags = names.length > 0 && !isPartialDump(names);
  const version = stated ?? inferFromDump(names, hasAllFlags);
  const isKnownRelease = isInTables(version);
  const hasFiles = filesOf((name) => getOwn(dump.flags, name)) !== 'none';
  const flags = typedFlags(dump, version);

  const flagGates = parseFlagDump({ 'feature-gates': dump.flags['feature-gates'] ?? '' }).value;
  const explicit = {
    ...flagGates?.['feature-gates'],
    ...withoutExpansions(dump.featureGates, version),
    ...dump.config.featureGates,
  };
  const effective = resolveGates(explicit, { version }).value ?? {};
  const isWhole = hasAllFlags && !hasFiles;
  const showsGates = logged.featureGates || logged.config || isWhole;

  const gaps = listGaps([
    !logged.flags &&
      gapOf(
        'not-shown',
        'the log has no FLAG dump (it needs -v=1), so it shows only the flags that have a deprecation notice',
      ),
    !showsGates &&
      (logged.flags
        ? gapOf('unread-file', 'the feature gates of the config file are not shown')
        : gapOf(
            'not-shown',
            'the log has no map of feature gates (it needs -v=1), so it shows only the gates that have a warning',
          )),
    hasFiles &&
      !logged.config &&
      gapOf(
        'unread-file',
        'the config file may set more than is shown (a log shows it at -v=5, and so does `/configz`)',
      ),
    !isKnownRelease && outsideTablesGap(version),
    ...damage,
  ]);
  const needsDefaults = gaps.complete && !logged.config;
  return {
    ...(stated === undefined ? { assumedVersion: version } : { version }),
    ...(needsDefaults
      ? withDefaults(dump, version, effective)
      : { config: dump.config, sources: dump.sources }),
    flags,
    givenFlags,
    ...knownGates(effective, showsGates, stated),
    ...gaps,
    hasAllFlags,
    missingFiles: [],
    node: nodeFacts(dump.node, names, files),
  };
}

/** The release that has the dumped flags and, if the dump is whole, no others. */
function inferFromDump(names: readonly string[], isWhole: boolean): string {
  const dumped = new Set(names);
  const upstream = names.filter((name) => specsOf(name).length > 0);
  return inferVersion((version) => {
    const minor = configRelease(version).value ?? 0;
    const extra = upstream.filter((name) => !specOf(name, minor));
    const lacking = isWhole ? specsIn(minor).filter(({ name }) => !dumped.has(name)) : [];
    return { diagnostics: [], mismatches: extra.length + lacking.length };
  }).version;
}

/** The given flags that have no field. A vendor's flag has no type, and stays a string. */
function typedFlags({ flags, givenFlags }: Dump, version: string): KubeletFlags {
  const minor = configRelease(version).value ?? 0;
  const dumped = givenFlags.flatMap((name) => {
    const value = getOwn(flags, name);
    const spec = specOf(name, minor) ?? specsOf(name).at(-1);
    return value === undefined || spec?.field !== undefined ? [] : [[name, value] as const];
  });
  const strings: Record<string, JsonValue> = Object.fromEntries(dumped);
  return { ...strings, ...parseFlagDump(Object.fromEntries(dumped), { version }).value };
}

/** Without a config file, each setting that has no flag is at its default. */
function withDefaults(
  { config, sources }: Dump,
  version: string,
  gates: Record<string, EffectiveGate>,
): Pick<KubeletSnapshot, 'config' | 'sources'> {
  const minor = configRelease(version).value ?? 0;
  const defaults = defaultSettings(minor, false, (name) => getOwn(gates, name)?.enabled);
  const proved = flatten(config);
  const open = new Map([...defaults].filter(([path]) => !proved.has(path)));
  return {
    config: asConfig(unflatten(new Map([...open, ...proved]))),
    sources: { ...sourcesOf(addLayer(emptyHistory(), open)), ...sources },
  };
}

/** The logged map lists each gate that AllAlpha or AllBeta reached as if it had been named. */
export function withoutExpansions(
  logged: Readonly<Record<string, boolean>>,
  version: string,
): Record<string, boolean> {
  const named = Object.entries(logged).filter(([name, enabled]) => {
    const { stage } = describeFeatureGate(name, { version });
    const group = stage === 'alpha' ? 'AllAlpha' : stage === 'beta' ? 'AllBeta' : name;
    return group === name || logged[group] !== enabled;
  });
  return Object.fromEntries(named);
}
