// Go prints letters, marks, numbers, punctuation, symbols and the ASCII space as they are.
const NEEDS_ESCAPE = /["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
const SHORT_FORMS: Readonly<Record<string, string>> = {
  '\x07': '\\a',
  '\b': '\\b',
  '\f': '\\f',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\v': '\\v',
  '\\': '\\\\',
  '"': '\\"',
};

/**
 * Quotes text as Go's `%q` does. Half of a surrogate pair has no Go form and becomes U+FFFD.
 *
 * @example
 * ```ts
 * import { quoteGoString } from 'kubeparse/core';
 *
 * console.log(quoteGoString('say "hi"\n')); // "say \"hi\"\n"
 * ```
 * @category Read Go values
 */
export function quoteGoString(text: string): string {
  return `"${text.replace(NEEDS_ESCAPE, escapeCharacter)}"`;
}

function escapeCharacter(character: string): string {
  const short = SHORT_FORMS[character];
  if (short) return short;
  const code = character.codePointAt(0) ?? 0;
  if (code >= 0xd800 && code <= 0xdfff) return '\uFFFD';
  const hex = code.toString(16);
  if (code < 0x80) return `\\x${hex.padStart(2, '0')}`;
  return code < 0x10000 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
}
