import type { JsonValue } from '@kubeparse/core';
import {
  BACKSLASH,
  CLOSE_BRACE,
  CLOSE_BRACKET,
  COLON,
  DOUBLE_QUOTE,
  OPEN_BRACE,
  OPEN_BRACKET,
  SPACE,
  isBlank,
} from './characters.js';

/** What a glance at the brackets and strings of a JSON object or array shows. */
export interface Outline {
  /** The offset after its closing bracket. */
  end: number;
  /** How many keys are written in it, at any depth. */
  keys: number;
}

const SURROGATE_ESCAPE = /\\u[dD][89a-fA-F]/;
const VALUE_START = /\s*(?:["[{]|[\w.+-]+\s*[,}])/y;

/** Outlines the object or array at `start`, unless it is never closed. Nothing is validated. */
export function outlineJson(text: string, start: number): Outline | undefined {
  let keys = 0;
  let open = 0;
  for (let offset = start; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === SPACE) continue;
    if (code === DOUBLE_QUOTE) offset = stringEnd(text, offset) - 1;
    else if (code === COLON) keys++;
    else if (code === OPEN_BRACE || code === OPEN_BRACKET) open++;
    else if ((code === CLOSE_BRACE || code === CLOSE_BRACKET) && --open === 0) {
      return { end: offset + 1, keys };
    }
  }
  return undefined;
}

/** The offset after the string that opens at `start`, or the end of the text. */
export function stringEnd(text: string, start: number): number {
  for (let quote = start; (quote = text.indexOf('"', quote + 1)) !== -1;) {
    if (!isEscaped(text, quote)) return quote + 1;
  }
  return text.length;
}

/**
 * Whether what `JSON.parse` made of a text can be taken as it is: no key was repeated, no number
 * rounded, no limit passed, and no escape may stand for half a character.
 */
export function isFaithful(value: JsonValue, text: string, maxDepth: number): boolean {
  if (text.includes('\\u') && SURROGATE_ESCAPE.test(text)) return false;
  const keys = countKeys(value, maxDepth);
  return keys === estimateKeys(text) || keys === outlineJson(text, 0)?.keys;
}

/** Counts the keys that were kept. Gives NaN past the depth limit, or for a doubtful number. */
function countKeys(value: JsonValue | undefined, levelsLeft: number): number {
  if (typeof value === 'number') {
    return Math.abs(value) > Number.MAX_SAFE_INTEGER || Object.is(value, -0) ? NaN : 0;
  }
  if (typeof value !== 'object' || value === null) return 0;
  if (levelsLeft <= 0) return NaN;
  let keys = 0;
  if (Array.isArray(value)) for (const item of value) keys += countKeys(item, levelsLeft - 1);
  else {
    for (const key in value) {
      const child = value[key];
      keys += typeof child === 'string' ? 1 : 1 + countKeys(child, levelsLeft - 1);
    }
  }
  return keys;
}

/** Counts the keys as written, much faster than an outline. A string like ":" adds one too many. */
function estimateKeys(text: string): number {
  let keys = 0;
  for (let colon = 0; (colon = text.indexOf(':', colon + 1)) !== -1;) {
    let before = colon - 1;
    while (isBlank(text.charCodeAt(before))) before--;
    if (text.charCodeAt(before) !== DOUBLE_QUOTE || isEscaped(text, before)) continue;
    // No string opens right after a letter. Elsewhere this may be one that starts with a colon.
    if (text.charCodeAt(before - 1) > OPEN_BRACKET || startsValue(text, colon + 1)) keys++;
  }
  return keys;
}

function startsValue(text: string, offset: number): boolean {
  VALUE_START.lastIndex = offset;
  return VALUE_START.test(text);
}

function isEscaped(text: string, offset: number): boolean {
  let start = offset;
  while (text.charCodeAt(start - 1) === BACKSLASH) start--;
  return (offset - start) % 2 === 1;
}

/** Whether a map or a list in brackets starts at `offset`. */
export function opensJson(text: string, offset: number): boolean {
  return text.startsWith('{', offset) || text.startsWith('[', offset);
}
