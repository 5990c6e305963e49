import { type LogCheckpoint, openCheckpoint, toCheckpoint } from './checkpoint.js';
import type { LogEntry } from './entry.js';
import { HtmlUnescaper, type QuoteSpelling } from './lines/html-escapes.js';
import { IndentedJsonJoiner, type IndentedJsonState } from './lines/indented-json.js';
import { JournalEntryJoiner, type OpenJournalEntry } from './lines/journal-entries.js';
import { LineReader, type LineReaderState } from './lines/line-reader.js';
import { DEFAULT_MAX_RECORD_LENGTH, type ParseLogOptions } from './options.js';
import { Assembler, type AssemblerState } from './records/assembler.js';

/** Reads a log piece by piece. However it is cut, the entries are those of the whole text. */
export interface LogParser {
  /** Takes the next piece, and gives the entries that it finished. */
  push(chunk: string | Uint8Array): LogEntry[];
  /**
   * Shows the entries that are still open or held back, as they stand, with any line that a container
   * runtime has split and not finished. It consumes nothing.
   */
  peek(): LogEntry[];
  /**
   * Stops waiting for continuation lines, and gives the entries that this finishes. Call it when a
   * followed log goes quiet. A partial line and an open block are kept.
   */
  flush(): LogEntry[];
  /**
   * Saves where the parser stands. A parser that resumes from it gives each entry that this one has
   * not given yet, exactly as this one would. It consumes nothing.
   */
  checkpoint(): LogCheckpoint;
  /** Ends the log, and gives all that is left. */
  end(): LogEntry[];
}

/**
 * The `state` of a checkpoint of version 1: that of each stage, in the order in which lines pass
 * them. Users store it, so any change to these types must still read what was saved before.
 */
interface ParserState {
  readonly lines: LineReaderState;
  readonly quotes: QuoteSpelling | undefined;
  readonly journal: OpenJournalEntry | undefined;
  readonly json: IndentedJsonState | undefined;
  readonly entries: AssemblerState;
}

/**
 * Creates the incremental scanner under {@link parseLog}, for input that arrives in pieces.
 *
 * @category Read logs
 * @throws TypeError if `wrappers` has an unknown name, `resume` is damaged or of another version, or
 * `push` is called after `end`. RangeError if `timeZone` or `referenceTime` is not valid.
 * @example
 * ```ts
 * import { createLogParser } from 'kubeparse/klog';
 *
 * const parser = createLogParser();
 * console.log(parser.push('I0304 09:00:01.000002      71 run.go:9] "Rea').length); // 0
 * console.log(parser.push('dy" pods=3\n').length); // 1
 * parser.end();
 * ```
 */
export function createLogParser(options: ParseLogOptions = {}): LogParser {
  const { maxRecordLength = DEFAULT_MAX_RECORD_LENGTH, wrappers, resume } = options;
  const saved = resume === undefined ? undefined : (openCheckpoint(resume) as ParserState);
  const uses = (...names: unknown[]): boolean =>
    wrappers?.some((name) => names.includes(name)) ?? true;
  const assembler = new Assembler(options, saved?.entries);
  const json = uses('journal', 'json', 'stern')
    ? new IndentedJsonJoiner(maxRecordLength, assembler, saved?.json)
    : undefined;
  const journal =
    json && uses('journal')
      ? new JournalEntryJoiner(maxRecordLength, json, saved?.journal)
      : undefined;
  const first = journal ?? json ?? assembler;
  const html = uses('markdown')
    ? new HtmlUnescaper(first, saved && (saved.quotes ?? 'plain'))
    : undefined;
  const lines = new LineReader(html ?? first, options, saved?.lines);
  let ended = false;

  return {
    push(chunk) {
      if (ended) throw new TypeError('This log has ended; create another parser.');
      if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
        throw new TypeError('A log is given as a string or a Uint8Array.');
      }
      lines.push(chunk);
      return assembler.take();
    },
    peek: () => assembler.peek(),
    flush() {
      lines.flush();
      journal?.flush();
      assembler.flush();
      return assembler.take();
    },
    checkpoint() {
      const state: ParserState = {
        lines: lines.save(),
        quotes: html?.save(),
        journal: journal?.save(),
        json: json?.save(),
        entries: assembler.save(),
      };
      return toCheckpoint(state.lines.offset, state);
    },
    end() {
      if (ended) return [];
      ended = true;
      for (const stage of [lines, journal, json, assembler]) stage?.end();
      return assembler.take();
    },
  };
}

/**
 * Reads a whole log: klog's text or JSON format, bare or inside any stack of wrappers. It cannot
 * fail. A line that is not klog is a text entry, and a damaged record carries diagnostics.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 *
 * const log = 'Mar 04 09:00:01 n1 kubelet[71]: E0304 09:00:01.000002      71 run.go:9] "Failed" pod="a/b"';
 * for (const entry of parseLog(log)) {
 *   if (entry.kind === 'klog') console.log(entry.envelope?.host, entry.fields.pod); // n1 a/b
 * }
 * ```
 */
export function parseLog(input: string | Uint8Array, options?: ParseLogOptions): LogEntry[] {
  const parser = createLogParser(options);
  const entries = parser.push(input);
  for (const entry of parser.end()) entries.push(entry);
  return entries;
}
