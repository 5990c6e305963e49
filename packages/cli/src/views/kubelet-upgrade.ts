import { type Diagnostic, type Result, escapeControls } from '@kubeparse/core';
import type { UpgradeChanges } from '@kubeparse/kubelet';
import { wrap } from '../output/layout.js';
import { formatRows, formatValue, heading } from './kubelet-layout.js';
import { type View, joinSections } from './view.js';

const UNCHECKED: readonly string[] = ['version/unverified', 'upgrade/incomplete'];

export function formatUpgrade(
  { input, value, diagnostics }: Result<UpgradeChanges> & { input: string },
  view: View,
): string {
  const { colors } = view;
  const title = value ? `Upgrade from ${value.from} to ${value.to}` : 'Upgrade';
  const blockers = diagnostics.filter(({ severity }) => severity === 'error');
  const unchecked = diagnostics.filter(({ code }) => UNCHECKED.includes(code));
  const warnings = diagnostics.filter(
    ({ severity, code }) => severity === 'warning' && !UNCHECKED.includes(code),
  );
  return joinSections([
    [`${colors.bold(escapeControls(title))}  ${colors.dim(escapeControls(input))}`],
    blockers.length > 0
      ? messages('Stops the kubelet', blockers, colors.red, view)
      : [colors.green('Nothing that was checked stops the kubelet.')],
    messages('Warnings', warnings, colors.yellow, view),
    ...(value ? changes(value, view) : []),
    messages('Not certain', unchecked, colors.dim, view),
  ]);
}

function messages(
  title: string,
  diagnostics: readonly Diagnostic[],
  paint: (text: string) => string,
  { colors, width }: View,
): string[] {
  const lines = diagnostics.flatMap(({ message }) =>
    wrap(message, width - 4).map((line, index) => `${index === 0 ? '  - ' : '    '}${paint(line)}`),
  );
  return lines.length > 0 ? [heading(title, diagnostics.length, colors), ...lines] : [];
}

function changes({ settings, gates }: UpgradeChanges, view: View): string[][] {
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
  const gateLines = groups.flatMap(([title, members]) => {
    if (members.length === 0) return [];
    const list = wrap(members.map(({ gate }) => gate).join(', '), width - 6);
    return [`  ${title} (${members.length})`, ...list.map((line) => `      ${line}`)];
  });
  return [
    [heading('Settings whose default changes', rows.length, colors), ...formatRows(rows, view)],
    [heading('Gates whose default changes', gates.length, colors), ...gateLines],
  ];
}
