import { logService } from '../envelopes/wrappers/log-service.js';
import { loki } from '../envelopes/wrappers/loki.js';
import { sternJson } from '../envelopes/wrappers/stern.js';
import { findRecord } from '../records/read-record.js';
import { type Line, type LineSink, joinLines, marginOf, weightOf } from './line.js';

export interface IndentedJsonState {
  /** The object that has been opened and not yet closed. */
  lines: Line[];
  length: number;
  /** Once an object has held a record, those with other messages are log entries too. */
  isExport: boolean;
}

/** The lines of Loki's response that may stand before its first stream. */
const MAX_LOKI_PREAMBLE = 16;

/**
 * Joins the lines of an indented JSON object that wraps a log line, so that the wrappers of one-line
 * JSON can read it. Such an object has a line to itself for its opening brace, as the top level and
 * the items of a list have. Any other JSON passes unchanged.
 */
export class IndentedJsonJoiner implements LineSink {
  readonly #maxLength: number;
  readonly #next: LineSink;
  readonly #state: IndentedJsonState;

  constructor(maxLength: number, next: LineSink, saved?: IndentedJsonState) {
    this.#maxLength = maxLength;
    this.#next = next;
    this.#state = saved ?? { lines: [], length: 0, isExport: false };
  }

  save(): IndentedJsonState {
    return this.#state;
  }

  push(line: Line): void {
    const { text } = line;
    const state = this.#state;
    const opens = isOpeningBrace(text);
    const [first] = state.lines;
    if (first) {
      if (/^[ \t>]*\},?\s*$/.test(text) && text.indexOf('}') === first.text.indexOf('{')) {
        this.#close(first, line);
        return;
      }
      state.length += weightOf(line);
      if (
        (!opens || startsLokiResponse(state.lines)) &&
        !line.fault &&
        state.length <= this.#maxLength &&
        /^[\s>]+["\d[\]{}tfn-]/.test(text)
      ) {
        state.lines.push(line);
        return;
      }
      this.end();
    }
    if (opens) state.lines.push(line);
    else this.#next.push(line);
  }

  /** Hands on the lines of an unfinished object as they are. */
  end(): void {
    for (const line of this.#take()) this.#next.push(line);
  }

  #close(first: Line, last: Line): void {
    const lines = this.#take();
    const text = `${lines.map((line) => line.text.slice(marginOf(line.text)).trim()).join('')}}`;
    if (this.#wrapsLine(text)) this.#next.push(joinLines(first, last, text));
    else for (const line of [...lines, last]) this.#next.push(line);
  }

  #wrapsLine(text: string): boolean {
    if (text.includes('"__REALTIME_TIMESTAMP"') || (sternJson(text) ?? loki(text))) return true;
    const payload = logService(text)?.payload;
    if (payload === undefined) return false;
    return (this.#state.isExport ||= findRecord(payload) !== -1);
  }

  #take(): Line[] {
    this.#state.length = 0;
    return this.#state.lines.splice(0);
  }
}

/** Such a response is joined whole, with the objects in it, since its lines must be put in order. */
function startsLokiResponse(lines: readonly Line[]): boolean {
  const start = lines.slice(0, MAX_LOKI_PREAMBLE).map(({ text }) => text);
  return /"data": \{[\s>]*"result/.test(start.join(''));
}

/** Whether the line is a lone `{`. Its first two characters spare nearly every line the pattern. */
function isOpeningBrace(text: string): boolean {
  const first = text[0];
  const mayOpen = marginOf(text) > 0 || (first === '{' && text[1] !== '"');
  return mayOpen && /^[ \t>]*\{\s*$/.test(text);
}
