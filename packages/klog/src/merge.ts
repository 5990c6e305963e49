import type { KlogTime, LogEntry } from './entry.js';
import { secondsBetween } from './time/instant.js';

/** The next entry of one log. */
interface Head<Source> {
  readonly source: Source;
  /** The log's place among the others, which breaks ties. */
  readonly order: number;
  readonly entry: LogEntry;
  readonly time: KlogTime | undefined;
}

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
  const heads: Head<Iterator<LogEntry>>[] = [];
  try {
    for (const [order, source] of sources.entries()) insert(heads, source, order, source.next());
    for (let head; (head = heads.pop());) {
      yield head.entry;
      insert(heads, head.source, head.order, head.source.next());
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
  const heads: Head<AsyncIterator<LogEntry>>[] = [];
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
    for (const [order, { source, next }] of firsts.entries()) insert(heads, source, order, next);
    for (let head; (head = heads.pop());) {
      yield head.entry;
      insert(heads, head.source, head.order, await head.source.next());
    }
  } finally {
    const close = async (source: AsyncIterator<LogEntry>): Promise<unknown> => source.return?.();
    // A generator closes only after its pending read, which a quiet log may never finish.
    void Promise.allSettled([...silent].map(close));
    await Promise.allSettled(sources.filter((source) => !silent.has(source)).map(close));
  }
}

/** Keeps the heads sorted, with the earliest last. */
function insert<Source>(
  heads: Head<Source>[],
  source: Source,
  order: number,
  next: IteratorResult<LogEntry>,
): void {
  if (next.done) return;
  const entry = next.value;
  const head = { source, order, entry, time: entry.kind === 'refused' ? undefined : entry.time };
  let low = 0;
  let high = heads.length;
  // A log often has several entries in a row, so the first look is at the earliest of the others.
  for (let middle = high - 1; low < high; middle = (low + high) >>> 1) {
    if (precedes(head, heads[middle] ?? head)) low = middle + 1;
    else high = middle;
  }
  heads.splice(low, 0, head);
}

function precedes<Source>(a: Head<Source>, b: Head<Source>): boolean {
  const seconds =
    a.time && b.time ? secondsBetween(a.time, b.time) : Number(!a.time) - Number(!b.time);
  return seconds === 0 ? a.order < b.order : seconds > 0;
}
