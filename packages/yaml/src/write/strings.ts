// Chooses the style of a string as kubectl does (go-yaml's `stringv` and its emitter).
import { ODD_SPACE } from '../syntax/characters.js';
import { ESCAPES } from '../syntax/quoted-scalar.js';
import { TIMESTAMP, resolvePlain } from '../values/scalars.js';

/** How many spaces each level is indented. */
export const INDENT = 2;
/** A line is broken at the first space after this column. */
const WIDTH = 80;

/** What is written only as an escape: controls, other line breaks, and all beyond U+FFFD. */
const NEEDS_ESCAPE = /[^\n -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/u;
const ESCAPED = /[^ !#-[\]-~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
/** A block does not show spaces at the end of a line. */
const SPACE_AT_LINE_END = / (?:\n|$)/;
/** Without quotes, these would be read as syntax. */
const SYNTAX = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?](?: |$)|---|\.\.\.)|:(?: |$)| #| $/;
/** A number in base 60. It is a string to Kubernetes, but not to other readers of YAML 1.1. */
const BASE_60 = /^[-+]?\d[\d_]*:[\d:]*\d(?:\.[\d_]*)?$/;

/**
 * Writes a string from `column` to the end of its last line. Its later lines start at `indent`.
 * A string without line breaks stays on one line if `column` is `-Infinity`.
 */
export function formatString(text: string, indent: number, column: number): string {
  const isMultiline = text.includes('\n');
  const needsDoubleQuotes =
    NEEDS_ESCAPE.test(text) || (isMultiline ? SPACE_AT_LINE_END.test(text) : isMisread(text));
  if (needsDoubleQuotes) return fold(`"${text.replace(ESCAPED, escape)}"`, indent, column);
  if (isMultiline) return formatBlock(text, indent);
  return fold(SYNTAX.test(text) ? `'${text.replaceAll("'", "''")}'` : text, indent, column);
}

/** Whether the text would be taken for another type, a merge or a slip, if it had no quotes. */
function isMisread(text: string): boolean {
  if (resolvePlain(text) !== text || text === '<<' || ODD_SPACE.test(text)) return true;
  return TIMESTAMP.test(text) || (BASE_60.test(text) && !/::|:(?:[6-9]\d|\d{3})/.test(text));
}

function escape(character: string): string {
  const letter = Object.keys(ESCAPES).find((key) => ESCAPES[key] === character);
  if (letter !== undefined) return `\\${letter}`;
  const point = character.codePointAt(0) ?? 0;
  // Half of a surrogate pair is not a character. Go reads it from JSON as U+FFFD too.
  if (point >= 0xd800 && point <= 0xdfff) return '\ufffd';
  const [prefix, digits] = point <= 0xff ? ['x', 2] : point <= 0xffff ? ['u', 4] : ['U', 8];
  return `\\${prefix}${point.toString(16).toUpperCase().padStart(digits, '0')}`;
}

function formatBlock(text: string, indent: number): string {
  const hint = /^[ \n]/.test(text) ? INDENT : '';
  const ending = text === '\n' || text.endsWith('\n\n') ? '+' : text.endsWith('\n') ? '' : '-';
  const lines = (ending === '-' ? text : text.slice(0, -1)).split('\n');
  const margin = ' '.repeat(indent);
  return `|${hint}${ending}\n${lines.map((line) => `${line && margin}${line}\n`).join('')}`;
}

/** Breaks a long scalar at spaces, which the reader puts back. A space beside a quote stays. */
function fold(written: string, indent: number, start: number): string {
  if (start + written.length <= WIDTH) return `${written}\n`;
  const characters = Array.from(written);
  const isDoubleQuoted = written.startsWith('"');
  const quoteLength = isDoubleQuoted || written.startsWith("'") ? 1 : 0;
  let column = start;
  const folded = characters.map((character, index) => {
    const isInside = index > quoteLength && index < characters.length - 1 - quoteLength;
    const isPastWidth = column++ > WIDTH;
    if (character !== ' ' || !isPastWidth || !isInside || characters[index - 1] === ' ') {
      return character;
    }
    // A line cannot start with a space, except with an escaped one.
    const escapeMark = characters[index + 1] === ' ' ? '\\' : '';
    if (escapeMark && !isDoubleQuoted) return character;
    column = indent + escapeMark.length;
    return `\n${' '.repeat(indent)}${escapeMark}`;
  });
  return `${folded.join('')}\n`;
}
