import { DEFAULT_MAX_RECORD_LENGTH, type ParseLogOptions } from '../options.js';
import type { Input } from './input.js';
import {
  BYTE_ORDER_MARK,
  type Line,
  type LineSink,
  type Span,
  createLine,
  endsIn,
} from './line.js';
import { TextBuffer } from './text-buffer.js';

/** Takes text from a stage that knows where lines end. */
export interface LineTarget {
  /** Adds to the unfinished line. */
  add(piece: string): void;
  /** Ends the line with its last piece. `end` is the index of its break in the whole text. */
  finish(piece: string, end: number): void;
  /** Ends the last line, which has no break, if anything was added to it. */
  end(index: number): void;
}

/** What a checkpoint keeps of the finished lines. The unfinished one is read again. */
export interface LineCounts {
  lines: number;
  blankRun: number;
}

/** Enough of an overlong line to tell its wrappers, and so its stream. */
const KEPT_OF_LONG_LINE = 1024;
/** Further blank lines in a row are only counted, which is many times faster than reading them. */
const MAX_BLANK_RUN = 256;
/** Fewer NULs can be the length of a binary field in the journal's export format. */
const MIN_HOLE = 8;

/** Makes numbered lines of pieces of text, and holds no more than the limit of an unfinished one. */
export class LineBuilder implements LineTarget {
  readonly #input: Input;
  readonly #next: LineSink;
  readonly #maxLength: number;
  readonly #hasPositions: boolean;
  #lines: number;
  #blankRun: number;
  #startIndex = 0;
  #startOffset: number | undefined;
  #unfinished: TextBuffer | undefined;
  /** The beginning of the unfinished line, which is all that is kept once it passes the limit. */
  #head = '';
  #fault: Line['fault'];
  /** A file that was truncated while its writer kept it open starts with a run of NULs. */
  #leadingNuls = 0;

  constructor(input: Input, next: LineSink, options: ParseLogOptions, saved?: LineCounts) {
    this.#input = input;
    this.#next = next;
    this.#maxLength = options.maxRecordLength ?? DEFAULT_MAX_RECORD_LENGTH;
    this.#hasPositions = options.positions === true;
    this.#lines = saved?.lines ?? 0;
    this.#blankRun = saved?.blankRun ?? 0;
  }

  save(): LineCounts {
    return { lines: this.#lines, blankRun: this.#blankRun };
  }

  /** Where the unfinished line starts in the input. */
  startOffset(): number {
    return (this.#startOffset ??= this.#input.offsetOf(this.#startIndex));
  }

  /** Whether the next blank lines may go to {@link skip}. */
  get skipsBlankLines(): boolean {
    return this.#blankRun >= MAX_BLANK_RUN;
  }

  /** Counts lines without reading them. The next line starts at `index`. */
  skip(lines: number, index: number): void {
    this.#lines += lines;
    this.#startIndex = index;
    this.#startOffset = undefined;
  }

  /** Says that the next line is several that have lost their breaks. */
  markJoined(): void {
    this.#fault = 'joined-lines';
  }

  add(piece: string): void {
    if (piece === '' || this.#fault === 'too-long') return;
    const nuls = this.#head === '' ? piece.search(/[^\0]|$/) : 0;
    this.#leadingNuls += nuls;
    this.#unfinished ??= new TextBuffer();
    this.#unfinished.append(piece.slice(nuls));
    const kept = Math.min(KEPT_OF_LONG_LINE, this.#maxLength);
    this.#head += piece.slice(nuls, nuls + kept - this.#head.length);
    if (this.#unfinished.text.length <= this.#maxLength) return;
    this.#unfinished = new TextBuffer(this.#head);
    this.#fault = 'too-long';
  }

  finish(piece: string, end: number): void {
    if (this.#unfinished || piece.length > this.#maxLength || piece.charCodeAt(0) === 0) {
      this.add(piece);
      this.#finishPieces(end);
    } else {
      this.#send(piece, 0, end);
    }
    this.skip(1, end + 1);
  }

  end(index: number): void {
    if (!this.#unfinished) return;
    this.#finishPieces(index);
    this.skip(1, index);
  }

  #finishPieces(end: number): void {
    const text = this.#unfinished?.text ?? '';
    const nuls = this.#leadingNuls;
    this.#unfinished = undefined;
    this.#head = '';
    this.#leadingNuls = 0;
    // Binary data has more NULs after the first run, or nothing else.
    const isHole = nuls >= MIN_HOLE && text !== '' && !text.includes('\0');
    if (isHole) this.#send(text, nuls, end);
    else this.#send('\0'.repeat(Math.min(nuls, MIN_HOLE)) + text, 0, end);
  }

  #send(content: string, hole: number, end: number): void {
    const fault = this.#fault;
    this.#fault = undefined;
    const isBlank = !(content.charCodeAt(0) > 0x20) && !fault && !/[^ \r]/.test(content);
    if (isBlank && this.skipsBlankLines) return;
    this.#blankRun = isBlank ? this.#blankRun + 1 : 0;
    const span = this.#hasPositions ? this.#spanOf(content, hole, end) : undefined;
    this.#next.push(createLine(content, this.#lines + 1, span, fault));
  }

  #spanOf(content: string, hole: number, end: number): Span {
    const input = this.#input;
    const unit = input.sizeOf(0);
    const mark = content.charCodeAt(0) === BYTE_ORDER_MARK ? input.sizeOf(BYTE_ORDER_MARK) : 0;
    const start = this.startOffset() + hole * unit + mark;
    const endWithCr = input.offsetOf(end);
    return { start, end: endsIn(content, '\r') ? endWithCr - unit : endWithCr, endWithCr };
  }
}
