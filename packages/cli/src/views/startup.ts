import { escapeControls } from '@kubeparse/core';
import type { GateWarning, KubeletStartup } from '@kubeparse/kubelet';
import { wrap } from '../output/layout.js';
import { formatTime } from '../output/text.js';
import { heading } from './kubelet-layout.js';
import { type View, joinSections } from './view.js';

/** How {@link formatStartup} lays a start out. */
export interface StartupView extends View {
  /** Whether to list the FLAG dump, which has over a hundred lines. */
  flags: boolean;
}

const NOT_LOGGED = 'not in the log (the kubelet prints them from -v=1)';
const WARNING_TITLES: readonly (readonly [GateWarning['kind'], string])[] = [
  ['locked', 'Locked to the other value'],
  ['deprecated', 'Deprecated, will be removed'],
  ['ga', 'Generally available, will be removed'],
  ['unrecognized', 'Not known to this kubelet'],
];

/** The sections about a start, with `settings` after the first. */
export function formatStartup(
  startup: KubeletStartup,
  settings: readonly string[][],
  view: StartupView,
): string {
  const rest = [gateWarnings, deprecatedFlags, flagDump];
  return joinSections([
    summary(startup, view),
    ...settings,
    ...rest.map((section) => section(startup, view)),
  ]);
}

function summary(startup: KubeletStartup, { colors, width }: StartupView): string[] {
  const { version = '(version not logged)', host, pid, time, source, inputLine, error } = startup;
  const title = escapeControls(`Kubelet ${version}${host === undefined ? '' : ` on ${host}`}`);
  const place = `line ${inputLine}${source === undefined ? '' : ` of ${escapeControls(source)}`}`;
  const details = [time && formatTime(time), pid !== undefined && `pid ${pid}`, place];
  const failure = error === undefined ? [] : wrap(`Did not start: ${error}`, width);
  return [
    `${colors.bold(title)}  ${colors.dim(details.filter(Boolean).join(', '))}`,
    ...failure.map((line) => colors.red(line)),
  ];
}

function deprecatedFlags({ deprecatedFlags }: KubeletStartup, view: StartupView): string[] {
  const { colors, width } = view;
  // Most flags get the same long advice, which is worth reading once.
  const byAdvice = new Map<string, string[]>();
  for (const { name, advice } of deprecatedFlags) {
    const names = byAdvice.get(advice) ?? [];
    byAdvice.set(advice, names);
    names.push(`  ${colors.yellow(`--${escapeControls(name)}`)}`);
  }
  const lines = [...byAdvice].flatMap(([advice, names]) => [
    ...names,
    ...wrap(advice, width - 6).map((line) => `      ${colors.dim(line)}`),
  ]);
  return lines.length > 0
    ? [heading('Deprecated flags', deprecatedFlags.length, colors), ...lines]
    : [];
}

function gateWarnings({ gateWarnings }: KubeletStartup, { colors, width }: StartupView): string[] {
  const lines = WARNING_TITLES.flatMap(([kind, title]) => {
    const gates = gateWarnings.filter((warning) => warning.kind === kind).map(({ gate }) => gate);
    if (gates.length === 0) return [];
    const list = wrap(gates.sort().join(', '), width - 6).map((line) => `      ${line}`);
    return [`  ${colors.yellow(title)} (${gates.length})`, ...list];
  });
  return lines.length > 0 ? [heading('Gate warnings', gateWarnings.length, colors), ...lines] : [];
}

function flagDump({ flags, logged }: KubeletStartup, view: StartupView): string[] {
  const { colors } = view;
  if (!logged.flags) return [`${colors.bold('Flags')}: ${NOT_LOGGED}`];
  const dump = Object.entries(flags);
  const title = heading('Flags in the dump', dump.length, colors);
  if (!view.flags) return [`${title}: add --flags to list them`];
  return [
    `${title}: defaults included, the config file left out`,
    ...dump.map(([name, value]) => `  ${escapeControls(`--${name}=${JSON.stringify(value)}`)}`),
  ];
}
