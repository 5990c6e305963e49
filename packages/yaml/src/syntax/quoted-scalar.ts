import { getOwn } from '@kubeparse/core/internal';
import { BACKSLASH, DOUBLE_QUOTE, END, NEWLINE, SINGLE_QUOTE, isBlank } from './characters.js';
import { foldBreaks } from './plain-scalar.js';
import { Fault, type Reader, quote } from './reader.js';
import { endToken, peek, unclosedFault } from './tokens.js';

/** What each letter after a backslash stands for. Kubernetes accepts `\/` only in JSON. */
export const ESCAPES: Readonly<Record<string, string>> = {
  '0': '\0',
  a: '\x07',
  b: '\b',
  t: '\t',
  '\t': '\t',
  n: '\n',
  v: '\v',
  f: '\f',
  r: '\r',
  e: '\x1b',
  ' ': ' ',
  '"': '"',
  "'": "'",
  '\\': '\\',
  N: '\x85',
  _: '\xa0',
  L: '\u2028',
  P: '\u2029',
};
const HEX_DIGITS: Readonly<Record<string, number>> = { x: 2, u: 4, U: 8 };

/** Reads a string in single or double quotes. Its later lines may have any indentation. */
export function scanQuotedScalar(reader: Reader, inFlow: boolean): string {
  const { text, offset: start } = reader;
  const quote = peek(reader);
  let value = '';
  let from = start + 1;
  for (let offset = from; ;) {
    const code = text.charCodeAt(offset);
    if (code === quote) {
      value += text.slice(from, offset);
      if (quote === DOUBLE_QUOTE || text.charCodeAt(offset + 1) !== SINGLE_QUOTE) {
        endToken(reader, offset + 1, inFlow);
        return value;
      }
      from = offset + 1;
      offset += 2;
    } else if (code === NEWLINE) {
      let end = offset;
      while (end > from && isBlank(text.charCodeAt(end - 1))) end--;
      value += text.slice(from, end) + foldBreaks(skipBreaks(reader, offset));
      from = offset = reader.offset;
    } else if (code === BACKSLASH && quote === DOUBLE_QUOTE) {
      value += text.slice(from, offset) + scanEscape(reader, offset);
      from = offset = reader.offset;
    } else if (code === END) {
      throw unclosedFault(reader, start);
    } else {
      offset++;
    }
  }
}

/** Moves from a line break to the next text, and counts the breaks on the way. */
function skipBreaks(reader: Reader, start: number): number {
  let breaks = 0;
  reader.offset = start;
  for (let code = NEWLINE; code !== END && isBlank(code); code = peek(reader)) {
    reader.offset++;
    if (code === NEWLINE) {
      breaks++;
      reader.lineStart = reader.offset;
    }
  }
  return breaks;
}

function scanEscape(reader: Reader, start: number): string {
  const { text } = reader;
  const letter = text.charAt(start + 1);
  if (letter === '\n') return '\n'.repeat(skipBreaks(reader, start + 1) - 1);
  reader.offset = start + 2;
  const simple = getOwn(ESCAPES, letter);
  if (simple !== undefined) return simple;

  reader.offset += getOwn(HEX_DIGITS, letter) ?? 0;
  const digits = text.slice(start + 2, reader.offset);
  const isHex = /^[\da-f]+$/i.test(digits);
  const point = isHex ? parseInt(digits, 16) : Infinity;
  if (point < 0xd800 || (point > 0xdfff && point <= 0x10ffff)) return String.fromCodePoint(point);

  const end = isHex ? reader.offset : start + 2;
  const advice = isHex ? 'write the character itself' : 'double the backslash or use single quotes';
  const message = `${quote(reader, text.slice(start, end))} is not an escape in YAML; ${advice}`;
  throw new Fault('yaml/syntax', message, start, end);
}
