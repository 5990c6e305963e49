import type { LogEntry } from './entry.js';
import { HtmlUnescaper, type QuoteSpelling } from './lines/html-escapes.js';
import { IndentedJsonJoiner, type IndentedJsonState } from './lines/indented-json.js';
import { JournalEntryJoiner, type OpenJournalEntry } from './lines/journal-entries.js';
import { LineReader, type LineReaderState } from './lines/line-reader.js';
import { DEFAULT_MAX_RECORD_LENGTH, type ParseLogOptions } from './options.js';
import { Assembler, type AssemblerState } from './records/assembler.js';

/** What offsets count: bytes, or the UTF-16 units of a string. */
type Unit = 'bytes' | 'text';

/** The state of each stage, in the order in which lines pass them. */
export interface ScannerState {
  readonly unit: Unit | undefined;
  readonly lines: LineReaderState;
  readonly quotes: QuoteSpelling | undefined;
  readonly journal: OpenJournalEntry | undefined;
  readonly json: IndentedJsonState | undefined;
  readonly entries: AssemblerState;
}

const WRONG_UNIT: Readonly<Record<Unit, string>> = {
  bytes: "The checkpoint's offset counts bytes, so the log must go on as bytes, not as a string.",
  text: "The checkpoint's offset counts a string's units, so the log must go on as a string, not as bytes.",
};

/** The stages that turn chunks into entries, joined together. */
export class Scanner {
  readonly lines: LineReader;
  readonly html: HtmlUnescaper | undefined;
  readonly journal: JournalEntryJoiner | undefined;
  readonly json: IndentedJsonJoiner | undefined;
  readonly assembler: Assembler;
  /** Known from the first chunk on. */
  unit: Unit | undefined;
  /** The unit of the offset that this scanner resumed from, until a chunk has come in it. */
  #expected: Unit | undefined;
  #ended = false;

  constructor(options: ParseLogOptions, saved?: ScannerState) {
    const { maxRecordLength = DEFAULT_MAX_RECORD_LENGTH, wrappers } = options;
    const uses = (...names: unknown[]): boolean =>
      wrappers?.some((name) => names.includes(name)) ?? true;
    this.assembler = new Assembler(options, saved?.entries);
    if (uses('journal', 'json', 'stern')) {
      this.json = new IndentedJsonJoiner(maxRecordLength, this.assembler, saved?.json);
    }
    if (this.json && uses('journal')) {
      this.journal = new JournalEntryJoiner(maxRecordLength, this.json, saved?.journal);
    }
    const joiner = this.journal ?? this.json ?? this.assembler;
    if (uses('markdown')) this.html = new HtmlUnescaper(joiner, saved?.quotes);
    this.lines = new LineReader(this.html ?? joiner, options, saved?.lines);
    this.unit = this.#expected = saved?.unit;
  }

  push(chunk: string | Uint8Array): LogEntry[] {
    if (this.#ended) throw new TypeError('This log has ended; create another parser.');
    if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
      throw new TypeError('A log is given as a string or a Uint8Array.');
    }
    if (chunk.length > 0) this.#noteUnit(typeof chunk === 'string' ? 'text' : 'bytes');
    this.lines.push(chunk);
    return this.assembler.take();
  }

  end(): LogEntry[] {
    if (this.#ended) return [];
    this.#ended = true;
    for (const stage of [this.lines, this.journal, this.json, this.assembler]) stage?.end();
    return this.assembler.take();
  }

  #noteUnit(unit: Unit): void {
    if (this.#expected && this.#expected !== unit) throw new TypeError(WRONG_UNIT[this.#expected]);
    this.#expected = undefined;
    this.unit ??= unit;
  }
}
