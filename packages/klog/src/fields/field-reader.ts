import type { JsonValue } from '@kubeparse/core';
import { setOwn } from '@kubeparse/core/internal';
import type { KlogCode, KlogRecord } from '../entry.js';
import { type Line, diagnosticAt } from '../lines/line.js';
import { DEFAULT_MAX_DEPTH, DEFAULT_MAX_RECORD_LENGTH, type ParseLineOptions } from '../options.js';
import type { Caches } from './caches.js';
import { ValueScanner, endOfMatch } from './value-scanner.js';

/** One `key=value` of a structured record. */
export interface Pair {
  /** The key, as written. */
  key: string;
  /** The value, decoded as in `fields`. */
  value: JsonValue;
  /** The value as written, with its quotes, or with the lines of its block. */
  raw: string;
}

/** The parts of a record that its body gives. */
export type Content = Pick<KlogRecord, 'structured' | 'message' | 'fields' | 'diagnostics'> &
  Partial<Pick<KlogRecord, 'severity'>>;

/** How the pairs of a line ended: with the line, or by opening a block under this key. */
export interface PairsEnd {
  readonly blockKey: string | undefined;
}

export const LINE_END: PairsEnd = { blockKey: undefined };

/** Claims the pairs that are parts of the record itself, such as its message, and not fields. */
export interface OwnFields {
  take(key: string, value: JsonValue): boolean;
}

/** What a caller can add to the reader. */
interface Extras {
  caches?: Caches;
  /** Gets every pair as well. */
  pairs?: Pair[];
  /** Is told where each key and each value is in its line. */
  onToken?: (token: { kind: 'key' | 'value'; start: number; end: number }) => void;
}

const SPACE = 0x20;
const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const EQUALS = 0x3d;
const BRACE = 0x7b;
/** Go prints a key that is no string as `%!s(int=3)`. */
const PRINTED_KEY = /%![a-z]\([^)]{0,200}\)=/y;

/** Reads keys and values from a line into a record, and reports what is wrong with them. */
export class FieldReader {
  readonly values: ValueScanner;
  /** A copy, since each caller's own object has another shape, which would slow every record. */
  readonly options: Pick<ParseLineOptions, 'source' | 'fields' | 'raw'> & {
    maxRecordLength: number;
  };
  readonly #pairs: Extras['pairs'];
  readonly #caches: Extras['caches'];
  readonly #onToken: Extras['onToken'];

  constructor(options: ParseLineOptions, { pairs, caches, onToken }: Extras = {}) {
    const { source, fields, raw, maxRecordLength = DEFAULT_MAX_RECORD_LENGTH } = options;
    this.options = { source, fields, raw, maxRecordLength };
    this.values = new ValueScanner(options.maxDepth ?? DEFAULT_MAX_DEPTH, caches);
    this.#pairs = pairs;
    this.#caches = caches;
    this.#onToken = onToken;
  }

  /** Whether the text of each value is wanted. */
  get listsPairs(): boolean {
    return this.#pairs !== undefined;
  }

  /** Reads `key=value` pairs from `start` to the end of `text`, unless that is not what it is. */
  readPairs(record: Content, line: Line, text: string, start: number): PairsEnd | undefined {
    if (!this.#wantsFields(record)) {
      if (start < text.length && text[start] !== ' ') return undefined;
      return text.endsWith('=<')
        ? { blockKey: text.slice(text.lastIndexOf(' ') + 1, -2) }
        : LINE_END;
    }
    for (let position = start; position < text.length;) {
      if (text[position] === ' ') position++;
      else if (position > 0) return undefined;
      const keyStart = position;
      const printed = text[position] === '%' ? endOfMatch(PRINTED_KEY, text, position) : -1;
      const valueStart = printed === -1 ? text.indexOf('=', position) + 1 : printed;
      if (valueStart === 0) {
        this.report(record, line, position, 'klog/cut-short', 'the record breaks off here');
        // A single word is the beginning of a key; more is prose.
        return text.includes(' ', position) ? undefined : LINE_END;
      }
      const key = text.slice(keyStart, valueStart - 1);
      const opensBlock = valueStart === text.length - 1 && text[valueStart] === '<';
      position = opensBlock ? text.length : this.values.read(valueStart);
      if (position === -1) return undefined;
      this.#onToken?.({ kind: 'key', start: keyStart, end: valueStart - 1 });
      this.#onToken?.({ kind: 'value', start: valueStart, end: position });
      if (opensBlock) return { blockKey: key };
      this.#take(record, line, key, valueStart, position);
    }
    return LINE_END;
  }

