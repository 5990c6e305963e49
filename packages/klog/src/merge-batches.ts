import type { LogEntry } from './entry.js';
import { MergeQueue } from './merge-queue.js';

/** One log, and what is left of its current batch. */
interface Source {
  readonly batches: AsyncIterator<readonly LogEntry[]>;
  entries: Iterator<LogEntry>;
}

/**
 * `mergeLogStreams` for logs that come in batches, which saves several promises for each entry. What
 * has been merged is given before any log is waited for.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { mergeLogBatches, parseLog } from 'kubeparse/klog';
 *
 * async function* batches() {
 *   yield parseLog('I0304 09:00:01.000000       1 a.go:1] first');
 * }
 * for await (const entries of mergeLogBatches([batches()])) console.log(entries.length); // 1
 * ```
 */
export async function* mergeLogBatches(
  logs: readonly AsyncIterable<readonly LogEntry[]>[],
): AsyncGenerator<LogEntry[], void, undefined> {
  const sources = logs.map((log): Source => ({
    batches: log[Symbol.asyncIterator](),
    entries: [].values(),
  }));
  try {
    // One after the other, since a process may have only so many files open.
    const firsts = [];
    for (const source of sources) firsts.push({ source, next: await refill(source) });
    const queue = new MergeQueue(firsts);
    let merged: LogEntry[] = [];
    for (let head; (head = queue.earliest);) {
      merged.push(head.entry);
      let next = head.source.entries.next();
      if (next.done) {
        yield merged;
        merged = [];
        next = await refill(head.source);
      }
      queue.advance(next);
    }
  } finally {
    await Promise.all(sources.map(async ({ batches }) => batches.return?.()));
  }
}

/** Takes the first entry of the next batch that has one. */
async function refill(source: Source): Promise<IteratorResult<LogEntry>> {
  for (;;) {
    const batch = await source.batches.next();
    if (batch.done) return { done: true, value: undefined };
    source.entries = batch.value.values();
    if (batch.value.length > 0) return source.entries.next();
  }
}
