import { setOwn } from '@kubeparse/core/internal';
import { JOURNAL_FIELDS } from '../envelopes/catalog.js';
import { Peeler } from '../envelopes/peeler.js';
import { unwrapJournalFields } from '../envelopes/wrappers/journal-json.js';
import {
  type Line,
  type LineSink,
  endsIn,
  isBlank,
  joinLines,
  marginOf,
  weightOf,
} from './line.js';

type Mode = 'export' | 'verbose';

/** An entry whose last line has not come yet. */
export interface OpenJournalEntry {
  readonly mode: Mode;
  /** Past the limit, only the first and the latest. */
  lines: [Line, ...Line[]];
  length: number;
  inBinaryField: boolean;
}

const UNDERSCORE = 0x5f;
const VERBOSE_START = /^\S{1,12} \d{4}-\d\d-\d\d [\d:.]{8,15} \S{1,6}(?= \[s=[\da-f]+;)/;
/** The lines that belong to an entry of each mode, after its first. */
const INSIDE: Readonly<Record<Mode, RegExp>> = {
  export: /^(?!__CURSOR=)[A-Z_][A-Z\d_]*(?:=|$)/,
  verbose: /^ {4}/,
};
const FIELD = /^(?: {4})?([A-Z_][A-Z\d_]*)(?:=(.*))?$/s;
/** The 64-bit length before a binary field, as it looks after decoding. */
const BINARY_LENGTH = /^[^]{0,4}?\0{4,7}/;

/** Unwraps journalctl's `export` and `verbose` modes, which give each field of an entry a line. */
export class JournalEntryJoiner implements LineSink {
  readonly #maxLength: number;
  readonly #next: LineSink;
  readonly #peeler = new Peeler();
  #open: OpenJournalEntry | undefined;

  constructor(maxLength: number, next: LineSink, saved?: OpenJournalEntry) {
    this.#maxLength = maxLength;
    this.#next = next;
    this.#open = saved;
  }

  save(): OpenJournalEntry | undefined {
    return this.#open;
  }

  push(line: Line): void {
    if (this.#open && this.#takes(this.#open, line)) return;
    const mode = modeStartedBy(line.text.slice(marginOf(line.text)));
    if (mode) this.#open = { mode, lines: [line], length: weightOf(line), inBinaryField: false };
    else this.#next.push(line);
  }

  /** Hands on a verbose entry, whose end only the next entry would show. */
  flush(): void {
    if (this.#open?.mode === 'verbose') this.end();
  }

  end(): void {
    if (!this.#open) return;
    const { mode, lines, length } = this.#open;
    this.#open = undefined;
    const [first] = lines;
    const whole = { ...joinLines(first, lines.at(-1) ?? first, first.text), endsInCr: false };
    if (length > this.#maxLength || lines.some(({ fault }) => fault === 'too-long')) {
      this.#next.push({ ...whole, fault: 'too-long' });
      return;
    }
    const found = unwrapJournalFields(
      fieldsOf(
        lines.map((line) => textIn(first, line)),
        mode,
      ),
    );
    if (found) this.#next.push(this.#peeler.peel(whole, JOURNAL_FIELDS, found));
    else for (const line of lines) this.#next.push(line);
  }

  #takes(open: OpenJournalEntry, line: Line): boolean {
    const [first] = open.lines;
    const text = textIn(first, line);
    const isField = INSIDE[open.mode].test(text);
    const isBinary =
      open.inBinaryField &&
      (!isBlank(text) || INSIDE.export.test(textIn(first, open.lines.at(-1) ?? first)));
    if (!isField && !isBinary) {
      this.end();
      return false;
    }
    if (isField) open.inBinaryField = open.mode === 'export' && !text.includes('=');
    open.length += weightOf(line);
    if (open.length > this.#maxLength) open.lines = [first, line];
    else open.lines.push(line);
    return true;
  }
}

/** A line of an entry, without the margin that the entry's first line has. */
const textIn = (first: Line, { text }: Line): string =>
  text.slice(Math.min(marginOf(first.text), marginOf(text)));

function modeStartedBy(text: string): Mode | undefined {
  // Testing one character first keeps the patterns off ordinary lines.
  if (text.charCodeAt(0) === UNDERSCORE)
    return /^__(?:CURSOR|REALTIME_TIMESTAMP)=/.test(text) ? 'export' : undefined;
  return endsIn(text, ']') && VERBOSE_START.test(text) ? 'verbose' : undefined;
}

function fieldsOf(lines: readonly string[], mode: Mode): Record<string, string> {
  const fields: Record<string, string> = {};
  const binary = new Set<string>();
  let name = '__REALTIME_TIMESTAMP';
  for (const text of lines) {
    const [, started, value] = FIELD.exec(text) ?? [];
    const time = mode === 'verbose' ? VERBOSE_START.exec(text)?.[0] : undefined;
    if (started !== undefined && value === undefined) binary.add(started);
    // Verbose output indents the further lines of a value to stand under its first.
    const more = mode === 'verbose' ? text.slice(name.length + 5) : text;
    name = started ?? name;
    setOwn(fields, name, time ?? (started ? (value ?? '') : `${fields[name] ?? ''}\n${more}`));
  }
  for (const field of binary) {
    setOwn(fields, field, fields[field]?.slice(1).replace(BINARY_LENGTH, '') ?? '');
  }
  return fields;
}
