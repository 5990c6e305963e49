import { closingQuote } from '@kubeparse/core/internal';
import { HEADER, findHeader, readHeader } from '../records/header.js';
import { findRecord } from '../records/read-record.js';
import { type RecordStamp, mayFollow } from '../records/succession.js';
import { type PrefixName, patternOf, prefixOf } from './collapsed-prefix.js';
import type { LineTarget } from './line-builder.js';
import { createLine } from './line.js';

/** All that the scan of a line needs to know of the lines before it. */
export interface CollapsedState {
  readonly prefix: PrefixName | undefined;
  readonly previous: RecordStamp | undefined;
  /** What the searches for the ends of blocks have read, less the allowance for the text so far. */
  readonly searched: number;
}

/** Each decision sees this much of what follows and no more, so that chunking cannot change it. */
const LOOKAHEAD = 262_144;
/** All searches for the end of a block together may read the text this many times. */
const MAX_SCANS = 8;

/** How a line without a header can start, in a log without prefixes. */
const BARE_LINE =
  'Trace\\[\\d+\\]: |goroutine \\d+ \\[|Flag --[\\w-]+ has been dep|time="\\d{4}-|\\{"(?:ts|level)":';
const AFTER_QUOTE = /^[\s,:}\]]?$/;
const NOWHERE: LineTarget = { add: () => undefined, finish: () => undefined, end: () => undefined };

export const startCollapsed = (firstLine: string): CollapsedState => ({
  prefix: prefixOf(firstLine),
  previous: undefined,
  searched: 0,
});

/**
 * Whether a log's only line is really several: `collapsed` with spaces between them, or `joined`
 * with nothing. `terminated` says that a line break follows it.
 */
export function judgeLine(line: string, terminated: boolean): 'one line' | 'collapsed' | 'joined' {
  const state = startCollapsed(line);
  const text = new CollapsedText(NOWHERE, 0, state);
  // Before the first record, a second prefix may be that of an inner wrapper.
  const record = state.prefix === 'json' ? 0 : findRecord(line);
  text.evidenceFrom = record === -1 ? line.indexOf('{"') : record;
  text.push(line);
  text.end();
  const joins = text.joins + Number(line.startsWith('{"') && line.includes('}{"'));
  if (!terminated && 2 * joins > text.evidence) return 'joined';
  // A line that has kept its padding and its line break more likely quotes a record.
  return text.evidence >= (terminated && line.includes('  ') ? 4 : 2) ? 'collapsed' : 'one line';
}

/** Cuts collapsed text where a line starts, but not inside the values of a structured record. */
export class CollapsedText {
  /** Two for each break that is beyond doubt, one for each that is likely. */
  evidence = 0;
  evidenceFrom = 0;
  /** The headers that seem to start a record, with no space before their line. */
  joins = 0;
  readonly #lines: LineTarget;
  readonly #prefix: PrefixName | undefined;
  readonly #tokens: RegExp;
  readonly #blockEnd: RegExp;
  #text = '';
  /** Where `#text` starts in the whole text. The next three are indexes in `#text`. */
  #base: number;
  #scanned = 0;
  #sent = 0;
  #lineStart = 0;
  #atLineStart: CollapsedState;
  #previous: RecordStamp | undefined;
  #searched: number;
  /** Unknown until the first token of a line that may be JSON. */
  #inPairs: boolean | undefined;
  #awaitsHeader = true;

  /** `index` is where the first text that it gets stands in the whole text. */
  constructor(lines: LineTarget, index: number, state: CollapsedState) {
    const { prefix } = state;
    this.#lines = lines;
    this.#base = index;
    this.#prefix = prefix;
    this.#atLineStart = state;
    this.#previous = state.previous;
    this.#searched = state.searched;
    // Without prefixes a header takes its space along, so that no line starts at its message.
    const tokens = prefix
      ? ` (?=${patternOf(prefix)})|${HEADER}`
      : `=< | (?=${BARE_LINE})|${HEADER} ?`;
    this.#tokens = new RegExp(`"|\\n|${tokens}`, 'g');
    const closer = ` >(?=\\s*$| [^\\s=]{1,99}=|(?: [^\\s="]{1,99}){2,3}="| ${HEADER}| (?:${BARE_LINE}))`;
    // Of two closers with no block or header between them, the first is content.
    this.#blockEnd = new RegExp(`${closer}(?![^<\\]]{0,500}?${closer})`);
  }

  /** The text before this index has been handed on. */
  get sent(): number {
    return this.#base + this.#sent;
  }

  /** The state at the start of the unfinished line. */
  save(): CollapsedState {
    return this.#atLineStart;
  }

