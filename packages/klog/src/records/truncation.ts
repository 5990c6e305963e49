import { type Line, endsIn } from '../lines/line.js';

/** How a line was shortened for the screen. */
export interface Truncation {
  readonly by: 'pager' | 'ellipsis';
  readonly position: number;
  readonly message: string;
}

/** systemd keeps nine tenths of the width before its ellipsis, and the line's end after it. */
const ELLIPSIS_AT = 0.9;
const MIN_CUT_LENGTH = 20;
const MAX_SCREEN_WIDTH = 400;
const DOT = 0x2e;
const ELLIPSIS = 0x2026;

/**
 * Finds the mark of `less`, which ends a line that is too wide with `>`, or of systemd's ellipsis.
 * Text can have both by chance, so it looks only in the journal and in a body that starts with a quote.
 */
export function findTruncation(line: Line, bodyStart: number): Truncation | undefined {
  const { text } = line;
  const isJournal = line.wrapping.envelope?.process !== undefined;
  if (endsIn(text, '>')) return findPagerMark(text, bodyStart, isJournal);
  return isJournal && text.length <= MAX_SCREEN_WIDTH ? findEllipsis(text) : undefined;
}

function findPagerMark(
  text: string,
  bodyStart: number,
  isJournal: boolean,
): Truncation | undefined {
  const isQuoted = text[bodyStart] === '"' || text.startsWith('{');
  const closesBracket = /^<[^>]*>+$/.test(text.slice(Math.max(0, text.lastIndexOf('<'))));
  const isArrow = text.endsWith('->') || (text.endsWith('=>') && !isQuoted);
  if (text.length < MIN_CUT_LENGTH || closesBracket || isArrow || !(isQuoted || isJournal))
    return undefined;
  const message = 'a pager cut this line at the edge of the screen; use `--no-pager`';
  return { by: 'pager', position: text.length - 1, message };
}

function findEllipsis(text: string): Truncation | undefined {
  const expected = Math.floor(text.length * ELLIPSIS_AT);
  const last = Math.min(expected + 1, text.length - 5);
  for (let position = Math.max(MIN_CUT_LENGTH, expected - 3); position <= last; position++) {
    const code = text.charCodeAt(position);
    // Dots before a space or a quote are how programs say that they are working.
    if (code === ELLIPSIS || (code === DOT && /^[^.]\.{3}[^. "]/.test(text.slice(position - 1)))) {
      const message = 'systemd left out a part of this line to fit the screen; use `--full`';
      return { by: 'ellipsis', position, message };
    }
  }
  return undefined;
}
