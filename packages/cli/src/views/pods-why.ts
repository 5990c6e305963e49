import { escapeControls } from '@kubeparse/core';
import { type KlogRecord, parseLog } from '@kubeparse/klog';
import type { ContainerExit, PodProblem, PodRow, PodTable } from '@kubeparse/pod';
import { wrap } from '../output/layout.js';
import { countPods, tableNotes } from './pods.js';
import type { View } from './view.js';

/** How many lines to show from the end of a termination message that is not klog. */
const MAX_LINES = 3;
/** In Go's report of a crash, the cause comes first and is followed by a long stack. */
const GO_CRASH = /^(?:panic|fatal error): .*/m;

/** For each unhealthy Pod a block of text, and then one that counts the others. */
export function* formatReasons(table: PodTable, view: View): Generator<string> {
  const { pods } = table;
  const unhealthy = pods.filter(({ problems = [] }) => problems.length > 0);
  for (const pod of unhealthy) yield `${podLines(pod, view).join('\n')}\n\n`;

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
): string[] {
  const title = escapeControls(namespace ? `${namespace}/${name}` : name);
  const count = restarts > 0 ? `, ${restarts} ${restarts === 1 ? 'restart' : 'restarts'}` : '';
  return [
    `${view.colors.bold(title)}  ${escapeControls(status)}${count}`,
    ...problems.flatMap((problem) => problemLines(problem, view.width)),
  ];
}

function problemLines({ container, reason, message, exit }: PodProblem, width: number): string[] {
  const indented = (text: string, indent: number): string[] =>
    wrap(text, Math.max(width - indent, 1)).map((line) => ' '.repeat(indent) + line);
  const hasEnded = exit?.reason === reason;
  const heading = [container, hasEnded ? exitText(exit) : reason, message?.trim()];
  return [
    ...indented(heading.filter(Boolean).join(': '), 2),
    ...(exit && !hasEnded ? indented(`last exit: ${exitText(exit)}`, 4) : []),
    ...lastWords(exit?.message ?? '').flatMap((line) => indented(line, 4)),
  ];
}

function exitText({ reason, exitCode }: ContainerExit): string {
  return `${reason} (exit code ${exitCode})`;
}

/** What a termination message gives as the cause: its last fatal or error record, or else its end. */
function lastWords(message: string): string[] {
  const entries = parseLog(message);
  const records = entries.filter((entry) => entry.kind === 'klog');
  const fatal = records.findLast(({ severity }) => severity === 'fatal');
  if (fatal) return [recordText(fatal)];
  const crash = GO_CRASH.exec(message);
  if (crash) return [crash[0]];
  const lines = message.split(/\r?\n/).filter((line) => line.trim() !== '');
  const error = records.findLast(({ severity }) => severity === 'error');
  const last = records.at(-1);
  if (!last) return lines.slice(-MAX_LINES);
  // An error may be followed by records of the shutdown, or by a plain line that has the real cause.
  const ending =
    lines.length > 1 && !/^[IWEF]\d{4} |^\{/.test(lines.at(-1) ?? '') ? lines.slice(-1) : [];
  return [...new Set([recordText(error ?? last), ...ending])];
}

function recordText({ message, fields: { err } }: KlogRecord): string {
  const [first = ''] = message.trim().split('\n');
  return typeof err === 'string' ? `${first}: ${err}` : first;
}
