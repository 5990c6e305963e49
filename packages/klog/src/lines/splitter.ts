import type { LineBuilder } from './line-builder.js';

const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;

/** Cuts text that has its line breaks. */
export class LineSplitter {
  /** The text before this index has been handed on. */
  sent: number;
  readonly #lines: LineBuilder;
  readonly #endsInCrAlone: boolean;

  /** `index` is where the first text that it gets stands in the whole text. */
  constructor(lines: LineBuilder, index: number, endsInCrAlone = false) {
    this.#lines = lines;
    this.sent = index;
    this.#endsInCrAlone = endsInCrAlone;
  }

  push(written: string): void {
    const text = this.#endsInCrAlone ? written.replaceAll('\r', '\n') : written;
    const lines = this.#lines;
    let start = 0;
    for (let end; (end = text.indexOf('\n', start)) !== -1;) {
      lines.finish(text.slice(start, end), this.sent + end);
      start = lines.skipsBlankLines ? this.#skipBlankLines(text, end + 1) : end + 1;
    }
    lines.add(text.slice(start));
    this.sent += text.length;
  }

  end(): void {
    this.#lines.end(this.sent);
  }

  /** Gives the index of the first line from `start` on that is not blank, or not finished. */
  #skipBlankLines(text: string, start: number): number {
    let next = start;
    let count = 0;
    for (let index = start; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === LF) {
        count++;
        next = index + 1;
      } else if (code !== CR && code !== SPACE) {
        break;
      }
    }
    this.#lines.skip(count, this.sent + next);
    return next;
  }
}
