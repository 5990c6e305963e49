// Where a nested value ends in a text: in brackets, or in the indented lines of YAML.
import { endOfMatch } from './named-values.js';

/** A bracket, or a quoted text, which closes at a quote with as many backslashes as it opened with. */
const MARKS = /((?<!\\)\\*"|(?<=[\s:=,[{])')[^]*?(?:(?<!\\)\1|$)|[[\]{}]/g;
/** A closing bracket after which its word goes on. A key after a separator starts a new word. */
export const BRACKET_IN_WORD =
  /.(?:[^\s,;"\\\]})]|[,;\]})][,;[\]{})]{0,7}(?!(?<![\]})])[\w.-]{1,100}[:=])[^\s,;"'\\[\]{})])/y;
/** A closing bracket and the mark that ends its clause or its quoted text. */
const BRACKET_IN_SENTENCE = /.[\]})]{0,8}[:.'](?:\s|$)/y;
/** A key and its quoted value, whose later lines need no indent. */
const QUOTED_FIELD = /[\w.-]+: +(\\*["'])[^]*?(?:(?<!\\)\1|$)/y;
/** A line break, also one that is escaped inside a quoted text, and the indent after it. */
const LINE_START = /(\r?\n|(?<!\\)\\+n)([ \t]*)/g;
/** A colon that ends its line in YAML, and the blanks up to the next text. */
export const BLOCK_OPENING = /:[ \t]*(?:#[^\n\\]{0,200})?(?=[\r\n]|\\+[rn])(?:\s|\\+[rn]){1,200}/y;

/** Where the bracket before `inside` closes, outside of quotes; else the end of the text. */
export function closingBracket(text: string, inside: number, from: number = inside): number {
  const [opener, closer] = text[inside - 1] === '[' ? '[]' : '{}';
  MARKS.lastIndex = from;
  for (let depth = 1, mark; (mark = MARKS.exec(text));) {
    if (mark[0] === opener) depth++;
    else if (mark[0] === closer && --depth === 0) return mark.index;
  }
  return text.length;
}

/** Where a map closes. Go prints values without quotes, so a bracket in a word belongs to a value. */
export function endOfMap(text: string, inside: number): number {
  let end = closingBracket(text, inside);
  while (endOfMatch(BRACKET_IN_WORD, text, end) && !endOfMatch(BRACKET_IN_SENTENCE, text, end)) {
    end = closingBracket(text, inside, end + 1);
  }
  return end;
}

/** Where the lines end that are nested under the key whose colon is at `colon`. */
export function endOfBlock(text: string, colon: number): number {
  let ownBreak: string | undefined;
  let ownIndent: number | undefined;
  LINE_START.lastIndex = colon;
  for (let line; (line = LINE_START.exec(text));) {
    const [, lineBreak, { length: indent } = ''] = line;
    ownBreak ??= lineBreak;
    // A break that is escaped otherwise is part of a value. Empty lines and comments end nothing.
    if (lineBreak !== ownBreak || /[\r\n\\#]/.test(text.charAt(LINE_START.lastIndex))) continue;
    ownIndent ??= indent;
    if (indent === 0 || indent < ownIndent) return line.index;
    LINE_START.lastIndex =
      endOfMatch(QUOTED_FIELD, text, LINE_START.lastIndex) ?? LINE_START.lastIndex;
  }
  return text.length;
}
