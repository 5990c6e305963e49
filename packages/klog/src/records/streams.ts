import type { Line, Wrapping } from '../lines/line.js';
import type { OpenRecord } from './open-record.js';
import type { Slot } from './queue.js';
import type { SplitLine } from './split-line.js';

/** What is remembered of streams that have nothing open. */
export interface StreamsState {
  readonly guessed: readonly (readonly [string, number])[];
  readonly prefixLengths: readonly (readonly [string, readonly number[]])[];
}

/** These bound the memory and the checkpoint, however many writers a log has. */
const MAX_REMEMBERED_STREAMS = 256;
const MAX_REMEMBERED_LENGTHS = 8;

/** The writers of a log, by key. A stream is a process, or one output of a container. */
export class Streams {
  /** The record that each may yet continue, and the line that each has yet to finish. */
  readonly open = new Map<string, { readonly record: OpenRecord; readonly slot: Slot }>();
  readonly split = new Map<string, { readonly line: SplitLine; readonly slot: Slot }>();
  /** The streams whose prefix was a guess until a record proved it, with their latest line. */
  readonly #guessed: Map<string, number>;
  /** The lengths of the unknown prefixes that a stream's latest records stood behind. */
  readonly #prefixLengths: Map<string, readonly number[]>;

  constructor(saved?: StreamsState) {
    this.#guessed = new Map(saved?.guessed);
    this.#prefixLengths = new Map(saved?.prefixLengths);
  }

  save(): StreamsState {
    return { guessed: [...this.#guessed], prefixLengths: [...this.#prefixLengths] };
  }

  /** What a slot waits for, if anything. */
  waitingIn(slot: Slot): { open?: OpenRecord; split?: SplitLine } {
    if (slot.writer === undefined) return {};
    const [open, split] = [this.open.get(slot.writer), this.split.get(slot.writer)];
    return split?.slot === slot ? { split: split.line } : open ? { open: open.record } : {};
  }

  /** The latest line of the stream's latest record, if that can show where another line belongs. */
  lastLineOf({ streamKey }: Wrapping): number | undefined {
    return this.open.get(streamKey)?.record.progress.lastLine ?? this.#guessed.get(streamKey);
  }

  /** Takes note of a line that starts or continues a record. */
  noteRecordLine({ wrapping, number }: Line): void {
    if (wrapping.isGuess) remember(this.#guessed, wrapping.streamKey, number);
  }

  prefixLengthsOf(key: string): readonly number[] {
    return this.#prefixLengths.get(key) ?? [];
  }

  notePrefix(key: string, length: number): void {
    const lengths = [...new Set([length, ...this.prefixLengthsOf(key)])];
    remember(this.#prefixLengths, key, lengths.slice(0, MAX_REMEMBERED_LENGTHS));
  }
}

/** Sets a key, and forgets the oldest if there are too many. */
function remember<Value>(map: Map<string, Value>, key: string, value: Value): void {
  if (map.set(key, value).size <= MAX_REMEMBERED_STREAMS) return;
  const [oldest = ''] = map.keys();
  map.delete(oldest);
}
