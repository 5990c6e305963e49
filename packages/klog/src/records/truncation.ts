import type { Line } from '../lines/line.js';

/** How a line was shortened for the screen. */
export interface Truncation {
  readonly by: 'pager' | 'ellipsis';
  readonly position: number;
  readonly message: string;
}

/** systemd keeps nine tenths of the width before its ellipsis, and the line's end after it. */
const ELLIPSIS_AT = 0.9;
const MAX_SCREEN_WIDTH = 400;

/**
 * Finds the mark of `less`, which ends a line that is too wide with `>`, or of systemd's ellipsis.
 * Text can have both by chance, so it looks only in the journal and in a body that starts with a quote.
 */
export function findTruncation(
  { text, wrapping }: Line,
  bodyStart: number,
): Truncation | undefined {
  const { length } = text;
  const isJournal = wrapping.envelope?.process !== undefined;
  if (text[length - 1] === '>') {
    const isQuoted = text[bodyStart] === '"' || text[0] === '{';
    const closesBracket = /^<[^>]*>+$/.test(text.slice(Math.max(0, text.lastIndexOf('<'))));
    const isArrow = text[length - 2] === '-' || (text[length - 2] === '=' && !isQuoted);
    if (length < 2 || closesBracket || isArrow || !(isQuoted || isJournal)) return undefined;
    const message = 'a pager cut this line at the edge of the screen; use `--no-pager`';
    return { by: 'pager', position: length - 1, message };
  }
  if (!isJournal || length > MAX_SCREEN_WIDTH) return undefined;
  const expected = Math.floor(length * ELLIPSIS_AT);
  for (let position = expected - 3; position <= expected + 1 && position < length - 4; position++) {
    const isDots = text[position] === '.' && /^[^.]\.\.\.[^. "]/.test(text.slice(position - 1));
    if (!isDots && text[position] !== '…') continue;
    const message = 'systemd left out a part of this line to fit the screen; use `--full`';
    return { by: 'ellipsis', position, message };
  }
  return undefined;
}
