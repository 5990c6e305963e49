/** The words of a systemd setting. */
export interface Words {
  words: string[];
  /** A quote is never closed; the last word holds the rest. */
  unterminated: boolean;
  /** How many words come before the first with an open quote or an unknown escape. */
  wellFormed: number;
  /** The index of the first word that is a `;` without quotes. */
  semicolon: number | undefined;
}

const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  s: ' ',
  t: '\t',
  v: '\v',
  '\\': '\\',
  '"': '"',
  "'": "'",
};
const CODE_POINT = /u[\da-fA-F]{4}|U000[\da-fA-F]{5}/y;
/** Several escapes in a row may be the bytes of one character. */
const BYTES = /(?:x[\da-fA-F]{2}|[0-3][0-7]{2})(?:\\(?:x[89abAB][\da-fA-F]|2[0-7]{2})){0,3}/y;

/** What the escape whose backslash is just before `at` stands for, and its length without it. */
type Unescape = (text: string, at: number) => [text: string, length: number] | undefined;

/** In a unit, backslashes are C escapes. */
export const asInUnit: Unescape = (text, at) => {
  CODE_POINT.lastIndex = BYTES.lastIndex = at;
  const point = CODE_POINT.exec(text)?.[0];
  if (point) return [String.fromCodePoint(parseInt(point.slice(1), 16)), point.length];
  const escapes = BYTES.exec(text)?.[0];
  if (escapes) {
    const bytes = escapes
      .split('\\')
      .map((digits) =>
        digits.startsWith('x') ? parseInt(digits.slice(1), 16) : parseInt(digits, 8),
      );
    return [new TextDecoder().decode(new Uint8Array(bytes)), escapes.length];
  }
  const meant = SIMPLE_ESCAPES[text.charAt(at)];
  return meant === undefined ? undefined : [meant, 1];
};

/** In the value of a `$VARIABLE`, a backslash only protects the next character. */
export const asInVariable: Unescape = (text, at) => [text.charAt(at), 1];

/** In a Windows path, a backslash is itself. */
export const asInWindows: Unescape = () => ['\\', 0];

/**
 * Splits at whitespace. Unlike in a shell, backslashes work inside both kinds of quotes, and an
 * unknown escape stays as written.
 */
export function splitWords(text: string, unescape: Unescape): Words {
  const words: string[] = [];
  let word: string | undefined;
  let quote: string | undefined;
  let firstUnknown: number | undefined;
  let semicolon: number | undefined;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (quote === undefined && ' \t\n\r'.includes(char)) {
      if (word !== undefined) words.push(word);
      word = undefined;
      continue;
    }
    if (word === undefined && /^;\s?$/.test(text.slice(at, at + 2))) semicolon ??= words.length;
    word ??= '';
    if (char === '\\') {
      const escape = unescape(text, at + 1);
      if (!escape) firstUnknown ??= words.length;
      const [meant, length] = escape ?? [text.slice(at, at + 2), 1];
      word += meant;
      at += length;
    } else if (char === quote) {
      quote = undefined;
    } else if (quote === undefined && (char === '"' || char === "'")) {
      quote = char;
    } else {
      word += char;
    }
  }
  if (word !== undefined) words.push(word);
  const unterminated = quote !== undefined;
  const wellFormed = firstUnknown ?? words.length - Number(unterminated);
  return { words, unterminated, wellFormed, semicolon };
}
