import { excerpt } from '../diagnostics/excerpt.js';
import { type Result, failure, resultOf } from '../diagnostics/result.js';

const BACKSLASH = 0x5c;
const SIMPLE_NAMES = 'abfnrtv\\"';
const SIMPLE_VALUES = '\x07\b\f\n\r\t\v\\"';
/** A whole run of byte escapes is one match, since one character can span several. */
const ESCAPE =
  /((?:\\x[\da-fA-F]{2}|\\[0-3][0-7]{2}){1,65536})|\\(u[\da-fA-F]{4}|U[\da-fA-F]{8})|\\([^]?)/g;
/** In percent-encoding: a lead byte with as many further bytes as it asks for, or a single byte. */
const UTF8_SEQUENCE = /%[cd].%[89ab].|%e.(?:%[89ab].){2}|%f.(?:%[89ab].){3}|%../g;

/**
 * Reads a double-quoted Go string, as `%q` and klog write them. Byte escapes that are not valid
 * UTF-8 have no JavaScript form and become U+FFFD.
 *
 * @example
 * ```ts
 * import { unquoteGoString } from 'kubeparse/core';
 *
 * console.log(unquoteGoString('"caf\\xc3\\xa9"').value); // café
 * ```
 * @category Read Go values
 */
export function unquoteGoString(quoted: string): Result<string, 'string/invalid'> {
  const invalid = (cause: string): Result<never, 'string/invalid'> =>
    failure('string/invalid', `${excerpt(quoted)} is not a quoted Go string: ${cause}`);
  if (!quoted.startsWith('"')) return invalid('it does not start with a double quote');
  const close = closingQuote(quoted, 0);
  if (close === -1) return invalid('the closing quote is missing');
  if (close < quoted.length - 1) return invalid('text follows the closing quote');
  if (quoted.includes('\n')) return invalid('a line break must be written as \\n');
  const text = unescapeGo(quoted.slice(1, -1));
  return text === undefined ? invalid('it holds an escape that Go does not have') : resultOf(text);
}

/** The index of the quote that closes the one at `open`, or -1. */
export function closingQuote(text: string, open: number): number {
  let quote = text.indexOf('"', open + 1);
  while (quote !== -1) {
    let before = quote - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((quote - before) % 2 === 1) break;
    quote = text.indexOf('"', quote + 1);
  }
  return quote;
}

/** Decodes the text between the quotes; `undefined` if an escape is not Go's. */
export function unescapeGo(content: string): string | undefined {
  let text = '';
  let position = 0;
  for (const { 0: escape, 1: bytes, 2: codePoint, 3: name, index } of content.matchAll(ESCAPE)) {
    const decoded = bytes
      ? decodeBytes(bytes)
      : codePoint
        ? decodeCodePoint(codePoint)
        : name && SIMPLE_VALUES[SIMPLE_NAMES.indexOf(name)];
    if (!decoded) return undefined;
    text += content.slice(position, index) + decoded;
    position = index + escape.length;
  }
  return text + content.slice(position);
}

function decodeCodePoint(escape: string): string | undefined {
  const code = parseInt(escape.slice(1), 16);
  return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)
    ? undefined
    : String.fromCodePoint(code);
}

/** Go counts each byte of a broken sequence as one bad character, where TextDecoder merges them. */
function decodeBytes(escapes: string): string {
  return escapes
    .replace(
      /\\(x?)(\w+)/g,
      (_, hex: string, digits: string) =>
        `%${parseInt(digits, hex ? 16 : 8)
          .toString(16)
          .padStart(2, '0')}`,
    )
    .replace(UTF8_SEQUENCE, (sequence) => {
      try {
        return decodeURIComponent(sequence);
      } catch {
        return '\uFFFD'.repeat(sequence.length / 3);
      }
    });
}
