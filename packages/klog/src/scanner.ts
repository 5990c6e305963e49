import type { LogEntry } from './entry.js';
import { HtmlUnescaper, type QuoteSpelling } from './lines/html-escapes.js';
import { IndentedJsonJoiner, type IndentedJsonState } from './lines/indented-json.js';
import { JournalEntryJoiner, type OpenJournalEntry } from './lines/journal-entries.js';
import { LineReader, type LineReaderState } from './lines/line-reader.js';
import { DEFAULT_MAX_RECORD_LENGTH, type ParseLogOptions } from './options.js';
import { Assembler } from './records/assembler.js';
import type { AssemblerParts } from './records/parts.js';
import type { AssemblerState } from './records/saved-parts.js';

/** What offsets count: bytes, or the UTF-16 units of a string. */
export type Unit = 'bytes' | 'text';

/** The state of each stage, in the order in which lines pass them. */
export interface ScannerState {
  readonly unit: Unit | undefined;
  readonly lines: LineReaderState;
  readonly quotes: QuoteSpelling | undefined;
  readonly journal: OpenJournalEntry | undefined;
  readonly json: IndentedJsonState | undefined;
  readonly entries: AssemblerState;
}

/** The stages that turn chunks into entries, joined together. */
export class Scanner {
  readonly lines: LineReader;
  readonly html: HtmlUnescaper | undefined;
  readonly journal: JournalEntryJoiner | undefined;
  readonly json: IndentedJsonJoiner | undefined;
  readonly assembler: Assembler;

  constructor(options: ParseLogOptions, parts: AssemblerParts, saved?: ScannerState) {
    const { maxRecordLength = DEFAULT_MAX_RECORD_LENGTH, wrappers } = options;
    const uses = (...names: unknown[]): boolean =>
      wrappers?.some((name) => names.includes(name)) ?? true;
    this.assembler = new Assembler(options, parts);
    if (uses('journal', 'json', 'stern')) {
      this.json = new IndentedJsonJoiner(maxRecordLength, this.assembler, saved?.json);
    }
    if (this.json && uses('journal')) {
      this.journal = new JournalEntryJoiner(maxRecordLength, this.json, saved?.journal);
    }
    const joiner = this.journal ?? this.json ?? this.assembler;
    if (uses('markdown')) this.html = new HtmlUnescaper(joiner, saved?.quotes);
    this.lines = new LineReader(this.html ?? joiner, options, saved?.lines);
  }

  push(chunk: string | Uint8Array): LogEntry[] {
    if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
      throw new TypeError('A log is given as a string or a Uint8Array.');
    }
    this.lines.push(chunk);
    return this.assembler.take();
  }

  end(): LogEntry[] {
    for (const stage of [this.lines, this.journal, this.json, this.assembler]) stage?.end();
    return this.assembler.take();
  }
}
