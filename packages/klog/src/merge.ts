import type { LogEntry } from './entry.js';
import { MergeQueue } from './merge-queue.js';

/**
 * Merges logs that are each in time order into one that is, taking an entry only when it is needed.
 * Ties go to the earlier log, and an entry without a time stays behind the one before it. Times
 * compare as in `secondsBetween`; give each log a `source` to tell its entries apart.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { mergeLogs, parseLog } from 'kubeparse/klog';
 *
 * const a = parseLog('I0304 09:00:02.000000       1 a.go:1] second', { source: 'a' });
 * const b = parseLog('I0304 09:00:01.000000       1 b.go:1] first', { source: 'b' });
 * console.log([...mergeLogs([a, b])].map((entry) => entry.source).join()); // b,a
 * ```
 */
export function* mergeLogs(
  logs: Iterable<Iterable<LogEntry>>,
): Generator<LogEntry, void, undefined> {
  const sources = Array.from(logs, (log) => log[Symbol.iterator]());
  try {
    const queue = new MergeQueue(sources.map((source) => ({ source, next: source.next() })));
    for (let head; (head = queue.earliest);) {
      yield head.entry;
      queue.advance(head.source.next());
    }
  } finally {
    for (const source of sources) source.return?.();
  }
}

/**
 * {@link mergeLogs} for logs that are streams. It holds one entry of each. When the loop is left, or
 * one log fails, it closes them all; the failure is then thrown.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { mergeLogStreams, parseLogStream } from 'kubeparse/klog';
 *
 * const a = parseLogStream(['I0304 09:00:02.000000       1 a.go:1] second']);
 * const b = parseLogStream(['I0304 09:00:01.000000       1 b.go:1] first']);
 * const { value } = await mergeLogStreams([a, b]).next();
 * if (value?.kind === 'klog') console.log(value.message); // first
 * ```
 */
export async function* mergeLogStreams(
  logs: Iterable<AsyncIterable<LogEntry>>,
): AsyncGenerator<LogEntry, void, undefined> {
  const sources = Array.from(logs, (log) => log[Symbol.asyncIterator]());
  const silent = new Set(sources);
  try {
    // All start at once: a Node stream that fails before anyone reads it ends the process.
    const firsts = await Promise.all(
      sources.map(async (source) => {
        const next = await source.next();
        silent.delete(source);
        return { source, next };
      }),
    );
    const queue = new MergeQueue(firsts);
    for (let head; (head = queue.earliest);) {
      yield head.entry;
      queue.advance(await head.source.next());
    }
  } finally {
    const close = async (source: AsyncIterator<LogEntry>): Promise<unknown> => source.return?.();
    // A generator closes only after its pending read, which a quiet log may never finish.
    void Promise.allSettled([...silent].map(close));
    await Promise.allSettled(sources.filter((source) => !silent.has(source)).map(close));
  }
}
