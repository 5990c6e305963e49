import type { KlogRecord, LogEntry, TextEntry } from '../entry.js';
import { type Line, diagnosticAt } from '../lines/line.js';
import { type Section, Sections } from '../neighbours/sections.js';
import { readStated } from '../neighbours/stated.js';
import type { ParseLogOptions } from '../options.js';
import { type ClockState, LogClock } from '../time/clock.js';
import { readStamp } from '../time/stamp.js';
import { faultAt, isBinary, refuse } from './refusal.js';
import { findTruncation } from './truncation.js';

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
    this.sections = new Sections(saved?.section);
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
    this.#locate(record, line);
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
    const cut = findTruncation(line, 0);
    if (cut && wrapping.envelope?.process) {
      entry.diagnostics = [diagnosticAt(line, cut.position, 'klog/truncated', cut.message, source)];
    }
    this.#locate(entry, line);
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

  #locate(entry: KlogRecord | TextEntry, line: Line): void {
    const { span, fault } = line;
    if (span) entry.range = { start: span.start, end: span.end };
    if (fault !== 'joined-lines') return;
    (entry.diagnostics ??= []).unshift(faultAt(line, 'klog/joined-lines', this.#source));
  }
}
