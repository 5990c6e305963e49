import {
  type Envelope,
  type LogEntry,
  type ParseLogOptions,
  createLogParser,
} from '@kubeparse/klog';
import type { Layouts, Place } from './layouts.js';
import type { BundleItem, FileOutcome } from './types.js';

/** Turns the log of one file into items. */
export interface LogReader {
  /** Takes the next chunk, or `undefined` at the end. */
  push(chunk: string | Uint8Array | undefined): Generator<BundleItem>;
  outcome(): Omit<FileOutcome, 'path'>;
}

/** What a {@link LogReader} needs to know beyond its file. */
export interface LogContext {
  readonly options: ParseLogOptions;
  readonly layouts: Layouts;
  readonly isCopy: (entry: LogEntry) => boolean;
}

/** The entries of a larger step would have left the processor's cache by the time that they are used. */
const STEP = 16_384;

export function createLogReader(
  path: string,
  { isPrevious, ...place }: Place,
  { options, layouts, isCopy }: LogContext,
): LogReader {
  const parser = createLogParser({ ...options, source: path });
  const counts = { all: 0, fresh: 0 };
  let damage: string | undefined;
  let latest: { written: Envelope | undefined; placed: Envelope } | undefined;

  /** The lines know their writer better than the path does. */
  function placed(written: Envelope | undefined): Envelope {
    if (latest && latest.written === written) return latest.placed;
    const host = layouts.hostOf(written?.pod) ?? place.host;
    latest = { written, placed: Object.assign({}, place, host && { host }, written) };
    return latest.placed;
  }

  function* itemsOf(all: LogEntry[]): Generator<BundleItem> {
    const entries = all.filter((entry) => {
      if (entry.kind === 'refused') damage ??= entry.diagnostics[0]?.message;
      else if (place.host ?? place.pod ?? entry.envelope?.pod)
        entry.envelope = placed(entry.envelope);
      return !isCopy(entry);
    });
    counts.all += all.length;
    counts.fresh += entries.length;
    if (entries.length > 0) yield { kind: 'entries', entries, isPrevious };
  }

  return {
    *push(chunk) {
      if (chunk === undefined) yield* itemsOf(parser.end());
      for (let start = 0; chunk && start < chunk.length; start += STEP) {
        const end = start + STEP;
        yield* itemsOf(
          parser.push(
            typeof chunk === 'string' ? chunk.slice(start, end) : chunk.subarray(start, end),
          ),
        );
      }
    },
    outcome: () => ({
      readAs: counts.fresh === 0 && counts.all > 0 ? 'copy' : 'log',
      ...(damage && { reason: damage }),
    }),
  };
}
