import type { Encoding } from '@kubeparse/core/internal';
import type { ParseLogOptions } from '../options.js';
import { type CollapsedState, CollapsedText, judgeLine, startCollapsed } from './collapsed.js';
import { Input } from './input.js';
import { LineBuilder, type LineCounts } from './line-builder.js';
import { type LineSink, isBlank } from './line.js';
import { LineSplitter } from './splitter.js';

/** How the lines of a log end. */
type Breaks = 'lf' | 'cr' | CollapsedState;

/** The reader as it was at the start of its unfinished line. */
export interface LineReaderState extends LineCounts {
  offset: number;
  encoding: Encoding | undefined;
  breaks: Breaks | undefined;
}

/** A first line that is longer than this is judged by its beginning. */
const PROBE_LENGTH = 1_048_576;
/** Bytes are decoded in pieces, as no engine can hold the text of a very large log in one string. */
const MAX_BYTES_AT_ONCE = 16_777_216;
const LF = 0x0a;

/** Whether the option `lines` has to add a line break after the chunk. */
export const lacksBreak = (chunk: string | Uint8Array): boolean =>
  chunk.at(-1) !== (typeof chunk === 'string' ? '\n' : LF);

/**
 * Turns chunks into lines. It judges how lines end by the first line alone: a log is collapsed only
 * if that line holds several and no other follows, so that a log with line breaks is never split.
 */
export class LineReader {
  readonly #options: ParseLogOptions;
  readonly #input: Input;
  readonly #lines: LineBuilder;
  #cutter: LineSplitter | CollapsedText;
  /** Until this is known, only leading blank lines go to the cutter, and the rest to the probe. */
  #breaks: Breaks | undefined;
  #probe = '';
  /** The first line has ended and looks collapsed; anything but whitespace after it disproves that. */
  #looksCollapsed = false;

  constructor(next: LineSink, options: ParseLogOptions, saved?: LineReaderState) {
    this.#options = options;
    this.#input = new Input(saved?.offset ?? 0, saved?.encoding);
    this.#lines = new LineBuilder(this.#input, next, options, saved);
    this.#cutter = new LineSplitter(this.#lines, 0);
    const hasBreaks = !(options.collapsed ?? !options.lines);
    const breaks = saved?.breaks ?? (hasBreaks ? 'lf' : undefined);
    if (breaks) this.#start(breaks);
  }

  save(): LineReaderState {
    const cutter = this.#cutter;
    return {
      offset: this.#lines.startOffset(),
      encoding: this.#input.encoding,
      breaks: cutter instanceof CollapsedText ? cutter.save() : this.#breaks,
      ...this.#lines.save(),
    };
  }

  push(chunk: string | Uint8Array): void {
    if (typeof chunk === 'string') {
      this.#read(chunk);
    } else {
      for (let start = 0; start < chunk.length; start += MAX_BYTES_AT_ONCE) {
        this.#read(chunk.subarray(start, start + MAX_BYTES_AT_ONCE));
      }
    }
    if (this.#options.lines) this.#read(lacksBreak(chunk) ? '\n' : '');
  }

  /** Stops waiting for what follows a finished first line. */
  flush(): void {
    if (this.#breaks || !this.#looksCollapsed) return;
    this.#judge(true);
    this.#cutter.end();
    this.#start('lf');
  }

  end(): void {
    this.#read('');
    if (!this.#breaks) this.#judge(true);
    this.#cutter.end();
  }

  #read(chunk: string | Uint8Array): void {
    const text = this.#input.decode(chunk);
    if (this.#breaks) {
      this.#cutter.push(text);
    } else {
      this.#probe += text;
      const isNews = this.#looksCollapsed ? !isBlank(text) : text.includes('\n');
      if (isNews || this.#probe.length >= PROBE_LENGTH) this.#judge(false);
    }
    // Asking for these two offsets lets the input forget all that lies before them.
    this.#lines.startOffset();
    this.#input.offsetOf(this.#cutter.sent);
  }

  #judge(atEnd: boolean): void {
    const content = this.#probe.length - this.#probe.trimStart().length;
    const blankLines = this.#probe.lastIndexOf('\n', content) + 1;
    this.#cutter.push(this.#probe.slice(0, blankLines));
    this.#probe = this.#probe.slice(blankLines);

    const probe = this.#probe.slice(0, PROBE_LENGTH);
    const isComplete = atEnd || probe.length === PROBE_LENGTH;
    const lineEnd = probe.indexOf('\n');
    const firstLine = lineEnd === -1 ? probe : probe.slice(0, lineEnd);
    if (lineEnd === -1 && !isComplete) return;
    if (lineEnd === -1 && /\r\S/.test(probe)) {
      this.#start('cr');
    } else if (this.#options.collapsed) {
      this.#start(startCollapsed(firstLine));
    } else {
      const isAlone = isBlank(probe.slice(firstLine.length));
      const verdict = isAlone ? judgeLine(firstLine, lineEnd !== -1) : 'one line';
      if (verdict === 'joined') this.#lines.markJoined();
      if (verdict !== 'collapsed') this.#start('lf');
      else if (isComplete) this.#start(startCollapsed(firstLine));
      else this.#looksCollapsed = true;
    }
  }

  #start(breaks: Breaks): void {
    const index = this.#cutter.sent;
    const probe = this.#probe;
    this.#breaks = breaks;
    this.#probe = '';
    this.#cutter =
      typeof breaks === 'string'
        ? new LineSplitter(this.#lines, index, breaks === 'cr')
        : new CollapsedText(this.#lines, index, breaks);
    this.#cutter.push(probe);
  }
}
