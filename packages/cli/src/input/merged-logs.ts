import { type LogEntry, mergeLogBatches } from '@kubeparse/klog';
import type { Context } from '../context.js';
import type { Input } from './inputs.js';
import { type LogOptions, logBatches, readLog, reportNoRecords } from './log.js';

/** The entries of all logs wait in memory together, so each is parsed only a little ahead. */
const STEP_BYTES = 4096;
/** Output would otherwise pile up until some log has used up its chunk. */
const ENTRIES_PER_WRITE = 512;

/** Gives the entries of all logs to `onEntry` in time order, and reports a log without records. */
export async function readMergedLogs(
  inputs: readonly Input[],
  context: Context,
  onEntry: (entry: LogEntry) => void,
  options: LogOptions,
): Promise<void> {
  const [first] = inputs;
  if (first && inputs.length === 1) {
    const { hasOnlyText } = await readLog(first, context, onEntry, options);
    if (hasOnlyText) reportNoRecords(first, context);
    return;
  }
  const logs = inputs.map((input) => stepsOf(input, context, options));
  let count = 0;
  for await (const entries of mergeLogBatches(logs)) {
    for (const entry of entries) {
      onEntry(entry);
      if (++count % ENTRIES_PER_WRITE === 0) await context.out.flush();
      if (context.out.isClosed) return;
    }
  }
}

async function* stepsOf(
  input: Input,
  context: Context,
  options: LogOptions,
): AsyncGenerator<LogEntry[]> {
  const batches = logBatches(input, context, options, STEP_BYTES);
  try {
    let next = await batches.next();
    for (; !next.done; next = await batches.next()) yield* next.value;
    if (next.value.hasOnlyText) reportNoRecords(input, context);
  } finally {
    await batches.return({ hasOnlyText: false });
  }
}
