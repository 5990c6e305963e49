import { excerpt } from '@kubeparse/core/internal';
import {
  COLON,
  DOUBLE_QUOTE,
  END,
  HASH,
  NEWLINE,
  SINGLE_QUOTE,
  SPACE,
  TAB,
  isBlank,
} from './characters.js';
import { Fault, type Reader, quote } from './reader.js';

/** The next character. */
export function peek(reader: Reader): number {
  return reader.text.charCodeAt(reader.offset);
}

/** The column of the next token, from 0. The end of the document is left of every column. */
export function column(reader: Reader): number {
  return peek(reader) === END ? -1 : reader.offset - reader.lineStart;
}

/** Whether the next token is the first on its line. */
export function startsLine(reader: Reader): boolean {
  return reader.lineStart >= reader.end;
}

/** Whether the next token is `-`, `?` or `:` on its own, and not the start of a word. */
export function atIndicator(reader: Reader, code: number): boolean {
  return peek(reader) === code && isBlank(reader.text.charCodeAt(reader.offset + 1));
}

/** Whether a colon follows on the same line, which makes a key of what was just read. */
export function atKeyColon(reader: Reader, inFlow: boolean): boolean {
  return (inFlow ? peek(reader) === COLON : atIndicator(reader, COLON)) && !startsLine(reader);
}

/** Moves past spaces, line breaks and comments. */
export function skipToToken(reader: Reader, inFlow: boolean): void {
  const { text } = reader;
  let { offset } = reader;
  for (; ; offset++) {
    const code = text.charCodeAt(offset);
    if (code === SPACE) continue;
    if (code === NEWLINE) reader.lineStart = offset + 1;
    else if (code === HASH) offset = text.indexOf('\n', offset) - 1;
    else if (code !== TAB) break;
    else if (!inFlow && startsLine(reader)) throw tabFault(offset);
  }
  reader.offset = offset;
}

/** Ends the current token at `end` and moves to the next. */
export function endToken(reader: Reader, end: number, inFlow: boolean): void {
  reader.offset = reader.end = end;
  skipToToken(reader, inFlow);
}

/** The fault for a tab where indentation is measured. */
export function tabFault(offset: number): Fault {
  return new Fault('yaml/syntax', 'a tab cannot indent YAML; use spaces', offset);
}

/** The fault for a quote or bracket that is never closed. */
export function unclosedFault(reader: Reader, start: number): Fault {
  const opener = excerpt(reader.text.charAt(start));
  const message = `this ${opener} is never closed; close it, or check whether the input was cut short`;
  return new Fault('yaml/unterminated', message, start);
}

/** The fault for a token that does not belong where it is. `advice` says what would. */
export function unexpectedFault(reader: Reader, advice: string): Fault {
  const { text, offset, start, lineStart } = reader;
  // A quote that lacks its partner runs on to the next one, and the trouble shows only there.
  const opener = text.charCodeAt(start);
  const isQuoted = opener === DOUBLE_QUOTE || opener === SINGLE_QUOTE;
  if (isQuoted && start < lineStart && text.charCodeAt(offset - 1) === opener) {
    return unclosedFault(reader, start);
  }
  let end = offset + 1;
  while (end < text.length && !isBlank(text.charCodeAt(end))) end++;
  const message = `unexpected ${quote(reader, text.slice(offset, end))}; ${advice}`;
  return new Fault('yaml/syntax', message, offset, end);
}
