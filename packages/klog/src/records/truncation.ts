import { type Line, endsIn } from '../lines/line.js';

export const CUT_BY_PAGER = 'a pager cut this line at the edge of the screen; use `--no-pager`';
export const ELLIPSIZED = 'systemd left out a part of this line to fit the screen; use `--full`';

/** systemd keeps nine tenths of the width before its ellipsis, and the line's end after it. */
const ELLIPSIS_AT = 0.9;
const MIN_CUT_LENGTH = 20;
const MAX_SCREEN_WIDTH = 400;
const DOT = 0x2e;
const ELLIPSIS = 0x2026;

/**
 * Whether the line ends in the `>` with which `less` marks a line that is too wide. Text can end so
 * by chance, so that counts only in the journal, or where the body `isQuoted` as a structured one is.
 */
export function isCutByPager({ text, wrapping }: Line, isQuoted: boolean): boolean {
  if (!endsIn(text, '>') || text.length < MIN_CUT_LENGTH) return false;
  const closesBracket = /^<[^>]*>+$/.test(text.slice(Math.max(0, text.lastIndexOf('<'))));
  if (closesBracket || text.endsWith('->')) return false;
  return isQuoted || (wrapping.envelope?.process !== undefined && !text.endsWith('=>'));
}

/** The index at which systemd has put an ellipsis into a line of the journal, or -1. */
export function findEllipsis({ text, wrapping }: Line): number {
  if (wrapping.envelope?.process === undefined || text.length > MAX_SCREEN_WIDTH) return -1;
  const expected = Math.floor(text.length * ELLIPSIS_AT);
  const last = Math.min(expected + 1, text.length - 5);
  for (let position = Math.max(MIN_CUT_LENGTH, expected - 3); position <= last; position++) {
    const code = text.charCodeAt(position);
    // Dots before a space or a quote are how programs say that they are working.
    if (code === ELLIPSIS || (code === DOT && /^[^.]\.{3}[^. "]/.test(text.slice(position - 1)))) {
      return position;
    }
  }
  return -1;
}
