import type { Diagnostic } from '@kubeparse/core';
import type { KlogCode, RefusedEntry } from '../entry.js';
import { type Line, diagnosticAt } from '../lines/line.js';

export const TOO_LONG = 'the record is longer than the limit `maxRecordLength`';

const CAUSES = {
  'klog/too-long': TOO_LONG,
  'klog/binary': 'binary data, not text; decompress or export it first',
  'klog/withheld': 'journalctl withheld a long or unprintable message; run it with `--all`',
  'klog/joined-lines':
    'several lines are joined without their line breaks; if each chunk is one line, as from readline, set the option `lines`',
} as const;

/** Says why a whole line cannot be read as it is. */
export const faultAt = (
  line: Line,
  code: keyof typeof CAUSES,
  source: string | undefined,
): Diagnostic<KlogCode> => diagnosticAt(line, 0, code, CAUSES[code], source);

/** Stands for the input that starts at `line`. */
export function refuse(
  line: Line,
  code: keyof typeof CAUSES,
  source: string | undefined,
): RefusedEntry {
  const { number, span } = line;
  return {
    kind: 'refused',
    diagnostics: [faultAt(line, code, source)],
    inputLine: number,
    ...(source !== undefined && { source }),
    ...(span && { range: { start: span.start, end: span.end } }),
  };
}

/** Chance makes short runs of printable bytes, but hardly ever one as long as this. */
const MIN_TEXT_AFTER_BINARY = 16;
const UNPRINTABLE = /[^\P{Cc}\t]|\uFFFD/u;

/** Whether a line is a piece of binary data. One stray NUL does not make it so. */
export function isBinary({ text, wrapping }: Line, afterBinary: boolean): boolean {
  if (!afterBinary && !text.includes('\0')) return false;
  const first = text.search(UNPRINTABLE);
  if (!afterBinary) return UNPRINTABLE.test(text.slice(first + 1));
  return first !== -1 || (text.length < MIN_TEXT_AFTER_BINARY && !wrapping.envelope);
}
