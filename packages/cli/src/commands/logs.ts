import { type LogEntry, toInstant } from '@kubeparse/klog';
import type { Command } from 'commander';
import type { Context } from '../context.js';
import { type Sorted, isDump, sortInputs } from '../input/bundle.js';
import { inputsOf } from '../input/inputs.js';
import { readMergedLogs } from '../input/merged-logs.js';
import { jsonLine } from '../output/json.js';
import { createEntryFormatter } from '../views/entry.js';
import { type FilterOptions, createFilter, filterOptions, neededFields } from './log-filters.js';
import { type ReadingOptions, readingOptions, toLogOptions } from './log-options.js';
import { searchOptions, withContext } from './log-search.js';

interface LogsOptions extends FilterOptions, ReadingOptions {
  merge: boolean;
  lineNumbers?: boolean;
  json?: boolean;
}

const HELP = `
Examples:
  kubeparse logs --severity warning kubelet.log
  journalctl -f -u kubelet | kubeparse logs --pod default/web --field err
  kubeparse logs -n --grep 'connection refused' --context 2 kubelet.log
  kubeparse logs --since 09:15 --until 09:20 node-1.log node-2.log
  kubeparse logs --pod shop/cart-0 must-gather/
  kubeparse logs --json apiserver.log.gz | jq -r 'select(.kind == "klog").message'`;

/** Stands between two groups of matches with their context, as in grep. */
const GAP = '--\n';

export function addLogsCommand(program: Command, context: Context): void {
  const command = program
    .command('logs')
    .description('print the records of klog logs, decoded and filtered')
    .argument('[files...]', 'logs, or the folder or dump of a support bundle; - is standard input');
  for (const option of [...filterOptions(), ...searchOptions(), ...readingOptions()])
    command.addOption(option);
  command
    .option('-n, --line-numbers', 'start each entry with the number of its line in the input')
    .option('--no-merge', 'print several files one after the other, not in time order')
    .option('--json', 'print each entry as one line of JSON')
    .addHelpText('after', HELP)
    .action(async (files: string[], options: LogsOptions) =>
      printLogs(
        await sortInputs(inputsOf(files, command, context), command, context, isDump),
        options,
        context,
      ),
    );
}

async function printLogs(
  { inputs, bundle }: Sorted,
  options: LogsOptions,
  context: Context,
): Promise<void> {
  const { out, colors } = context;
  const format = createEntryFormatter(colors, options.lineNumbers);
  const print = (entry: LogEntry, afterGap: boolean): void => {
    if (options.json) out.write(jsonLine(withInstant(entry)));
    else out.write((afterGap ? GAP : '') + format(entry));
  };
  const passes = createFilter(options);
  if (bundle) {
    const { bundleEntries } = await import('../input/bundle-items.js');
    let file: { source: string | undefined; take: (entry: LogEntry) => void } | undefined;
    const batches = bundleEntries(bundle, inputs[0]?.name, toLogOptions(options), context);
    for await (const entries of batches) {
      // The context of a match ends with its file.
      const source = entries[0]?.source;
      if (!file || file.source !== source)
        file = { source, take: withContext(passes, print, options) };
      entries.forEach(file.take);
      await out.flush();
      if (out.isClosed) return;
    }
    return;
  }
  const reading = {
    ...toLogOptions(options),
    fields: neededFields(options),
    follow: true,
    allowText: true,
  };
  for (const together of options.merge ? [inputs] : inputs.map((input) => [input])) {
    await readMergedLogs(together, context, withContext(passes, print, options), reading);
    if (out.isClosed) return;
  }
}

function withInstant(entry: LogEntry): LogEntry & { instant?: string } {
  const instant = entry.kind !== 'refused' && entry.time && toInstant(entry.time)?.iso;
  return instant ? { ...entry, instant } : entry;
}
