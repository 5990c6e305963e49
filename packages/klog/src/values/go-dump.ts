import type { JsonObject, JsonValue, Result } from '@kubeparse/core';
import {
  closingQuote,
  errorOf,
  excerpt,
  resultOf,
  setOwn,
  unescapeGo,
} from '@kubeparse/core/internal';
import { scalarOf } from '../fields/value-scanner.js';
import { DEFAULT_MAX_DEPTH } from '../options.js';
import { joinPatterns } from '../patterns.js';

/** The limit of {@link parseGoDump}. */
export interface ParseGoDumpOptions {
  /** The deepest nesting that is read; anything above 1,000 counts as 1,000. Default: 100. */
  maxDepth?: number | undefined;
}

/** Why a dump could not be read in full. */
export type GoDumpCode = 'dump/unterminated' | 'dump/too-deep';

/** How a composite's items are told apart. */
interface Layout {
  /** Matches the name of an item, if items have names. */
  readonly key?: RegExp;
  /** Matches what stands between two items. */
  readonly separator: RegExp;
  readonly closer: string;
}

/** The reader recurses, and this many levels fit the stack of every runtime. */
const DEPTH_CEILING = 1000;

const FIELD = /([A-Za-z_]\w{0,99}):(?!\/\/)/y;
const LAYOUTS = {
  /** `[a b]`, and `{a b}` for a struct under `%v`. */
  list: { separator: / /y, closer: ']' },
  tuple: { separator: / /y, closer: '}' },
  /** `map[k:v k:v]` */
  map: { key: /([^\s:]{0,400}):/y, separator: / (?=[^\s:[\]{}]{1,400}:(?!\/\/| ))/y, closer: ']' },
  /**
   * `{A:1 B:x}`. Lower-case fields exist, but so do words with a colon inside values; so an empty
   * one counts only between a struct and another field, as in a quantity's `d:{…} s: Format:X`.
   */
  struct: {
    key: FIELD,
    separator:
      / (?=[A-Z]\w{0,99}:(?!\/\/| [a-z\d"'])|[a-z_]\w{0,99}:(?:[^\s/]|(?<=\} \w+:) [A-Z]\w{0,99}:))/y,
    closer: '}',
  },
  /** `T{A:1,B:x,}` from Kubernetes' generated `String` methods, and `T{A:1, B:"x"}` from `%#v`. */
  typedStruct: {
    key: FIELD,
    separator: /,(?: ?(?=[A-Za-z_]\w{0,99}:(?!\/\/))|(?=\}))/y,
    closer: '}',
  },
  typedList: { separator: /, ?/y, closer: '}' },
  typedMap: {
    key: /"?([^\s:"{}]{0,400})"?: ?/y,
    separator: /,(?: ?(?=[^\s:,{}]{1,400}:)|(?=\}))/y,
    closer: '}',
  },
} as const satisfies Record<string, Layout>;

const TYPE_NAME =
  '(?:\\*|\\[\\d{0,9}\\]|map\\[[\\w.]{1,99}\\]){0,9}(?:interface \\{\\}|[A-Za-z_][\\w.]{0,199})';
const OPENER = /* @__PURE__ */ joinPatterns(['[&*]?(?:(', TYPE_NAME, ')?\\{|(map)?\\[)'], 'y');
const NIL = /* @__PURE__ */ joinPatterns(['^(?:<nil>|nil|\\(?', TYPE_NAME, '\\)?\\(nil\\))$']);
const SCALAR = /^\*?(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?|true|false)$/;

/**
 * Reads what Go's `%v`, `%+v` and `%#v` print, which is what values held before Kubernetes 1.28
 * and many messages still hold. Maps and named fields become objects, slices and unnamed fields
 * arrays, and `<nil>` null; type names are dropped. The format has no quoting, so this is a best
 * reading: a string in a slice splits at its spaces, and one that spells a number becomes one.
 *
 * @example
 * ```ts
 * import { parseGoDump } from 'kubeparse/klog';
 *
 * const { value } = parseGoDump('&{Type:Ready Message:not yet Limits:map[cpu:2]}');
 * console.log(JSON.stringify(value)); // {"Type":"Ready","Message":"not yet","Limits":{"cpu":2}}
 * ```
 * @category Read values in records
 */
