import type { Collector } from '@kubeparse/core';
import type { LogEntry } from '@kubeparse/klog';
import { createPodHistoryCollector, createReportCollector } from '@kubeparse/report';
import { type Command, InvalidArgumentError } from 'commander';
import type { Context } from '../context.js';
import { type Input, inputsOf } from '../input/inputs.js';
import { readMergedLogs } from '../input/merged-logs.js';
import { readPods } from '../input/pods.js';
import { writeJsonArray, writeJsonValue } from '../output/json.js';
import { formatReport } from '../views/report.js';
import { formatTimeline } from '../views/timeline.js';
import { type ReadingOptions, readingOptions, toLogOptions } from './log-options.js';
import { type TimeBound, timeArgument } from './time-arguments.js';

interface ReportOptions extends ReadingOptions {
  limit?: number;
  since?: TimeBound;
  until?: TimeBound;
  showSecrets?: boolean;
  pod?: string;
  podFile?: string;
  json?: boolean;
}

const HELP = `
A kubelet logs restarts and exit codes only from -v=2. Include the kernel's lines to see OOM kills.

Examples:
  journalctl -u kubelet --since today | kubeparse report
  kubeparse report --pod shop/cart-0 --pod-file pods.yaml kubelet.log
  kubeparse report --json node-*.log | jq '.problems[] | select(.ongoing and (.minor | not)) | .summary'`;

export function addReportCommand(program: Command, context: Context): void {
  const command = program
    .command('report')
    .description('find what went wrong in the logs of a node or a control plane, and why')
    .argument('[files...]', 'logs in the text or the JSON format; - is standard input')
    .option(
      '--limit <rows>',
      'the most rows in a section; twice as many problems (default: what fits 100 lines)',
      limitArgument,
    )
    .option(
      '--since <time>',
      'read from this time on: 09:15, "03-07 09:15:21" or RFC 3339',
      timeArgument,
    )
    .option('--until <time>', 'read only what is before this time', timeArgument)
    .option('--pod <[namespace/]name>', "print this Pod's timeline instead")
    .option(
      '--pod-file <file>',
      "Pods as kubectl prints them, which name the timeline's containers",
    );
  for (const option of readingOptions()) command.addOption(option);
  command
    .option('--show-secrets', 'do not mask credentials')
    .option('--json', 'print the same as JSON')
    .addHelpText('after', HELP)
    .action(async (files: string[], options: ReportOptions) => {
      const { pod, podFile } = options;
      const inputs = inputsOf(files, command, context);
      if (pod === undefined) {
        if (podFile !== undefined) command.error('error: --pod-file needs --pod');
        await printReport(inputs, options, context);
        return;
      }
      if (podFile === '-' && (files.length === 0 || files.includes('-'))) {
        command.error('error: standard input (-) can be read only once');
      }
      const [podInput] = podFile === undefined ? [] : inputsOf([podFile], command, context);
      await printTimelines(inputs, { ...options, pod, podInput }, context);
    });
}

function limitArgument(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1.');
}

/** Feeds a collector the entries between `--since` and `--until`. */
async function collectFrom<Output>(
  inputs: readonly Input[],
  collector: Collector<LogEntry, Output>,
  options: ReportOptions,
  context: Context,
): Promise<Output> {
  const { since, until } = options;
  // A line without a time goes with the entry before it.
  let isWanted = since === undefined;
  function onEntry(entry: LogEntry): void {
    const time = entry.kind === 'refused' ? undefined : entry.time;
    if (time) isWanted = (!since || since(time) >= 0) && (!until || until(time) < 0);
    if (isWanted) collector.push(entry);
  }
  await readMergedLogs(inputs, context, onEntry, { ...toLogOptions(options), allowText: true });
  return collector.result();
}

async function printReport(
  inputs: readonly Input[],
  options: ReportOptions,
  context: Context,
): Promise<void> {
  const { out, colors, width } = context;
  const { limit, json, showSecrets, since, until } = options;
  const collector = createReportCollector({ limit, showSecrets });
  const report = await collectFrom(inputs, collector, options, context);
  const isEmpty = report.coverage.entries === 0;
  if (isEmpty && (since ?? until) && context.errorCount === 0) {
    const message = 'no entry is in the time that --since and --until select';
    context.report({ severity: 'warning', code: 'cli/no-events', message });
  }
  if (json) writeJsonValue(out, report);
  else if (report.first ?? (!isEmpty && context.errorCount === 0)) {
    out.write(formatReport(report, { colors, width }, limit));
  }
}

async function printTimelines(
  inputs: readonly Input[],
  options: ReportOptions & { pod: string; podInput: Input | undefined },
  context: Context,
): Promise<void> {
  const { pod, podInput, json, showSecrets } = options;
  const pods = podInput && (await readPods(podInput, context));
  const collector = createPodHistoryCollector(pod, { pods, showSecrets });
  const timelines = await collectFrom(inputs, collector, options, context);
  if (timelines.length === 0 && context.errorCount === 0) {
    const message = `no event or error names the Pod \`${pod}\`; give its whole name, and a kubelet's log from -v=2`;
    context.report({ severity: 'warning', code: 'cli/no-events', message });
  }
  const { out, colors, io } = context;
  // A pager or `grep` should get each error whole.
  const view = { colors, width: io.stdout.isTTY ? context.width : Infinity };
  if (json) await writeJsonArray(out, timelines);
  else out.write(timelines.map((timeline) => formatTimeline(timeline, view)).join('\n'));
}
