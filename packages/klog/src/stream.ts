import type { ChunkSource, ChunkStream } from '@kubeparse/core';
import { chunksOf } from '@kubeparse/core/internal';
import type { LogEntry } from './entry.js';
import { createLogParser } from './log-parser.js';
import type { ParseLogOptions } from './options.js';

const STEP = 4096;

/**
 * Reads a log from a Node stream, a web stream or any iterable of chunks, in bounded memory. It
 * reads only as fast as entries are taken, and leaving the loop closes the source. If the source
 * fails, the entries that were read come first and its error after them.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { parseLogStream } from 'kubeparse/klog';
 *
 * const log = new Blob(['W0304 09:00:01.000002      71 run.go:9] Slow disk\n']);
 * for await (const entry of parseLogStream(log.stream())) {
 *   if (entry.kind === 'klog') console.log(entry.severity); // warning
 * }
 * ```
 */
export function parseLogStream(
  source: ChunkSource,
  options?: ParseLogOptions,
): AsyncGenerator<LogEntry, void, undefined> {
  let reader: ReturnType<ChunkStream['getReader']> | undefined;
  const stream = typeof source === 'object' && 'getReader' in source ? source : undefined;
  const chunks = chunksOf(stream ? { getReader: () => (reader = stream.getReader()) } : source);
  const entries = entriesOf(chunks, options);
  const finish = entries.return.bind(entries);
  // A generator puts `return` behind a pending read, so a quiet source would stay open.
  entries.return = (value) => {
    reader?.cancel().catch(() => undefined);
    (source as { destroy?: () => void }).destroy?.();
    return finish(value);
  };
  return entries;
}

async function* entriesOf(
  chunks: ReturnType<typeof chunksOf>,
  options: ParseLogOptions | undefined,
): AsyncGenerator<LogEntry, void, undefined> {
  const parser = createLogParser(options);
  try {
    for await (const chunk of chunks) {
      for (const step of options?.lines ? [chunk] : stepsOf(chunk)) {
        // A loop of single yields is much faster than `yield*`, which wraps the array's iterator.
        for (const entry of parser.push(step)) yield entry;
      }
    }
  } catch (error) {
    yield* parser.end();
    throw error;
  }
  yield* parser.end();
}

/** In a merge the entries of all logs wait in memory together, so each is parsed only a little ahead. */
function* stepsOf(chunk: string | Uint8Array): Generator<string | Uint8Array> {
  let start = 0;
  for (; start + STEP < chunk.length; start += STEP) yield partOf(chunk, start, start + STEP);
  yield start === 0 ? chunk : partOf(chunk, start, chunk.length);
}

const partOf = (chunk: string | Uint8Array, start: number, end: number): string | Uint8Array =>
  typeof chunk === 'string' ? chunk.slice(start, end) : chunk.subarray(start, end);

/**
 * A web `TransformStream` from chunks of a log to its entries, for `pipeThrough`.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { createLogTransform } from 'kubeparse/klog';
 *
 * const log = new Blob(['W0304 09:00:01.000002      71 run.go:9] Slow disk\n']);
 * const { value } = await log.stream().pipeThrough(createLogTransform()).getReader().read();
 * console.log(value?.kind); // klog
 * ```
 */
export function createLogTransform(
  options?: ParseLogOptions,
): TransformStream<string | Uint8Array, LogEntry> {
  const parser = createLogParser(options);
  return new TransformStream({
    transform(chunk, controller): void {
      for (const entry of parser.push(chunk)) controller.enqueue(entry);
    },
    flush(controller): void {
      for (const entry of parser.end()) controller.enqueue(entry);
    },
  });
}
