import type { Diagnostic } from '@kubeparse/core';
import type { Envelope, KlogCode, Severity } from '../entry.js';

/** Where a line is in the input. */
export interface Span {
  readonly start: number;
  /** Before the line ending. */
  readonly end: number;
  /** After a final CR, which can turn out to be content. */
  readonly endWithCr: number;
}

/** One line on its way through the scanner. A stage that changes it makes a new one. */
export interface Line {
  /** What is left of it, without the line ending. */
  readonly text: string;
  /** Its number in the input, from 1. */
  readonly number: number;
  /** Present with the option `positions`. */
  readonly span: Span | undefined;
  /** The index of `text` in the input line; absent once a wrapper has rewritten it. */
  readonly offset: number | undefined;
  /** Whether a CR was taken off its end. */
  readonly endsInCr: boolean;
  /** Why it cannot be read as it is. After `too-long`, `text` is only its beginning. */
  readonly fault: 'too-long' | 'withheld' | 'joined-lines' | undefined;
  /** What the wrappers so far have said. */
  readonly wrapping: Wrapping;
}

/** What is known of a line from its wrappers. Lines with the same prefix share one object. */
export interface Wrapping {
  readonly envelope?: Envelope | undefined;
  /** Equal for lines that came through the same wrappers from the same writer. */
  readonly streamKey: string;
  /** The level that a wrapper gave the line. */
  readonly severity?: Severity | undefined;
  /** Whether the innermost prefix could also be the start of a message. */
  readonly isGuess?: boolean | undefined;
  /** Whether colour codes were taken out of the line. */
  readonly coloured?: boolean | undefined;
  /** The line's number in the file that grep took it from. */
  readonly lineInFile?: number | undefined;
  /** Whether the line was split, and more of it follows. */
  readonly partial?: boolean | undefined;
}

export const UNWRAPPED: Wrapping = { streamKey: '' };

/** The next stage. It is an object, since an engine inlines a method but not each parser's own closure. */
export interface LineSink {
  push(line: Line): void;
}

export const BYTE_ORDER_MARK = 0xfeff;

/** `endsWith` for one character, several times as fast. Several stages ask it of every line. */
export const endsIn = (text: string, character: string): boolean =>
  text.length > 0 && text.charCodeAt(text.length - 1) === character.charCodeAt(0);

/** A line as it stands in the input. A byte order mark may open any line of concatenated files. */
export function createLine(
  content: string,
  number: number,
  span?: Span,
  fault?: Line['fault'],
): Line {
  const endsInCr = endsIn(content, '\r');
  const start = content.charCodeAt(0) === BYTE_ORDER_MARK ? 1 : 0;
  const text = endsInCr || start > 0 ? content.slice(start, endsInCr ? -1 : undefined) : content;
  return { text, number, span, offset: 0, endsInCr, fault, wrapping: UNWRAPPED };
}

/** The line after its first `length` characters, which `wrapping` explains. */
export function withoutPrefix(line: Line, length: number, wrapping: Wrapping): Line {
  const { text, number, span, offset, endsInCr, fault } = line;
  return {
    text: text.slice(length),
    number,
    span,
    offset: offset === undefined ? undefined : offset + length,
    endsInCr,
    fault,
    wrapping,
  };
}

/** One line that stands for all from `first` to `last`. */
export function joinLines(first: Line, last: Line, text: string): Line {
  const span = first.span && last.span && { ...last.span, start: first.span.start };
  return { ...first, text, span, offset: undefined, endsInCr: last.endsInCr };
}

/** How many characters of indentation and of quotation marks (`> `) the text starts with. */
export function marginOf(text: string): number {
  let width = 0;
  while (width < text.length && isMargin(text.charCodeAt(width))) width++;
  return width;
}

const isMargin = (code: number): boolean =>
  code === 0x20 || code === 0x09 || code === 0x3e || code === 0xa0;

/** Whether there is nothing but whitespace. */
export const isBlank = (text: string): boolean => text.trim() === '';

/** These leave the rest of the log right, and a complete log can have them. */
const WARNINGS: readonly KlogCode[] = ['klog/too-deep', 'klog/truncated', 'klog/withheld'];

/** A diagnostic that points at `position` in the line's text. */
export function diagnosticAt(
  line: Line,
  position: number,
  code: KlogCode,
  message: string,
  source: string | undefined,
): Diagnostic<KlogCode> {
  return {
    severity: WARNINGS.includes(code) ? 'warning' : 'error',
    code,
    message,
    ...(source !== undefined && { file: source }),
    line: line.number,
    ...(line.offset !== undefined && { column: line.offset + position + 1 }),
  };
}

/** What it costs to hold even the shortest line, in characters. */
const MIN_LINE_WEIGHT = 128;

/** What a line counts for against a limit on what is held. */
export const weightOf = ({ text }: Line): number => Math.max(text.length, MIN_LINE_WEIGHT);
