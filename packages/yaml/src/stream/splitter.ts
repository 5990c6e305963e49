import { SAMPLE_LENGTH } from '../read/wrong-input.js';
import { type Position, normalizeLineBreaks } from '../source/source.js';
import { createLineScanner } from './line-scanner.js';
import type { Role, StreamState } from './scanner.js';

/** A part of a stream, and where it starts. */
export interface Piece extends Position {
  /** An `overflow` is the start of a piece that is too large. It comes as soon as that is known. */
  role: Role | 'overflow';
  text: string;
  /** Set on a piece that had an `overflow`. Its text is dropped. */
  isTooLarge: boolean;
}

/** Cuts text into documents, and lists into their items. The pieces do not depend on the chunks. */
export interface Splitter {
  /** Gives the pieces that this chunk completes. */
  push(chunk: string): Piece[];
  /** Gives the last piece, which is always a `rest`. */
  end(): Piece[];
}

/** Starts a stream in which no piece may have more than `maxLength` characters. */
export function createSplitter(maxLength: number): Splitter {
  const stream: StreamState = {};
  let scanner = createLineScanner(stream);
  /** What the scanner could not yet decide on. */
  let undecided = '';
  let isAfterReturn = false;
  let isEmpty = true;

  let parts: string[] = [];
  let sample = '';
  let length = 0;
  let start: Position = { line: 1, column: 1 };
  let position = start;

  function collect(text: string, pieces: Piece[]): void {
    if (text === '') return;
    const hadRoom = length <= maxLength;
    if (hadRoom && sample.length < SAMPLE_LENGTH)
      sample += text.slice(0, SAMPLE_LENGTH - sample.length);
    length += text.length;
    if (length <= maxLength) parts.push(text);
    else if (hadRoom) {
      parts = [];
      pieces.push({
        role: 'overflow',
        text: sample.slice(0, maxLength),
        isTooLarge: false,
        ...start,
      });
    }
    position = advance(position, text);
  }

  function cut(role: Role): Piece {
    const piece = { role, text: parts.join(''), isTooLarge: length > maxLength, ...start };
    parts = [];
    sample = '';
    length = 0;
    start = position;
    return piece;
  }

  /** Removes a byte order mark, and the `\n` of a CRLF whose `\r` ended the chunk before. */
  function clean(chunk: string): string {
    const isSkipped = isEmpty
      ? chunk.startsWith('\ufeff')
      : isAfterReturn && chunk.startsWith('\n');
    isEmpty = false;
    isAfterReturn = chunk.endsWith('\r');
    return normalizeLineBreaks(isSkipped ? chunk.slice(1) : chunk);
  }

  return {
    push(chunk) {
      if (chunk === '') return [];
      const text = undecided + clean(chunk);
      const pieces: Piece[] = [];
      for (let offset = 0; ;) {
        const stop = scanner(text, offset);
        collect(text.slice(offset, stop.offset), pieces);
        offset = stop.offset;
        if (stop.cut) pieces.push(cut(stop.cut));
        if (stop.cut === 'rest') scanner = createLineScanner(stream);
        else if (stop.next) scanner = stop.next;
        else if (!stop.cut) {
          undecided = text.slice(offset);
          return pieces;
        }
      }
    },
    end() {
      const pieces: Piece[] = [];
      collect(undecided, pieces);
      return [...pieces, cut('rest')];
    },
  };
}

function advance({ line, column }: Position, text: string): Position {
  let breaks = 0;
  let lineStart = 0;
  for (let next; (next = text.indexOf('\n', lineStart) + 1) > 0; lineStart = next) breaks++;
  return { line: line + breaks, column: (breaks > 0 ? 1 : column) + text.length - lineStart };
}
