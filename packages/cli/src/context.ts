import { type Diagnostic, formatDiagnostic } from '@kubeparse/core';
import type { Io } from './io.js';
import { type Colors, colorsFor } from './output/colors.js';
import { type Progress, createProgress } from './output/progress.js';
import { type Writer, createWriter } from './output/writer.js';

/** What the command itself can find wrong, beside the libraries' diagnostics. */
export type CliCode =
  | 'cli/unreadable'
  | 'cli/corrupt-gzip'
  | 'cli/archive'
  | 'cli/too-large'
  | 'cli/empty'
  | 'cli/no-records'
  | 'cli/no-year'
  | 'cli/no-startup'
  | 'cli/no-pods'
  | 'cli/no-events'
  | 'cli/invalid'
  | 'cli/upgrade-blocked'
  | 'cli/not-seen'
  | 'cli/not-compared'
  | 'cli/more-diagnostics'
  | 'cli/unwritable'
  | 'cli/internal';

/** What every command works with. */
export interface Context {
  readonly io: Io;
  readonly out: Writer;
  readonly progress: Progress;
  /** The colours of standard output, which do nothing where it has none. */
  readonly colors: Colors;
  /** The width to wrap to. */
  readonly width: number;
  /** How many errors there have been. Any makes the exit code 1. */
  readonly errorCount: number;
  /** Prints a diagnostic on standard error, with a code frame if `text` is given. */
  report(diagnostic: Diagnostic, text?: string): void;
  /** Reports an error about a whole input, or about none in particular. */
  fail(code: CliCode, message: string, file?: string): void;
}

const DEFAULT_WIDTH = 100;

export function createContext(io: Io): Context {
  const progress = createProgress(io);
  const out = createWriter(io.stdout, () => {
    if (io.stdout.isTTY) progress.clear();
  });
  const errorColors = colorsFor(io.stderr, io.env);
  let errorCount = 0;
  // There is nowhere left to complain about a closed standard error.
  io.stderr.on('error', () => undefined);

  function report(diagnostic: Diagnostic, text?: string): void {
    const isError = diagnostic.severity === 'error';
    if (isError) errorCount++;
    const [heading, ...frame] = formatDiagnostic(diagnostic, { text }).split('\n');
    const paint = isError ? errorColors.red : errorColors.yellow;
    // What was printed before the diagnostic should appear before it.
    void out.flush();
    progress.clear();
    io.stderr.write(`${[paint(heading), ...frame].join('\n')}\n`);
  }

  return {
    io,
    out,
    progress,
    colors: colorsFor(io.stdout, io.env),
    width: widthOf(io),
    get errorCount() {
      return errorCount;
    },
    report,
    fail(code, message, file) {
      report({ severity: 'error', code, message, ...(file !== undefined && { file }) });
    },
  };
}

/** A terminal that does not know its size says 0. */
function widthOf({ stdout: { columns = 0 } }: Io): number {
  return columns > 0 ? columns : DEFAULT_WIDTH;
}
