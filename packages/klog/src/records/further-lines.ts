import type { KlogRecord } from '../entry.js';
import { type Content, type FieldReader, nameOfValue } from '../fields/field-reader.js';
import type { Line } from '../lines/line.js';
import { TextBuffer } from '../lines/text-buffer.js';

/** The parts of a record that its further lines can add to. */
export type Growing = Content & Partial<Pick<KlogRecord, 'stack' | 'raw'>>;

/** The part that the next line goes to. */
type Part =
  | { readonly kind: 'message' | 'stack' }
  | { readonly kind: 'block'; readonly key: string; readonly opener: Line };

export interface FurtherLinesState<Value> {
  readonly record: Value;
  readonly part: Part;
  /** What the part has so far, and in how many lines. */
  readonly text: string;
  readonly lines: number;
  /** All further lines, if the option `raw` asked for them. */
  readonly raw: string;
}

export const CLOSER = /^ ?>(?= |$)/;
/** The first line of a goroutine dump. */
export const STACK_START = /^goroutine \d+ .{0,80}\[/;

/** The state after a record's first line. `blockKey` is that of the block which it opened. */
export function afterFirstLine<Value>(
  record: Value,
  line: Line,
  blockKey: string | undefined,
): FurtherLinesState<Value> {
  return { record, part: partAfter(line, blockKey), text: '', lines: 0, raw: '' };
}

const partAfter = (opener: Line, key: string | undefined): Part =>
  key === undefined ? { kind: 'message' } : { kind: 'block', key, opener };

/**
 * Reads the lines after a record's first, as klog writes them: blocks, more of the message, a stack.
 * Each line is read once, so the record can be looked at after every line.
 */
export class FurtherLines<Value extends Growing> {
  readonly record: Value;
  readonly #reader: FieldReader;
  readonly #raw: TextBuffer | undefined;
  #part: Part;
  #text: TextBuffer;
  #lines: number;

  constructor({ record, part, text, lines, raw }: FurtherLinesState<Value>, reader: FieldReader) {
    this.record = record;
    this.#reader = reader;
    this.#raw = record.raw === undefined ? undefined : new TextBuffer(raw);
    this.#part = part;
    this.#text = new TextBuffer(text);
    this.#lines = lines;
  }

  save(): FurtherLinesState<Value> {
    return {
      record: this.record,
      part: this.#part,
      text: this.#text.text,
      lines: this.#lines,
      raw: this.#raw?.text ?? '',
    };
  }

  append(text: string): void {
    const part = this.#part;
    this.#raw?.append(`\n${text}`);
    if (part.kind === 'block') {
      if (CLOSER.test(text)) this.#closeBlock(part.key, part.opener, text);
      else this.#add(text.startsWith('\t') ? text.slice(1) : text);
      return;
    }
    if (part.kind === 'message' && this.record.severity === 'fatal' && STACK_START.test(text)) {
      if (this.#lines > 0) this.record.message += `\n${this.#text.text}`.trimEnd();
      this.#start({ kind: 'stack' });
    }
    this.#add(text);
  }

  /** The record as it would be if nothing more came. It leaves this object as it is. */
  toRecord(): Value {
    const record = { ...this.record, fields: { ...this.record.fields } };
    const part = this.#part;
    const { text } = this.#text;
    if (record.diagnostics) record.diagnostics = [...record.diagnostics];
    if (this.#raw) record.raw = (record.raw ?? '') + this.#raw.text;
    if (part.kind === 'block') {
      const { key, opener } = part;
      const message = `${nameOfValue(key)} has no closing \` >\``;
      const position = opener.text.lastIndexOf('<');
      this.#reader.setField(record, key, text, this.#blockAsWritten());
      this.#reader.report(record, opener, position, 'klog/unterminated-block', message);
    } else if (part.kind === 'stack') {
      record.stack = text;
    } else if (this.#lines > 0) {
      record.message += `\n${text}`;
    }
    return record;
  }

  #closeBlock(key: string, opener: Line, closer: string): void {
    const reader = this.#reader;
    const { text } = this.#text;
    // klog prints `a\nb` and `a\nb\n` alike; only a single line or an empty last one proves the break.
    const value = this.#lines <= 1 || text.endsWith('\n') ? `${text}\n` : text;
    reader.setField(this.record, key, value, `${this.#blockAsWritten()}\n >`);
    // Other streams' lines may stand between, so from here on the place is just the record's.
    const line = { ...opener, text: closer.replace(CLOSER, '').trimEnd(), offset: undefined };
    reader.values.load(line.text, true);
    const end = reader.readPairs(this.record, line, line.text, 0);
    this.#start(partAfter(line, end?.blockKey));
    // What is not pairs is kept in the message.
    if (!end) this.#add(closer);
  }

  #blockAsWritten(): string {
    const isWanted = this.#reader.listsPairs && this.#lines > 0;
    return isWanted ? `<\n${this.#text.text}`.replaceAll('\n', '\n\t') : '<';
  }

  #start(part: Part): void {
    this.#part = part;
    this.#text = new TextBuffer();
    this.#lines = 0;
  }

  #add(text: string): void {
    this.#text.append(this.#lines++ > 0 ? `\n${text}` : text);
  }
}

/** Reads the further lines of one record that stands alone in `text`, after its first line. */
export function readRest<Value extends Growing>(
  state: FurtherLinesState<Value>,
  text: string,
  reader: FieldReader,
): Value {
  const further = new FurtherLines(state, reader);
  const [first = '', ...lines] = text.split('\n');
  const last = lines.pop();
  for (const line of lines) further.append(first.endsWith('\r') ? line.replace(/\r$/, '') : line);
  if (last) further.append(last);
  return further.toRecord();
}
