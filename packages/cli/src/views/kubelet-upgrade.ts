import { type Diagnostic, type Result, escapeControls } from '@kubeparse/core';
import type { UpgradeChanges } from '@kubeparse/kubelet';
import { wrap } from '../output/layout.js';
import { formatList, formatRows, formatValue, heading } from './kubelet-layout.js';
import { type View, joinSections } from './view.js';

const BEYOND_TABLES = 'upgrade/unknown-version';
const UNCHECKED: readonly string[] = ['version/unverified', 'upgrade/incomplete'];

export function formatUpgrade(
  {
    input,
    component,
    ok,
    value,
    diagnostics,
  }: Result<UpgradeChanges> & { input: string; component: string },
  view: View,
): string {
  const { colors } = view;
  const isKubelet = component === 'kubelet';
  const subject = isKubelet ? 'Upgrade' : `Upgrade of the ${component}`;
  const title = value ? `${subject} from ${value.from} to ${value.to}` : subject;
  const messagesOf = (test: (found: Diagnostic) => boolean): string[] =>
    diagnostics.filter(test).map(({ message }) => message);
  const isBlocker = ({ severity, code }: Diagnostic): boolean =>
    severity === 'error' && code !== BEYOND_TABLES;
  const blockers = messagesOf(isBlocker);
  const beyond = messagesOf(({ code }) => code === BEYOND_TABLES);
  const unchecked = messagesOf(({ code }) => UNCHECKED.includes(code));
  const warnings = messagesOf(
    ({ severity, code }) => severity === 'warning' && !UNCHECKED.includes(code),
  );
  return joinSections([
    [`${colors.bold(escapeControls(title))}  ${colors.dim(escapeControls(input))}`],
    formatList('No verdict', beyond, colors.red, view),
    formatList(`Stops the ${component}`, blockers, colors.red, view),
    ok ? [colors.green(`Nothing that was checked stops the ${component}.`)] : [],
    formatList('Warnings', warnings, colors.yellow, view),
    ...(value ? changes(value, isKubelet, view) : []),
    formatList('Not certain', unchecked, colors.dim, view),
  ]);
}

function changes(
  { settings, gates }: UpgradeChanges,
  hasSettings: boolean,
  view: View,
): string[][] {
  const { colors, width } = view;
  const rows = settings.map(({ path, before, after }) => [
    path,
    formatValue(after),
    before === undefined ? 'new' : `was ${formatValue(before)}`,
  ]);
  const groups = [
    ['Turned on', gates.filter(({ before }) => before === false)],
    ['Turned off', gates.filter(({ before }) => before === true)],
    ['New, and on', gates.filter(({ before }) => before === undefined)],
  ] as const;
  const gateLines = groups.flatMap(([title, changes]) => {
    if (changes.length === 0) return [];
    const list = wrap(changes.map(({ gate }) => gate).join(', '), width - 6);
    return [`  ${title} (${changes.length})`, ...list.map((line) => `      ${line}`)];
  });
  return [
    hasSettings
      ? [heading('Settings whose default changes', rows.length, colors), ...formatRows(rows, view)]
      : [],
    [heading('Gates whose default changes', gates.length, colors), ...gateLines],
  ];
}
