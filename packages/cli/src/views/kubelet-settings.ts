import { escapeControls } from '@kubeparse/core';
import {
  type SettingSource,
  defaultConfig,
  describeFeatureGate,
  diffConfigs,
} from '@kubeparse/kubelet';
import { wrap } from '../output/layout.js';
import { flagsOf, provesAbsence } from '../commands/kubelet-diff.js';
import { ASSUMED_VERSION, type Kubelet, withoutKey } from '../input/kubelet-settings.js';
import { formatRows, formatValue, heading } from './kubelet-layout.js';
import { NOT_LOGGED, type StartupView, formatStartup } from './startup.js';
import { type View, joinSections } from './view.js';

export function formatKubelet(kubelet: Kubelet, view: StartupView): string {
  const sections = [settings(kubelet, view), otherFlags(kubelet, view), gates(kubelet, view)];
  if (kubelet.kind === 'log') return formatStartup(kubelet.data, sections, view);
  const { colors } = view;
  const { name, version, missingFiles = [] } = kubelet;
  const title = colors.bold(`Kubelet ${version ?? ASSUMED_VERSION}`);
  const assumed = version === undefined ? ' (assumed; see --kubernetes-version)' : '';
  const summary = `${title}${assumed}  ${colors.dim(`from ${escapeControls(name)}`)}`;
  const missing = missingFiles.map((file) =>
    colors.yellow(`Without ${escapeControls(file)}, which could not be read`),
  );
  return joinSections([[summary, ...missing], ...sections]);
}

function settings(kubelet: Kubelet, view: View): string[] {
  const { kind, data, version = ASSUMED_VERSION } = kubelet;
  const hasConfigFile =
    kind === 'log' ? data.flags.config !== '' : kind === 'config' || !!data.flags.config;
  const defaults = defaultConfig({ version, hasConfigFile }).value ?? {};
  const rows = diffConfigs(defaults, data.config).flatMap(({ path, before, after }) => {
    const source = sourceOf(kubelet, path);
    const isUnknown = after === undefined && !provesAbsence(kubelet, path);
    if (isUnknown || source?.kind === 'default' || path.startsWith('featureGates')) return [];
    const usual = before === undefined ? '' : `default ${formatValue(before)}`;
    return [[path, formatValue(after), noteOf(source, usual)]];
  });
  const title = heading('Settings that differ from the defaults', rows.length, view.colors);
  const caveat =
    kind === 'log' && !data.logged.config && hasConfigFile
      ? wrap(
          'These are the ones that the log proves; the config file may set more.',
          view.width - 2,
        )
      : [];
  return [title, ...formatRows(rows, view), ...caveat.map((line) => `  ${view.colors.dim(line)}`)];
}

/** A key that a map lacks has the source of the map. */
function sourceOf({ data: { sources } }: Kubelet, path: string): SettingSource | undefined {
  const key = [path, withoutKey(path)].find((other) => Object.hasOwn(sources, other));
  return key === undefined ? undefined : sources[key];
}

function noteOf(source: SettingSource | undefined, usual: string): string {
  const overridden = (source?.overrode ?? [])
    .filter((earlier) => earlier.source.kind !== 'default')
    .map((earlier) => `overrides ${formatValue(earlier.value)} from ${placeOf(earlier.source)}`);
  return [source && placeOf(source), ...overridden, usual].filter(Boolean).join('; ');
}

function placeOf({ kind, name = kind, line }: SettingSource): string {
  if (kind === 'flag') return `--${name}`;
  if (line === undefined) return name;
  return kind === 'log' ? `log line ${line}` : `${name}:${line}`;
}

function otherFlags(kubelet: Kubelet, view: View): string[] {
  const rows = [...flagsOf(kubelet)].map(([name, value]) => [`--${name}`, formatValue(value), '']);
  if (rows.length === 0) return [];
  return [
    heading('Flags with no config field', rows.length, view.colors),
    ...formatRows(rows, view),
  ];
}

function gates(kubelet: Kubelet, view: View): string[] {
  const { kind, data } = kubelet;
  if (kind === 'log' && !data.logged.featureGates) {
    return [`${view.colors.bold('Feature gates')}: ${NOT_LOGGED}`];
  }
  const version = kubelet.version ?? (kind === 'log' ? undefined : ASSUMED_VERSION);
  const explicit = kind === 'log' ? data.featureGates : (data.config.featureGates ?? {});
  const rows = Object.entries(explicit).map(([gate, enabled]) => {
    const source = sourceOf(kubelet, `featureGates[${gate}]`);
    const facts = version === undefined ? '' : describeGate(gate, version);
    return [gate, String(enabled), noteOf(source?.kind === 'log' ? undefined : source, facts)];
  });
  const title = heading('Feature gates set explicitly', rows.length, view.colors);
  return [title, ...formatRows(rows, view)];
}

function describeGate(gate: string, version: string): string {
  const facts = describeFeatureGate(gate, { version });
  if (facts.default === undefined) return `${facts.stage.replaceAll('-', ' ')} upstream`;
  return `${facts.stage === 'ga' ? 'GA' : facts.stage}, default ${String(facts.default)}`;
}
