import type { KlogRecord, LogEntry, TextEntry } from '../entry.js';
import { type Line, diagnosticAt } from '../lines/line.js';
import { type Section, Sections } from '../neighbours/sections.js';
import { readStated } from '../neighbours/stated.js';
import type { ParseLogOptions } from '../options.js';
import { type ClockState, LogClock } from '../time/clock.js';
import { readStamp } from '../time/stamp.js';
import { faultAt, isBinary, refuse } from './refusal.js';
import { CUT_BY_PAGER, ELLIPSIZED, findEllipsis, isCutByPager } from './truncation.js';

export interface SurroundingsState {
  readonly clock: ClockState;
  readonly section: Section | undefined;
  readonly inBinaryData: boolean;
}

/** Gives entries what only the lines before them show: the year, the zone and the heading. */
export class Surroundings {
  readonly sections: Sections;
  readonly #source: string | undefined;
  readonly #clock: LogClock;
  #inBinaryData: boolean;

  constructor(options: ParseLogOptions, saved?: SurroundingsState) {
    this.sections = new Sections(options.source, saved?.section);
    this.#source = options.source;
    this.#clock = new LogClock(options, saved && { ...saved.clock });
    this.#inBinaryData = saved?.inBinaryData ?? false;
  }

  save(): SurroundingsState {
    const [clock, section] = [this.#clock.state, this.sections.current];
    return { clock, section, inBinaryData: this.#inBinaryData };
  }

  /** Completes, in place, the record that `line` starts. */
  complete(record: KlogRecord, line: Line): void {
    this.#inBinaryData = false;
    this.#clock.date(record);
    const envelope = this.sections.envelopeOf(line.wrapping);
    if (envelope && envelope !== record.envelope) record.envelope = envelope;
    this.#finish(record, line);
  }

  /** The entry of a line that is not part of a record. Binary data has one for all its lines. */
  entryOf(line: Line, isHeading = false): LogEntry | undefined {
    const source = this.#source;
    if (line.fault === 'withheld') return refuse(line, 'klog/withheld', source);
    const wasBinary = this.#inBinaryData;
    this.#inBinaryData = isBinary(line, wasBinary);
    if (this.#inBinaryData) return wasBinary ? undefined : refuse(line, 'klog/binary', source);
    if (line.fault === 'too-long') return refuse(line, 'klog/too-long', source);

    const { text, wrapping } = line;
    const entry: TextEntry = { kind: 'text', text, inputLine: line.number };
    const envelope = isHeading ? wrapping.envelope : this.sections.envelopeOf(wrapping);
    if (source !== undefined) entry.source = source;
    if (envelope) entry.envelope = envelope;
    this.#addStated(entry, line);
    this.#clock.noteText(text);
    if (isCutByPager(line, false)) this.#warn(entry, line, text.length - 1, CUT_BY_PAGER);
    this.#finish(entry, line);
    return entry;
  }

  #addStated(entry: TextEntry, { text, wrapping }: Line): void {
    const timestamp = wrapping.envelope?.timestamp;
    const stated = readStated(text);
    const time = stated.time ?? (timestamp === undefined ? undefined : readStamp(timestamp));
    const severity = stated.severity ?? wrapping.severity;
    if (time) this.#clock.complete((entry.time = time), timestamp);
    if (severity) entry.severity = severity;
  }

  /** Adds what holds for the first line of any entry: its place, and any damage to it. */
  #finish(entry: KlogRecord | TextEntry, line: Line): void {
    const { span, fault } = line;
    const ellipsis = findEllipsis(line);
    if (span) entry.range = { start: span.start, end: span.end };
    if (ellipsis !== -1) this.#warn(entry, line, ellipsis, ELLIPSIZED);
    if (fault !== 'joined-lines') return;
    (entry.diagnostics ??= []).unshift(faultAt(line, 'klog/joined-lines', this.#source));
  }

  #warn(entry: KlogRecord | TextEntry, line: Line, position: number, message: string): void {
    (entry.diagnostics ??= []).push(
      diagnosticAt(line, position, 'klog/truncated', message, this.#source),
    );
  }
}
