import { type LogCheckpoint, readCheckpoint, writeCheckpoint } from './checkpoints/checkpoint.js';
import { fromSaved, toSaved } from './checkpoints/convert.js';
import { Fingerprinter } from './checkpoints/fingerprint.js';
import type { LogEntry } from './entry.js';
import { lacksBreak } from './lines/line-reader.js';
import type { ParseLogOptions } from './options.js';
import { Previewer } from './records/preview.js';
import { restoreParts, saveParts } from './records/saved-parts.js';
import { Scanner, type ScannerState, type Unit } from './scanner.js';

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

const WRONG_UNIT: Readonly<Record<Unit, string>> = {
  bytes: "The checkpoint's offset counts bytes, so the log must go on as bytes, not as a string.",
  text: "The checkpoint's offset counts a string's units, so the log must go on as a string, not as bytes.",
};

/**
 * Creates the incremental scanner under {@link parseLog}, for input that arrives in pieces.
 *
 * @category Read logs
 * @throws TypeError if `wrappers` has an unknown name, `resume` is damaged or of another version, the
 * input is not in the unit of its offset, or `push` is called after `end`. RangeError if `timeZone` or
 * `referenceTime` is not valid.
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
  const saved = options.resume === undefined ? undefined : readCheckpoint(options.resume);
  const resumed = saved && fromSaved(saved);
  const parts = restoreParts(options, resumed?.entries);
  const scanner = new Scanner(options, parts, resumed);
  const previewer = new Previewer(options, parts);
  const fingerprinter = new Fingerprinter(saved?.lines.offset ?? 0, saved?.fingerprint);
  const { lines, html, journal, json, assembler } = scanner;
  /** The unit of the offset that the parser resumed from, until a chunk has come in it. */
  let expected = saved?.unit;
  let unit = expected;
  let hasEnded = false;

  function noteUnit(given: Unit): void {
    if (expected && expected !== given) throw new TypeError(WRONG_UNIT[expected]);
    expected = undefined;
    unit ??= given;
  }

  return {
    push(chunk) {
      if (hasEnded) throw new TypeError('This log has ended; create another parser.');
      if (typeof chunk === 'string' && chunk !== '') noteUnit('text');
      if (ArrayBuffer.isView(chunk) && chunk.length > 0) noteUnit('bytes');
      const entries = scanner.push(chunk);
      fingerprinter.push(chunk);
      if (options.lines && lacksBreak(chunk)) fingerprinter.push('\n');
      return entries;
    },
    peek: () => previewer.peek(),
    flush() {
      lines.flush();
      journal?.flush();
      assembler.flush();
      return assembler.take();
    },
    checkpoint() {
      const state: ScannerState = {
        unit,
        lines: lines.save(),
        quotes: html?.save(),
        journal: journal?.save(),
        json: json?.save(),
        entries: saveParts(parts),
      };
      return writeCheckpoint(toSaved(state, fingerprinter.current));
    },
    end() {
      if (hasEnded) return [];
      hasEnded = true;
      return scanner.end();
    },
  };
}
