import { type LogEntry, mergeLogs } from '@kubeparse/klog';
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
  const logs = inputs.map((input) => new BatchedLog(input, context, options));
  const waiting = new Map<LogEntry, BatchedLog>(logs.map((log) => [log.endOfBatch, log]));
  let count = 0;
  try {
    for (const entry of mergeLogs(logs)) {
      const log = entry.kind === 'refused' ? waiting.get(entry) : undefined;
      if (log) await log.readBatch();
      else onEntry(entry);
      if (++count % ENTRIES_PER_WRITE === 0) await context.out.flush();
      if (context.out.isClosed) return;
    }
  } finally {
    await Promise.all(logs.map((log) => log.close()));
  }
}

/**
 * A log for the synchronous merge, which saves several promises for each entry. After each batch it
 * gives `endOfBatch`. That has no time, so the merge hands it on at once, and its reader can wait.
 */
class BatchedLog implements IterableIterator<LogEntry> {
  readonly endOfBatch: LogEntry = { kind: 'refused', diagnostics: [], inputLine: 0 };
  readonly #input: Input;
  readonly #context: Context;
  readonly #batches: ReturnType<typeof logBatches>;
  /** Absent once the log has ended. */
  #steps: Iterator<LogEntry[]> | undefined = [].values();
  #entries: readonly LogEntry[] = [];
  #index = 0;

  constructor(input: Input, context: Context, options: LogOptions) {
    this.#input = input;
    this.#context = context;
    this.#batches = logBatches(input, context, options, STEP_BYTES);
  }

  [Symbol.iterator](): this {
    return this;
  }

  next(): IteratorResult<LogEntry> {
    while (this.#steps && this.#index === this.#entries.length) {
      const step = this.#steps.next();
      if (step.done) return { done: false, value: this.endOfBatch };
      this.#entries = step.value;
      this.#index = 0;
    }
    const value = this.#steps && this.#entries[this.#index++];
    return value ? { done: false, value } : { done: true, value };
  }

  async readBatch(): Promise<void> {
    const { done, value } = await this.#batches.next();
    this.#steps = done ? undefined : value[Symbol.iterator]();
    if (done && value.hasOnlyText) reportNoRecords(this.#input, this.#context);
  }

  async close(): Promise<void> {
    await this.#batches.return({ hasOnlyText: false });
  }
}