  push(text: string): void {
    this.#text += text;
    if (this.#text.length > 2 * LOOKAHEAD) this.#scan(this.#text.length - LOOKAHEAD - 2);
  }

  end(): void {
    this.#scan(this.#text.length);
    this.#lines.end(this.sent);
  }

  #scan(limit: number): void {
    const tokens = this.#tokens;
    for (;;) {
      this.#inPairs ??= this.#startsJson();
      tokens.lastIndex = this.#scanned;
      const match = tokens.exec(this.#text);
      if (!match || match.index >= limit) break;
      this.#scanned = match.index + match[0].length;
      this.#take(match[0], match.index);
    }
    this.#scanned = Math.max(this.#scanned, limit);
    // The last two characters stay, since a header is judged by what stands before it.
    const done = limit === this.#text.length ? limit : Math.max(this.#sent, this.#scanned - 2);
    this.#replace(done, done, '');
    const dropped = Math.max(0, this.#scanned - 2);
    this.#text = this.#text.slice(dropped);
    this.#base += dropped;
    this.#scanned -= dropped;
    this.#sent -= dropped;
    this.#lineStart -= dropped;
    this.#searched -= MAX_SCANS * dropped;
  }

  #startsJson(): boolean {
    const start = this.#lineStart;
    return this.#text.startsWith('{"', this.#text[start] === '[' ? start + 1 : start);
  }

  #take(token: string, index: number): void {
    if (token === '"') {
      if (this.#inPairs) this.#skipString(index);
    } else if (token === '=< ') {
      if (this.#inPairs) this.#quoteBlock(index);
    } else if (token === ' ' || token === '\n') {
      // One JSON line starts where another has ended; any other object is a value.
      if (token === ' ' && this.#prefix === 'json' && this.#text[index - 1] !== '}') return;
      this.#breakAt(index);
      if (index > this.evidenceFrom && (this.#prefix ?? this.#startsJson())) this.evidence += 2;
    } else if (this.#prefix ? this.#isFirstHeader(token) : this.#breakBefore(token, index)) {
      this.#awaitsHeader = false;
      this.#inPairs = this.#text.startsWith('] "', index + token.indexOf(']'));
    }
  }

  /** In a log with prefixes, only the first header of a line is a record's. */
  #isFirstHeader(header: string): boolean {
    if (this.#awaitsHeader) this.#previous ??= originOf(header);
    else if (this.#follows(originOf(header))) this.joins++;
    return this.#awaitsHeader;
  }

  /** Starts a line at a header, unless the message before it seems to be quoting it. */
  #breakBefore(header: string, index: number): boolean {
    const origin = originOf(header);
    const follows = this.#follows(origin);
    const introduced = index - 2 >= this.#lineStart && this.#text[index - 2] === ':';
    if (this.#previous && introduced && !follows) return false;
    this.#previous = origin;
    if (index === this.#lineStart) return true;
    if (this.#text[index - 1] === ' ' && index > this.#sent) {
      this.#breakAt(index - 1);
      if (!introduced) this.evidence += follows ? 2 : 1;
    } else if (follows) {
      this.joins++;
    }
    return true;
  }

  #follows(origin: RecordStamp | undefined): boolean {
    return !!this.#previous && !!origin && mayFollow(this.#previous, origin);
  }

  #skipString(open: number): void {
    const close = closingQuote(this.#text, open);
    const isClosed =
      close !== -1 && close < open + LOOKAHEAD && !this.#text.slice(open, close).includes('\n');
    // In a record that was cut short, the next quote opens a later record's message.
    if (isClosed && AFTER_QUOTE.test(this.#text.charAt(close + 1))) this.#scanned = close + 1;
    else this.#inPairs = false;
  }

  /** Without prefixes the lines of a block cannot be told apart, so it becomes a quoted value. */
  #quoteBlock(equals: number): void {
    const start = equals + '=< '.length;
    const reach = Math.min(LOOKAHEAD, MAX_SCANS * (equals + LOOKAHEAD) - this.#searched);
    const ahead = this.#text.slice(start, equals + reach);
    const length = this.#nextOwnRecord(ahead);
    const end = ahead.slice(0, length).search(this.#blockEnd);
    this.#searched += length;
    if (end === -1) {
      this.#breakAt(start - 1);
    } else {
      this.#scanned = start + end + ' >'.length;
      this.#replace(equals + 1, this.#scanned, JSON.stringify(ahead.slice(0, end)));
    }
  }

  /** Where the writer's next record starts, which no block reaches past. */
  #nextOwnRecord(text: string): number {
    for (let at = findHeader(text, 0); at !== -1; at = findHeader(text, at + 1)) {
      if (this.#follows(originOf(text.slice(at)))) return at;
    }
    return text.length;
  }

  /** Takes the character at `index` for a line break. */
  #breakAt(index: number): void {
    this.#lines.finish(this.#text.slice(this.#sent, index), this.#base + index);
    this.#sent = this.#lineStart = index + 1;
    this.#inPairs = undefined;
    this.#awaitsHeader = true;
    const searched = this.#searched - MAX_SCANS * this.#lineStart;
    this.#atLineStart = { prefix: this.#prefix, previous: this.#previous, searched };
  }

  #replace(start: number, end: number, replacement: string): void {
    this.#lines.add(this.#text.slice(this.#sent, start) + replacement);
    this.#sent = end;
  }
}

function originOf(header: string): RecordStamp | undefined {
  const record = readHeader(createLine(header, 0));
  return record && { time: record.time, pid: record.pid };
}