export function parseGoDump(
  text: string,
  { maxDepth = DEFAULT_MAX_DEPTH }: ParseGoDumpOptions = {},
): Result<JsonValue, GoDumpCode> {
  const limit = Math.min(maxDepth, DEPTH_CEILING);
  const reader = new DumpReader(text.trim(), limit);
  const value = reader.readValue(undefined, 0);
  if (!reader.failure) return resultOf(value);
  const { code, position } = reader.failure;
  const before = text.slice(0, text.length - text.trimStart().length + position);
  const place = {
    line: before.split('\n').length,
    column: before.length - before.lastIndexOf('\n'),
  };
  const message =
    code === 'dump/too-deep'
      ? `the dump nests deeper than ${limit} levels (the limit \`maxDepth\`)`
      : `${excerpt(text.slice(before.length))} is never closed; the dump was cut short`;
  return resultOf(value, [errorOf(code, message, place)]);
}

class DumpReader {
  failure: { code: GoDumpCode; position: number } | undefined;
  readonly #text: string;
  readonly #maxDepth: number;
  #position = 0;

  constructor(text: string, maxDepth: number) {
    this.#text = text;
    this.#maxDepth = maxDepth;
  }

  /** Reads one item of `parent`, or with no parent the whole text. */
  readValue(parent: Layout | undefined, depth: number): JsonValue {
    const start = this.#position;
    const value = this.#readComposite(depth) ?? this.#readQuoted();
    if (value !== undefined && (this.failure || this.#atItemEnd(parent))) return value;
    // What looked like a composite was the start of a string, as in `[warn] disk is full`.
    this.#skipToItemEnd(parent);
    const text = this.#text.slice(start, this.#position);
    const scalar = SCALAR.exec(text)?.[1];
    return scalar === undefined ? (NIL.test(text) ? null : text) : scalarOf(scalar);
  }

  #readComposite(depth: number): JsonValue | undefined {
    const start = this.#position;
    const opener = this.#take(OPENER);
    if (!opener) return undefined;
    if (depth >= this.#maxDepth) return this.#fail('dump/too-deep', start, this.#text.slice(start));
    const layout: Layout = this.#layoutOf(opener);
    const items: JsonValue[] = [];
    const fields: JsonObject = {};
    const value = layout.key ? fields : items;
    while (this.#text[this.#position] !== layout.closer) {
      if (this.#position >= this.#text.length) return this.#fail('dump/unterminated', start, value);
      const key = layout.key && (this.#take(layout.key)?.[1] ?? '');
      const item = this.readValue(layout, depth + 1);
      if (key === undefined) items.push(item);
      else setOwn(fields, key, item);
      this.#take(layout.separator);
    }
    this.#position++;
    return value;
  }

  #layoutOf([opener, type, map]: RegExpExecArray): Layout {
    if (opener.endsWith('[')) return map ? LAYOUTS.map : LAYOUTS.list;
    const named = this.#sees(FIELD) || this.#text[this.#position] === '}';
    if (type === undefined) return named ? LAYOUTS.struct : LAYOUTS.tuple;
    if (type.startsWith('[')) return LAYOUTS.typedList;
    // Named map types, such as ResourceList, give themselves away by their keys.
    const isStruct = named && !type.startsWith('map[') && !this.#sees(/[a-z][^\s:]{0,99}: /y);
    if (isStruct) return LAYOUTS.typedStruct;
    return named || this.#sees(LAYOUTS.typedMap.key) ? LAYOUTS.typedMap : LAYOUTS.typedList;
  }

  #readQuoted(): string | undefined {
    const open = this.#position;
    const close = this.#text[open] === '"' ? closingQuote(this.#text, open) : -1;
    if (close === -1) return undefined;
    this.#position = close + 1;
    return unescapeGo(this.#text.slice(open + 1, close));
  }

  #atItemEnd(parent: Layout | undefined): boolean {
    if (this.#position >= this.#text.length) return true;
    return (
      !!parent && (this.#text[this.#position] === parent.closer || this.#sees(parent.separator))
    );
  }

  /** Brackets of the parent's kind pair up inside a string; others may stand alone. */
  #skipToItemEnd(parent: Layout | undefined): void {
    const opener = parent?.closer === '}' ? '{' : '[';
    for (let open = 0; this.#position < this.#text.length; this.#position++) {
      if (open === 0 && this.#atItemEnd(parent)) return;
      const character = this.#text[this.#position];
      if (character === opener) open++;
      else if (character === parent?.closer) open--;
    }
  }

  #fail(code: GoDumpCode, position: number, saved: JsonValue): JsonValue {
    this.failure ??= { code, position };
    this.#position = this.#text.length;
    return saved;
  }

  #sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.#position;
    return pattern.test(this.#text);
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#position;
    const match = pattern.exec(this.#text);
    if (match) this.#position = pattern.lastIndex;
    return match;
  }
}
