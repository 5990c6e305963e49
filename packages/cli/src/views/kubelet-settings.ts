import { type JsonValue, escapeControls } from '@kubeparse/core';
import {
  type EffectiveGate,
  type KubeletSnapshot,
  type SettingSource,
  findChangedSettings,
} from '@kubeparse/kubelet';
import { formatList, formatRows, formatValue, heading } from './kubelet-layout.js';
import { type StartupView, formatStartup } from './startup.js';
import { type View, joinSections } from './view.js';

/** How {@link formatKubelet} lays a kubelet out. */
export interface KubeletView extends StartupView {
  /** Whether to list every gate that is known, and not only those that are set. */
  gates: boolean;
}

export function formatKubelet(kubelet: KubeletSnapshot, name: string, view: KubeletView): string {
  const { colors } = view;
  const { startup, version, assumedVersion = '', host, gaps } = kubelet;
  const sections = [
    formatList('Not known', gaps, colors.yellow, view),
    settings(kubelet, view),
    otherFlags(kubelet, view),
    gates(kubelet, view),
  ];
  if (startup) return formatStartup(startup, sections, view);
  const title = escapeControls(
    `Kubelet ${version ?? assumedVersion}${host === undefined ? '' : ` on ${host}`}`,
  );
  const assumed = version === undefined ? ' (assumed; see --kubernetes-version)' : '';
  const summary = `${colors.bold(title)}${assumed}  ${colors.dim(`from ${escapeControls(name)}`)}`;
  return joinSections([[summary], ...sections]);
}

function settings(kubelet: KubeletSnapshot, view: View): string[] {
  const rows = findChangedSettings(kubelet).map(({ path, value, default: usual, source }) => [
    path,
    formatValue(value),
    noteOf(source, usual === undefined ? '' : `default ${formatValue(usual)}`),
  ]);
  const title = kubelet.complete
    ? 'Settings that differ from the defaults'
    : 'Settings that the input shows';
  return [heading(title, rows.length, view.colors), ...formatRows(rows, view)];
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

function otherFlags({ flags }: KubeletSnapshot, view: View): string[] {
  const rows = Object.entries(flags).map(([name, value]) => [
    `--${name}`,
    formatValue(value as JsonValue),
    '',
  ]);
  if (rows.length === 0) return [];
  return [
    heading('Flags with no config field', rows.length, view.colors),
    ...formatRows(rows, view),
  ];
}

function gates(kubelet: KubeletSnapshot, view: KubeletView): string[] {
  const { sources, hasAllGates, form, version, assumedVersion = '' } = kubelet;
  // The stage that a gate has in an assumed release says nothing about a kubelet that really ran.
  const hasFacts = version !== undefined || form !== 'log';
  const rows = Object.entries(kubelet.gates)
    .filter(([, { setBy }]) => view.gates || setBy === 'explicit')
    .map(([name, gate]) => {
      const source = sources[`featureGates[${name}]`];
      const group = gate.setBy.startsWith('All') ? `from ${gate.setBy}` : '';
      const facts = [group, hasFacts ? describeGate(gate) : ''].filter(Boolean).join('; ');
      return [
        name,
        String(gate.enabled),
        noteOf(source?.kind === 'log' ? undefined : source, facts),
      ];
    });
  const all =
    version === undefined ? `Feature gates, if this is ${assumedVersion}` : 'Feature gates';
  const subject = view.gates ? all : 'Feature gates set explicitly';
  if (rows.length === 0 && !hasAllGates)
    return [`${view.colors.bold(subject)}: the input shows none`];
  const title = heading(
    hasAllGates ? subject : `${subject}, as far as shown`,
    rows.length,
    view.colors,
  );
  return [title, ...formatRows(rows, view)];
}

function describeGate(gate: EffectiveGate): string {
  if (gate.default === undefined) return `${gate.stage.replaceAll('-', ' ')} upstream`;
  return `${gate.stage === 'ga' ? 'GA' : gate.stage}, default ${String(gate.default)}`;
}
