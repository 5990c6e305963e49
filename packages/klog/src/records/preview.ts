import type { LogEntry } from '../entry.js';
import type { ParseLogOptions } from '../options.js';
import type { AssemblerParts } from './parts.js';
import { readRecord } from './read-record.js';
import type { SplitLine } from './split-line.js';
import { Surroundings } from './surroundings.js';

/** A shorter unfinished line is read anew for each preview, a longer one when it has grown. */
const EXACT_PREVIEW_LENGTH = 65_536;
const PREVIEW_GROWTH = 1.125;

/** Shows the entries that the assembler still holds. It changes nothing of the scan. */
export class Previewer {
  readonly #options: ParseLogOptions;
  readonly #parts: AssemblerParts;
  readonly #known = new WeakMap<SplitLine, { length: number; entry: LogEntry | undefined }>();

  constructor(options: ParseLogOptions, parts: AssemblerParts) {
    this.#options = options;
    this.#parts = parts;
  }

  /** The entries that have not been handed out, as they stand. */
  peek(): LogEntry[] {
    const { queue, streams } = this.#parts;
    return queue.held().flatMap((slot) => {
      const { open, split } = streams.waitingIn(slot);
      return (split ? this.#entryOf(split) : (open?.toEntry() ?? slot.entry)) ?? [];
    });
  }

  /** The entry that a split line would give if it ended here. */
  #entryOf(split: SplitLine): LogEntry | undefined {
    const { length } = split;
    const known = this.#known.get(split);
    const lag = length > EXACT_PREVIEW_LENGTH ? PREVIEW_GROWTH : 1;
    if (known && length > 0 && length <= known.length * lag) return known.entry;

    const line = this.#parts.unwrapper.preview(split.toLine());
    const surroundings = new Surroundings(this.#options, this.#parts.surroundings.save());
    const record = line.fault ? undefined : readRecord(line, this.#parts.reader)?.record;
    if (record) surroundings.complete(record, line);
    const entry = record ?? surroundings.entryOf(line);
    this.#known.set(split, { length, entry });
    return entry;
  }
}
