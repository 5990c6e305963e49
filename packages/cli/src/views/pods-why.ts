import { escapeControls } from '@kubeparse/core';
import { parseLog } from '@kubeparse/klog';
import type { ContainerExit, PodProblem, PodRow, PodTable } from '@kubeparse/pod';
import { findLastWords } from '@kubeparse/report';
import { wrap } from '../output/layout.js';
import { countPods, tableNotes } from './pods.js';
import type { View } from './view.js';

/** For each unhealthy Pod a block of text, and then one that counts the others. */
export function* formatReasons(
  table: PodTable,
  view: View,
  showSecrets?: boolean,
): Generator<string> {
  const { pods } = table;
  const unhealthy = pods.filter(({ problems = [] }) => problems.length > 0);
  for (const pod of unhealthy) yield `${podLines(pod, view, showSecrets).join('\n')}\n\n`;

  const unknown = pods.filter(({ problems }) => !problems).length;
  const restarted = pods.filter(({ problems, restarts }) => problems?.length === 0 && restarts > 0);
  const lines = [
    unknown < pods.length &&
      `Unhealthy: ${unhealthy.length} of ${countPods(pods.length - unknown)}.`,
    restarted.length > 0 && `Healthy now, but restarted before: ${countPods(restarted.length)}.`,
    unknown > 0 && `Not judged, because the input has no status for them: ${countPods(unknown)}.`,
  ].filter((line) => line !== false);
  yield `${[...lines, ...tableNotes(table)].join('\n')}\n`;
}

function podLines(
  { namespace, name = '-', status, restarts, problems = [] }: PodRow,
  view: View,
  showSecrets: boolean | undefined,
): string[] {
  const title = escapeControls(namespace ? `${namespace}/${name}` : name);
  const count = restarts > 0 ? `, ${restarts} ${restarts === 1 ? 'restart' : 'restarts'}` : '';
  return [
    `${view.colors.bold(title)}  ${escapeControls(status)}${count}`,
    ...problems.flatMap((problem) => problemLines(problem, view.width, showSecrets)),
  ];
}

function problemLines(
  { container, reason, message, cause, exit }: PodProblem,
  width: number,
  showSecrets: boolean | undefined,
): string[] {
  const indented = (text: string, indent: number): string[] =>
    wrap(text, Math.max(width - indent, 1)).map((line) => ' '.repeat(indent) + line);
  const lastWords = findLastWords(parseLog(exit?.message ?? ''), { showSecrets })?.lines ?? [];
  const hasEnded = exit?.reason === reason;
  const heading = [container, hasEnded ? exitText(exit) : reason, message?.trim()];
  return [
    ...indented(heading.filter(Boolean).join(': '), 2),
    ...(cause ? indented(`event: ${cause}`, 4) : []),
    ...(exit && !hasEnded ? indented(`last exit: ${exitText(exit)}`, 4) : []),
    ...lastWords.flatMap((line) => indented(line, 4)),
  ];
}

function exitText({ reason, exitCode }: ContainerExit): string {
  return `${reason} (exit code ${exitCode})`;
}
