import { type Pod, type PodTable, createPodTableCollector } from '@kubeparse/pod';
import { type Command, InvalidArgumentError } from 'commander';
import type { Context } from '../context.js';
import { type Sorted, isDump, sortInputs } from '../input/bundle.js';
import { bundlePods } from '../input/bundle-items.js';
import { inputsOf } from '../input/inputs.js';
import { type PodItem, streamPods } from '../input/pods.js';
import { writeJsonArray, writeJsonObject } from '../output/json.js';
import { formatReasons } from '../views/pods-why.js';
import { formatPods } from '../views/pods.js';
import { versionArgument } from './version-argument.js';

interface PodsOptions {
  strict?: boolean;
  json?: boolean;
  now?: number;
  wide?: boolean;
  why?: boolean;
  columns?: boolean;
  showSecrets?: boolean;
  kubernetesVersion?: string;
}

const HELP = `
CPU and MEMORY are requests, as the scheduler counts them. The total leaves out finished Pods.
A dump may have any length. In watch output, each Pod is counted once, in its last state.

Examples:
  kubectl get pods -A -o yaml | kubeparse pods
  kubectl get pods,events -A -o json | kubeparse pods --why
  kubeparse pods --why must-gather/
  kubeparse pods --now 2025-03-07T10:00:00Z bundle/pods.yaml
  kubeparse pods --json pods.yaml.gz | jq -r '.[].spec.containers[].image'`;

export function addPodsCommand(program: Command, context: Context): void {
  const command = program
    .command('pods')
    .description("print kubectl's table of Pods, with CPU and memory requests")
    .argument(
      '[files...]',
      'YAML or JSON, with documents, lists or watch events, or a support bundle; - is standard input',
    )
    .option('--strict', 'make unknown fields, duplicate fields and other kinds errors')
    .option(
      '--now <time>',
      'count ages from this time, such as when the dump was made',
      nowArgument,
    )
    .option('--wide', "add each Pod's IP address and node")
    .option('--why', 'say what is wrong with each unhealthy Pod, in place of the table')
    .option(
      '--kubernetes-version <version>',
      'compute the columns as this release does',
      versionArgument,
    )
    .option('--show-secrets', 'with --why, do not mask credentials')
    .option('--json', 'print the decoded Pods as a JSON array')
    .option('--columns', 'with --json, print the computed columns in place of the Pods')
    .addHelpText('after', HELP);
  command.action(async (files: string[], options: PodsOptions) => {
    const sorted = await sortInputs(inputsOf(files, command, context), command, context, isDump);
    if (sorted.bundle && options.strict)
      command.error('error: --strict checks files of Pods, not a folder or a cluster-info dump');
    const results = readAll(sorted, options, context);
    const { json, columns, why } = options;
    if (json && !columns && !why) return writeJsonArray(context.out, podsOf(results));
    return printTable(results, options, context);
  });
}

function nowArgument(text: string): number {
  const hasZone = /^\d{4}-\d\d-\d\dT.+(?:Z|[+-]\d\d:\d\d)$/.test(text);
  const now = hasZone ? Date.parse(text) : NaN;
  if (Number.isNaN(now)) throw new InvalidArgumentError('Write it like 2025-03-07T10:00:00Z.');
  return now;
}

async function* readAll(
  { inputs, bundle }: Sorted,
  { strict, why }: PodsOptions,
  context: Context,
): AsyncGenerator<PodItem> {
  let hasPods = false;
  const results = bundle
    ? bundlePods(bundle, inputs[0]?.name, context)
    : streamPods(inputs, context, { strict, events: why });
  for await (const result of results) {
    if (result.value) hasPods = true;
    yield result;
  }
  if (hasPods || context.errorCount > 0) return;
  // An empty list is what kubectl prints for an empty namespace: worth a word, but not an error.
  context.report({ severity: 'warning', code: 'cli/no-pods', message: 'the input holds no Pods' });
}

async function* podsOf(results: AsyncIterable<PodItem>): AsyncGenerator<Pod> {
  for await (const { value } of results) if (value) yield value;
}

async function printTable(
  results: AsyncIterable<PodItem>,
  options: PodsOptions,
  context: Context,
): Promise<void> {
  const { out, colors } = context;
  const table = await tableOf(results, options, context);
  const { pods, ...rest } = table;
  if (options.json) return writeJsonObject(out, 'pods', pods, rest);
  if (pods.length + table.deleted === 0) return;
  const blocks = options.why
    ? formatReasons(table, context, options.showSecrets)
    : [formatPods(table, options.wide ?? false, colors)];
  for (const block of blocks) {
    out.write(block);
    await out.flush();
    if (out.isClosed) return;
  }
}

async function tableOf(
  results: AsyncIterable<PodItem>,
  { now = Date.now(), kubernetesVersion: version, why, showSecrets }: PodsOptions,
  context: Context,
): Promise<PodTable> {
  const collector = createPodTableCollector({ now, version, problems: why, showSecrets });
  for await (const result of results) collector.push(result);
  const table = collector.result();
  // A file that could not be read, or not to its end, is an error that no result carries.
  return { ...table, complete: table.complete && context.errorCount === 0 };
}
