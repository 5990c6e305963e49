import { fillsJournalLine } from '../envelopes/wrappers/journal.js';
import { type Line, joinLines } from '../lines/line.js';
import { TextBuffer } from '../lines/text-buffer.js';

export interface SplitLineState {
  readonly first: Line;
  readonly last: Line;
  /** Absent once the line has passed the limit. */
  readonly text: string | undefined;
}

/** The pieces so far of a line that a container runtime or journald split. */
export class SplitLine {
  readonly first: Line;
  #last: Line;
  #text: TextBuffer | undefined;

  constructor({ first, last, text }: SplitLineState) {
    this.first = first;
    this.#last = last;
    this.#text = text === undefined ? undefined : new TextBuffer(text);
  }

  save(): SplitLineState {
    return { first: this.first, last: this.#last, text: this.#text?.text };
  }

  get length(): number {
    return this.#text?.text.length ?? 0;
  }

  /** A line of exactly journald's limit looks split, and only the next line shows that it was not. */
  get mayBeWhole(): boolean {
    return fillsJournalLine(this.#last.text);
  }

  add(piece: Line, maxLength: number): void {
    this.#last = piece;
    this.#text?.append(piece.text);
    if (piece.fault === 'too-long' || this.length > maxLength) this.#text = undefined;
  }

  /** The line as far as it has come. */
  toLine(): Line {
    const { first } = this;
    return {
      ...joinLines(first, this.#last, this.#text?.text ?? first.text),
      fault: this.#text ? first.fault : 'too-long',
      wrapping: { ...first.wrapping, partial: false },
    };
  }
}
