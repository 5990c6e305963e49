import {
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  COMMA,
  DASH,
  END,
  HASH,
  NEWLINE,
  ODD_SPACE,
  OPEN_BRACE,
  OPEN_BRACKET,
  QUESTION,
  SPACE,
  TAB,
  isBlank,
} from './characters.js';
import type { Reader } from './reader.js';
import { skipToToken, tabFault } from './tokens.js';

const RESERVED = ',[]{}#&*!|>\'"%@`';
const LOWER_A = 0x61;

/** Whether the next token is a scalar without quotes. */
export function atPlainScalar({ text, offset }: Reader, inFlow: boolean): boolean {
  const code = text.charCodeAt(offset);
  if (code >= LOWER_A && code < OPEN_BRACE) return true;
  if (code === DASH || code === COLON || code === QUESTION) {
    return (code === DASH || !inFlow) && !isBlank(text.charCodeAt(offset + 1));
  }
  return code !== END && !RESERVED.includes(text.charAt(offset));
}

/** Reads a scalar without quotes, which goes on over the lines that are indented beyond `indent`. */
export function scanPlainScalar(reader: Reader, indent: number, inFlow: boolean): string {
  const { text } = reader;
  let earlierLines = '';
  let from = reader.offset;
  let end = wordEnd(text, from, inFlow);
  let offset = end;
  for (;;) {
    let breaks = 0;
    let code = text.charCodeAt(offset);
    for (; code !== END && isBlank(code); code = text.charCodeAt(++offset)) {
      if (code === NEWLINE) {
        breaks++;
        reader.lineStart = offset + 1;
      } else if (code === TAB && breaks > 0 && offset - reader.lineStart <= indent) {
        throw tabFault(offset);
      }
    }
    if (offset === end || code === HASH) break;
    if (breaks > 0 && !inFlow && offset - reader.lineStart <= indent) break;
    const next = wordEnd(text, offset, inFlow);
    if (next === offset) break;
    if (breaks > 0) {
      earlierLines += text.slice(from, end) + foldBreaks(breaks);
      from = offset;
    }
    offset = end = next;
  }
  if (reader.hasOddSpaces) reader.noBreakSpace ??= findNoBreakSpace(text, reader.offset, end);
  reader.end = end;
  reader.offset = offset;
  skipToToken(reader, inFlow);
  return earlierLines + text.slice(from, end);
}

/** Finds one where whitespace was meant: around the scalar, or after a leading `-` or `key:`. */
function findNoBreakSpace(text: string, start: number, end: number): number | undefined {
  const lead = /^(?:-|[\w./-]+:)?/.exec(text.slice(start, end))?.[0] ?? '';
  return [start + lead.length, end - 1].find((offset) => ODD_SPACE.test(text.charAt(offset)));
}

/** What line breaks inside a scalar stand for: one is a space, and each further one is itself. */
export function foldBreaks(breaks: number): string {
  return breaks === 1 ? ' ' : '\n'.repeat(breaks - 1);
}

function wordEnd(text: string, start: number, inFlow: boolean): number {
  for (let offset = start; ; offset++) {
    const code = text.charCodeAt(offset);
    if (code <= SPACE) return offset;
    if (code === COLON && isBlank(text.charCodeAt(offset + 1))) return offset;
    if (inFlow && endsFlowWord(code)) return offset;
  }
}

// Unlike the YAML specification, Kubernetes also ends a word at `?`.
function endsFlowWord(code: number): boolean {
  return (
    code === COMMA ||
    code === QUESTION ||
    code === OPEN_BRACKET ||
    code === CLOSE_BRACKET ||
    code === OPEN_BRACE ||
    code === CLOSE_BRACE
  );
}
