// Stage 1: the text as words, and what the shape of a word says about it.
import { readScalar } from '@kubeparse/yaml/internal';

/** The words of a text, and the offset of each. */
export interface Words {
  readonly words: readonly string[];
  readonly offsets: readonly number[];
}

/** Opens a block scalar, the only kind of multi-line text that kubectl writes without quotes. */
export const BLOCK_HEADER = /^\|\d?[+-]?$/;
/** kubectl quotes text that starts like this. */
export const INDICATOR = /^(?:[#,[\]{}&*!|>'"%@`]|[-?]$|---)/;
const LONGEST_KEY = 320;

/** Cuts a text at its whitespace. */
export function splitWords(text: string): Words {
  const words: string[] = [];
  const offsets: number[] = [];
  for (const match of text.matchAll(/[^ \t\n]+/g)) {
    words.push(match[0]);
    offsets.push(match.index);
  }
  return { words, offsets };
}

/** The key that a word is, if kubectl could have written it as one. */
export function keyOf(word: string): string | undefined {
  if (!word.endsWith(':') || word.length > LONGEST_KEY) return undefined;
  if (!INDICATOR.test(word)) return word.slice(0, -1) || undefined;
  // Only a key that would not read as text is quoted, which rules out those of embedded JSON.
  const quoted = /^"([\w.-]+)":$/.exec(word)?.[1];
  return quoted && readScalar(quoted) !== quoted ? quoted : undefined;
}

/** Whether kubectl may write the key `later` after `earlier`. It sorts letters after all else. */
export function sortsAfter(later: string, earlier: string): boolean {
  let index = 0;
  while (index < later.length && later[index] === earlier[index]) index++;
  const a = earlier.charAt(index);
  const b = later.charAt(index);
  // Digits are sorted as numbers; among them and punctuation, any order is let through.
  return isLetter(a) ? isLetter(b) && b > a : b !== '';
}

function isLetter(character: string): boolean {
  return /[a-z]/i.test(character);
}

/** What follows the closing `quote` in a piece of a quoted scalar, if it is closed there. */
export function afterQuote(piece: string, quote: string): string | undefined {
  const bare = piece.replace(quote === '"' ? /\\./g : /''/g, '_');
  const index = bare.indexOf(quote);
  return index === -1 ? undefined : bare.slice(index + 1);
}
