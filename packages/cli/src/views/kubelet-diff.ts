import { escapeControls } from '@kubeparse/core';
import type { KubeletComparison } from '@kubeparse/kubelet';
import { formatValue, heading } from './kubelet-layout.js';
import { type View, joinSections } from './view.js';

export function formatDifferences(
  beforeName: string,
  afterName: string,
  { differences, notCompared }: KubeletComparison,
  { colors }: View,
): string {
  const pair = (before: string, after: string, indent = ''): string[] => [
    indent + colors.red(`- ${escapeControls(before)}`),
    indent + colors.green(`+ ${escapeControls(after)}`),
  ];
  const lines = differences.flatMap(({ path, before, after }) => [
    `  ${escapeControls(path)}`,
    ...pair(formatValue(before), formatValue(after), '    '),
  ]);
  return joinSections([
    pair(beforeName, afterName),
    [heading('Differences', differences.length, colors), ...lines],
    notCompared.length > 0
      ? [`${heading('Not compared', notCompared.length, colors)}: one input does not show them`]
      : [],
  ]);
}
