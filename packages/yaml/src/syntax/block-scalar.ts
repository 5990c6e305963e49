import { END, NEWLINE, PIPE, SPACE, TAB, isBlank } from './characters.js';
import { foldBreaks } from './plain-scalar.js';
import { Fault, type Reader } from './reader.js';
import { peek, skipToToken, tabFault } from './tokens.js';

const HEADER = /([|>](?:[+-][1-9]?|[1-9][+-]?)?)[ \t]*(?:#[^\n]*)?\n/y;

/** Reads the lines under a `|` or `>`, for a parent at the column `parentIndent`. */
export function scanBlockScalar(reader: Reader, parentIndent: number): string {
  const { text } = reader;
  const isLiteral = peek(reader) === PIPE;
  const header = scanHeader(reader);
  const stated = Number(/\d/.exec(header)?.[0] ?? 0);
  const indent =
    stated > 0
      ? Math.max(parentIndent, 0) + stated
      : Math.max(detectIndent(reader), parentIndent + 1, 1);

  // Joined once: a string grown line by line keeps a node for each, which the collector must copy.
  const parts: string[] = [];
  let breaks = skipEmptyLines(reader, indent);
  let canFold = false;
  while (reader.offset - reader.lineStart === indent && peek(reader) !== END) {
    // Folding leaves the breaks around a line that is indented further.
    const isFoldable = !isLiteral && !isBlank(peek(reader));
    const end = text.indexOf('\n', reader.offset);
    const separator = canFold && isFoldable ? foldBreaks(breaks) : '\n'.repeat(breaks);
    parts.push(separator, text.slice(reader.offset, end));
    canFold = isFoldable;
    reader.end = end;
    reader.offset = reader.lineStart = end + 1;
    breaks = 1 + skipEmptyLines(reader, indent);
  }
  skipToToken(reader, false);

  const value = parts.join('');
  if (header.includes('+')) return value + '\n'.repeat(breaks);
  return header.includes('-') || value === '' ? value : `${value}\n`;
}

function scanHeader(reader: Reader): string {
  const { text, offset } = reader;
  HEADER.lastIndex = offset;
  const header = HEADER.exec(text)?.[1];
  if (header === undefined) {
    const message = `\`${text.charAt(offset)}\` starts a block of text on the next line; move the text there, or quote the value`;
    throw new Fault('yaml/syntax', message, offset);
  }
  reader.start = offset;
  reader.end = offset + header.length;
  reader.offset = reader.lineStart = HEADER.lastIndex;
  return header;
}

/** The widest indentation up to and including the first line with text. */
function detectIndent({ text, offset: start }: Reader): number {
  let widest = 0;
  for (let offset = start, width = 0; ; offset++) {
    const code = text.charCodeAt(offset);
    if (code === SPACE) widest = Math.max(widest, ++width);
    else if (code === NEWLINE) width = 0;
    else if (code === TAB) throw tabFault(offset);
    else return widest;
  }
}

/** Moves past empty lines, which it counts, and up to `indent` spaces of the next. */
function skipEmptyLines(reader: Reader, indent: number): number {
  const { text } = reader;
  for (let lines = 0; ; lines++) {
    const limit = reader.lineStart + indent;
    let { offset } = reader;
    while (offset < limit && text.charCodeAt(offset) === SPACE) offset++;
    reader.offset = offset;
    const code = text.charCodeAt(offset);
    if (code === TAB && offset < limit) throw tabFault(offset);
    if (code !== NEWLINE) return lines;
    reader.offset = reader.lineStart = offset + 1;
  }
}
