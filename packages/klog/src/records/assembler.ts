import type { LogEntry } from '../entry.js';
import type { Unwrapper } from '../envelopes/unwrapper.js';
import { removeColours } from '../envelopes/wrappers/ansi.js';
import type { FieldReader } from '../fields/field-reader.js';
import { mayBeGlued, unglue } from '../lines/glued.js';
import { type Line, type LineSink, diagnosticAt, isBlank, weightOf } from '../lines/line.js';
import { DEFAULT_MAX_HELD_LENGTH, type ParseLogOptions } from '../options.js';
import { belongsToBlock, continues, isWhole } from './continuation.js';
import { hasHeader } from './header.js';
import { startsJsonRecord } from './json-record.js';
import { OpenRecord, openedBy } from './open-record.js';
import type { Padding } from './padding.js';
import type { AssemblerParts } from './parts.js';
import type { EntryQueue, Slot } from './queue.js';
import { type RecordStart, readRecord } from './read-record.js';
import { SplitLine } from './split-line.js';
import type { Streams } from './streams.js';
import type { Surroundings } from './surroundings.js';

/** Turns lines into entries: it unwraps each, and gives it to a new entry or to an open record. */
export class Assembler implements LineSink {
  readonly #maxHeldLength: number;
  readonly #queue: EntryQueue;
  readonly #streams: Streams;
  readonly #padding: Padding;
  readonly #unwrapper: Unwrapper;
  readonly #reader: FieldReader;
  readonly #surroundings: Surroundings;

  constructor(options: ParseLogOptions, parts: AssemblerParts) {
    this.#maxHeldLength = options.maxHeldLength ?? DEFAULT_MAX_HELD_LENGTH;
    this.#queue = parts.queue;
    this.#streams = parts.streams;
    this.#padding = parts.padding;
    this.#unwrapper = parts.unwrapper;
    this.#reader = parts.reader;
    this.#surroundings = parts.surroundings;
  }

  push(line: Line): void {
    const weight = weightOf(line);
    this.#queue.count(weight);
    const inner = this.#unwrapper.unwrap(line);
    const glued = mayBeGlued(line, inner) && !this.#isInsideValue(inner) ? unglue(line) : undefined;
    if (glued) for (const piece of glued) this.#route(piece, 0, undefined);
    else this.#dispatch(inner, weight, undefined);
    for (let slot; (slot = this.#queue.advance(this.#maxHeldLength));) this.#finish(slot);
  }

  /** The entries that are finished and have no unfinished one before them. */
  take(): LogEntry[] {
    this.#queue.advance(Infinity);
    return this.#queue.take();
  }

  /** Closes the records that are whole as they stand. */
  flush(): void {
    for (const [key, { record }] of this.#streams.open) {
      if (!record.progress.inBlock && !this.#streams.split.has(key)) this.#close(key);
    }
  }

  end(): void {
    // Split lines first, since they may continue an open record.
    for (const slot of this.#queue.held()) {
      while (this.#streams.waitingIn(slot).split) this.#finish(slot);
    }
    for (const key of this.#streams.open.keys()) this.#close(key);
  }

  /** Whether the line is in a block, or is only a part of a line, whose quotes show nothing. */
  #isInsideValue({ text, fault, wrapping: { streamKey, partial } }: Line): boolean {
    if (partial || fault === 'too-long' || this.#streams.split.has(streamKey)) return true;
    const open = this.#streams.open.get(streamKey)?.record;
    return !!open?.progress.inBlock && /^(?! >)\s/.test(text);
  }

  #route(wrapped: Line, weight: number, kept: Slot | undefined): void {
    this.#dispatch(this.#unwrapper.unwrap(wrapped), weight, kept);
  }

  /**
   * `weight` is what the line added to the queue's count of input. `kept` is the slot that was kept
   * for it when its first piece came.
   */
  #dispatch(line: Line, weight: number, kept: Slot | undefined): void {
    const { streamKey, partial } = line.wrapping;
    const split =
      this.#streams.split.size > 0 ? this.#streams.split.get(streamKey)?.line : undefined;
    if (split && (hasHeader(line.text) || startsJsonRecord(line.text)) && split.mayBeWhole) {
      this.#join(streamKey);
      this.#route(line, weight, kept);
    } else if (split ?? partial) {
      this.#gather(line, weight, kept);
    } else if (line.offset === undefined && line.text.includes('\n')) {
      for (const text of line.text.split('\n')) {
        const isFree = kept?.entry === undefined && kept?.writer === undefined;
        this.#route({ ...line, text }, 0, isFree ? kept : undefined);
      }
    } else {
      this.#place(line, weight, kept);
    }
  }

  #place(padded: Line, weight: number, kept: Slot | undefined): void {
    const { streamKey } = padded.wrapping;
    const waiting = this.#streams.open.size > 0 ? this.#streams.open.get(streamKey) : undefined;
    const open = waiting?.record;
    const line = this.#padding.remove(padded, open?.record);
    if (line.fault === 'withheld') {
      // A block goes on after a line of it that was withheld.
      if (!open?.progress.inBlock) this.#close(streamKey);
      this.#addText(line, kept);
      return;
    }
    const inBlock = open !== undefined && belongsToBlock(open, line);
    const start = inBlock || line.text === '' ? undefined : readRecord(line, this.#reader);
    if (waiting && open && !start && (inBlock || continues(open, line))) {
      const { coloured } = open.progress.firstLine.wrapping;
      open.append(coloured ? { ...line, text: removeColours(line.text) } : line);
      this.#streams.noteRecordLine(line);
      waiting.slot.mark += weight;
      if (!open.progress.inBlock && isWhole(open.record)) this.#close(streamKey);
      return;
    }
    if (open) this.#close(streamKey);
    if (start) this.#start(start, line, kept);
    else this.#addText(line, kept);
  }

  #start(start: RecordStart, line: Line, kept: Slot | undefined): void {
    const { record, blockKey } = start;
    const { streamKey } = line.wrapping;
    this.#surroundings.complete(record, line);
    this.#streams.noteRecordLine(line);
    const whole = blockKey === undefined && isWhole(record);
    if (whole && line.fault !== 'too-long') {
      this.#add(record, kept);
      return;
    }
    this.#streams.open.set(streamKey, {
      record: new OpenRecord(openedBy(line, start), this.#reader),
      slot: this.#slotFor(streamKey, kept),
    });
    if (whole) this.#close(streamKey);
  }

  #addText(line: Line, kept: Slot | undefined): void {
    if (isBlank(line.text) && !line.wrapping.envelope && !line.fault) return;
    const isHeading = this.#surroundings.sections.note(line);
    // The lines under a new heading are another writer's, though their prefixes may be the same.
    if (isHeading) this.flush();
    const entry = this.#surroundings.entryOf(line, isHeading);
    if (entry) this.#add(entry, kept);
  }

