import type { JsonValue } from '@kubeparse/core';
import { closingQuote, unescapeGo } from '@kubeparse/core/internal';

/** What kept a value from being read in full. */
export type ValueProblem = 'klog/unterminated-quote' | 'klog/cut-short' | 'klog/too-deep';

/** Does what `JSON.parse` does with a quoted string. */
interface Unquoter {
  unquote(quoted: string): JsonValue | undefined;
}

const SCALAR = /(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null)(?![^\s,}])/y;
const JSON_TOKEN = /["[\]{}]/g;
/** The same tokens, and whatever shows a Go dump: compact JSON has no space outside its strings. */
const COMPACT_JSON_TOKEN = /[^-+.,:\deEtrufalsn]/g;
/** Most nested values are an object reference or a list of names, and need no check but this one. */
const ONLY_STRINGS = /[[{](?:"[^"\\]*"[,:]?){0,99}[\]}]/y;
/** What may be a negative zero or a number too big for a double. JSON cannot write either again. */
const ODD_NUMBER = /[:,[]\s*(?:-0|-?[\d.]+e|-?\d{309})/i;
const DUMP_TOKEN = /[[\]{}]| (?=[^\s="]+=)/g;
/** A bracket that never closes costs a scan of the whole line, which is done only so many times. */
const MAX_SCANS = 8;

/**
 * Decodes the values of one line. Each `read` method takes the value's index and returns the index
 * after it, or -1 if there is no value. The value is left in `value`, which saves an allocation.
 */
export class ValueScanner {
  value: JsonValue = null;
  problem: ValueProblem | undefined;
  readonly #maxDepth: number;
  readonly #strings: Unquoter;
  #text = '';
  #isTextFormat = true;
  #nextBackslash = -1;
  #scanBudget = 0;

  constructor(maxDepth: number, strings: Unquoter = { unquote: parseJson }) {
    this.#strings = strings;
    this.#maxDepth = maxDepth;
  }

  /** Turns to a new line, of `key=value` pairs or else of JSON values. */
  load(text: string, isTextFormat: boolean): void {
    this.#text = text;
    this.#isTextFormat = isTextFormat;
    this.#nextBackslash = -1;
    this.#scanBudget = MAX_SCANS * text.length;
  }

  read(start: number): number {
    const text = this.#text;
    const first = text[start];
    this.problem = undefined;
    if (first === '"') return this.#readString(start);
    const end = first === '{' || first === '[' ? this.#readNested(start) : this.#readScalar(start);
    if (!this.#isTextFormat || end === text.length) return end;
    // Words that no `=` follows are no key, so they make `5 nodes are down` one value.
    const isWhole = text[end] === ' ' && (text.includes('=', end) || !text.includes(' ', end + 1));
    return isWhole ? end : this.#readBare(start);
  }

  #readString(start: number): number {
    const text = this.#text;
    if (this.#nextBackslash < start) {
      const found = text.indexOf('\\', start);
      this.#nextBackslash = found === -1 ? text.length : found;
    }
    let close = text.indexOf('"', start + 1);
    if (close !== -1 && close < this.#nextBackslash) {
      this.value = text.slice(start + 1, close);
      return close + 1;
    }

    // JSON.parse is by far the fastest way to unquote, and its success proves the guess.
    close = this.#likelyClosingQuote(start) ?? closingQuote(text, start);
    let value = close === -1 ? undefined : this.#strings.unquote(text.slice(start, close + 1));
    if (value === undefined) {
      close = closingQuote(text, start);
      const content = text.slice(start + 1, close === -1 ? undefined : close);
      value = unescapeGo(content);
      if (close === -1) {
        value ??= unescapeGo(content.slice(0, content.lastIndexOf('\\'))) ?? content;
        this.problem = 'klog/unterminated-quote';
        close = text.length - 1;
      }
    }
    this.value = value ?? '';
    return value === undefined ? -1 : close + 1;
  }

  /**
   * The last quote before the next quoted value or key, if it can close a string. Real values hold
   * dozens of escaped quotes, and this finds the end without visiting each.
   */
  #likelyClosingQuote(open: number): number | undefined {
    if (this.#scanBudget < 0) return undefined;
    const text = this.#text;
    const found = text.indexOf(this.#isTextFormat ? '="' : ',"', open + 1);
    const next = found === -1 ? text.length : found;
    const quote = text.lastIndexOf('"', next);
    const after = text.slice(quote + 1, quote + 2);
    this.#scanBudget -= next - open;
    const endsValue = this.#isTextFormat
      ? after === '' || after === ' '
      : after === ',' || after === '}';
    return endsValue && quote > open && text[quote - 1] !== '\\' ? quote : undefined;
  }

  #readScalar(start: number): number {
    const end = endOfMatch(SCALAR, this.#text, start);
    if (end !== -1) this.value = scalarOf(this.#text.slice(start, end));
    return end;
  }

  #readNested(start: number): number {
    const text = this.#text;
    if (this.#scanBudget < 0) return -1;
    const flatEnd = endOfMatch(ONLY_STRINGS, text, start);
    if (flatEnd !== -1 && this.#maxDepth >= 1) {
      const raw = text.slice(start, flatEnd);
      this.value = parseJson(raw) ?? raw;
      return flatEnd;
    }

    const tokens = this.#isTextFormat ? COMPACT_JSON_TOKEN : JSON_TOKEN;
    let depth = 0;
    let deepest = 0;
    let end = start;
    do {
      end = endOfMatch(tokens, text, end);
      const token = text[end - 1];
      if (token === '"') end = closingQuote(text, end - 1) + 1;
      else if (token === '{' || token === '[') deepest = Math.max(deepest, ++depth);
      else if (token === '}' || token === ']') depth--;
      else if (token) {
        this.#scanBudget -= end - start;
        return -1;
      }
    } while (depth > 0 && end > 0);

    const raw = text.slice(start, depth > 0 ? undefined : end);
    if (depth > 0) this.problem = 'klog/cut-short';
    else if (deepest > this.#maxDepth) this.problem = 'klog/too-deep';
    // A slog group quotes its strings as Go does, and so is not always JSON.
    this.value = this.problem ? raw : (parseNested(raw) ?? raw);
    return start + raw.length;
  }

  /** Reads up to the next ` key=` outside brackets, or the next at all if they do not pair up. */
  #readBare(start: number): number {
    const text = this.#text;
    let firstKey: number | undefined;
    let depth = 0;
    let end = start;
    while ((end = endOfMatch(DUMP_TOKEN, text, end)) !== -1) {
      const token = text[end - 1];
      if (token !== ' ')
        depth = token === '{' || token === '[' ? depth + 1 : Math.max(0, depth - 1);
      else if (depth > 0 && this.#scanBudget > 0) firstKey ??= end - 1;
      else break;
    }
    if (end === -1) this.#scanBudget -= text.length - start;
    end = end === -1 ? ((depth > 0 ? firstKey : undefined) ?? text.length) : end - 1;
    this.value = text.slice(start, end);
    return end;
  }
}

/** The index after the next match of a sticky or global pattern, or -1. */
export function endOfMatch(pattern: RegExp, text: string, position: number): number {
  pattern.lastIndex = position;
  return pattern.test(text) ? pattern.lastIndex : -1;
}

/** The value of a number, boolean or `null`. A number that a double would spoil stays text. */
export function scalarOf(token: string): JsonValue {
  const number = Number(token);
  if (Number.isNaN(number)) return token === 'null' ? null : token === 'true';
  const exact = Number.isSafeInteger(number) || (Number.isFinite(number) && /[.eE]/.test(token));
  // JSON has no negative zero.
  return exact ? number + 0 : token;
}

/** {@link parseJson} for a text that may hold numbers. Its result can be written as JSON again. */
export function parseNested(text: string): JsonValue | undefined {
  return parseJson(text, ODD_NUMBER.test(text) ? reviveNumber : undefined);
}

function reviveNumber(_: string, value: unknown): unknown {
  return typeof value !== 'number' ? value : Number.isFinite(value) ? value + 0 : String(value);
}

/** `JSON.parse`, with `undefined` for text that is not JSON. */
export function parseJson(text: string, revive?: typeof reviveNumber): JsonValue | undefined {
  try {
    return JSON.parse(text, revive) as JsonValue;
  } catch {
    return undefined;
  }
}