  /**
   * Reads pairs with quoted keys and JSON values, and gives the index at which they stop: those of
   * a JSON object, or klogr's, which have no commas and `=` for `:`.
   */
  readQuotedKeys(
    record: Content,
    line: Line,
    start: number,
    layout: 'json' | 'klogr',
    own: OwnFields,
  ): number {
    const { values } = this;
    const text = line.text.trimEnd();
    let position = start;
    values.load(text, false);
    for (;;) {
      const keyStart =
        layout === 'klogr'
          ? skipSpaces(text, position)
          : after(position === start ? BRACE : COMMA, text, position);
      const keyEnd = text.charCodeAt(keyStart) === QUOTE ? values.read(keyStart) : -1;
      const key = values.value as string;
      const valueStart =
        keyEnd === -1 ? -1 : after(layout === 'json' ? COLON : EQUALS, text, keyEnd);
      const end = valueStart === -1 ? -1 : values.read(valueStart);
      if (end === -1) return position;
      this.#onToken?.({ kind: 'key', start: keyStart, end: keyEnd });
      this.#onToken?.({ kind: 'value', start: valueStart, end });
      if (!own.take(key, values.value)) this.#take(record, line, key, valueStart, end);
      position = end;
    }
  }

  setField(record: Content, key: string, value: JsonValue, raw: string): void {
    if (this.#wantsFields(record)) setOwn(record.fields, this.#caches?.intern(key) ?? key, value);
    this.#pairs?.push({ key, value, raw });
  }

  report(record: Content, line: Line, position: number, code: KlogCode, message: string): void {
    (record.diagnostics ??= []).push(
      diagnosticAt(line, position, code, message, this.options.source),
    );
  }

  /** A JSON record has no severity until its fields are read. */
  #wantsFields(record: Content): boolean {
    const { fields } = this.options;
    if (typeof fields !== 'object') return fields !== false;
    return !record.severity || fields[record.severity] !== false;
  }

  /** Adds the pair whose value the scanner has just read. */
  #take(record: Content, line: Line, key: string, start: number, end: number): void {
    const { value, problem } = this.values;
    this.setField(record, key, value, this.#pairs ? line.text.slice(start, end) : '');
    if (!problem) return;
    const cause =
      problem === 'klog/too-deep'
        ? 'nests deeper than the limit `maxDepth`'
        : `has no closing ${problem === 'klog/cut-short' ? 'bracket' : 'quote'}`;
    this.report(record, line, start, problem, `${nameOfValue(key)} ${cause}`);
  }
}

/** How a message names a pair's value. In a damaged line any text can pass for a key, a credential too. */
export const nameOfValue = (key: string): string =>
  /^[\w./-]{1,40}$/.test(key) ? `the value of \`${key}\`` : 'a value';

function skipSpaces(text: string, start: number): number {
  let position = start;
  while (position < text.length && text.charCodeAt(position) === SPACE) position++;
  return position;
}

/** The index after a separator and the spaces around it, or -1 if it is not there. */
function after(separator: number, text: string, start: number): number {
  const position = skipSpaces(text, start);
  return text.charCodeAt(position) === separator ? skipSpaces(text, position + 1) : -1;
}