  #add(entry: LogEntry, kept: Slot | undefined): void {
    if (kept) kept.entry = entry;
    else this.#queue.add(entry);
  }

  #slotFor(writer: string, kept: Slot | undefined): Slot {
    if (kept) kept.writer = writer;
    return kept ?? this.#queue.reserve(writer);
  }

  #gather(piece: Line, weight: number, kept: Slot | undefined): void {
    const { streamKey, partial } = piece.wrapping;
    const { open, split } = this.#streams;
    for (const waiting of [open.get(streamKey), split.get(streamKey)]) {
      if (waiting) waiting.slot.mark += weight;
    }
    const waiting = split.get(streamKey) ?? {
      line: new SplitLine({ first: piece, last: piece, text: '' }),
      slot: this.#slotFor(streamKey, kept),
    };
    split.set(streamKey, waiting);
    waiting.line.add(piece, this.#reader.options.maxRecordLength);
    if (!partial) this.#join(streamKey);
  }

  #join(streamKey: string): void {
    const waiting = this.#streams.split.get(streamKey);
    if (!waiting) return;
    this.#streams.split.delete(streamKey);
    waiting.slot.writer = undefined;
    this.#route(waiting.line.toLine(), 0, waiting.slot);
  }

  /** Stops waiting for whatever the slot waits for. */
  #finish(slot: Slot): void {
    const { split } = this.#streams.waitingIn(slot);
    if (slot.writer === undefined) return;
    if (!split) {
      this.#close(slot.writer);
      return;
    }
    this.#join(slot.writer);
    const entry = this.#streams.waitingIn(slot).open?.record ?? slot.entry;
    const message = 'this line was split, and its last piece is missing';
    if (!entry) return;
    entry.diagnostics ??= [
      diagnosticAt(split.first, 0, 'klog/cut-short', message, this.#reader.options.source),
    ];
  }

  #close(streamKey: string): void {
    const waiting = this.#streams.open.get(streamKey);
    if (!waiting) return;
    this.#streams.open.delete(streamKey);
    waiting.slot.entry = waiting.record.close();
    waiting.slot.writer = undefined;
  }
}
