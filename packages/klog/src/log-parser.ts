import { type LogCheckpoint, writeCheckpoint } from './checkpoints/checkpoint.js';
import { toSaved } from './checkpoints/convert.js';
import { Fingerprinter } from './checkpoints/fingerprint.js';
import { openScanner, unitOf } from './checkpoints/resume.js';
import type { LogEntry } from './entry.js';
import { lacksBreak } from './lines/line-reader.js';
import type { ParseLogOptions } from './options.js';
import { Previewer } from './records/preview.js';
import { saveParts } from './records/saved-parts.js';
import type { ScannerState } from './scanner.js';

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
  const { scanner, parts, saved } = openScanner(options);
  const previewer = new Previewer(options, parts);
  const fingerprinter = new Fingerprinter(saved?.lines.offset ?? 0, saved?.fingerprint);
  const { lines, html, journal, json, assembler } = scanner;
  /** The unit of the offset that the parser resumed from, until a chunk has come in it. */
  let expected = saved?.unit;
  let unit = expected;
  let hasEnded = false;

  return {
    push(chunk) {
      if (hasEnded) throw new TypeError('This log has ended; create another parser.');
      const given = unitOf(chunk, expected);
      if (given) expected = undefined;
      unit ??= given;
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
