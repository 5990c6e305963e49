import type { KlogRecord } from '../entry.js';
import type { Line } from '../lines/line.js';
import { hasHeader } from './header.js';

/** Whether there has been no line yet, whether all have ended in whitespace, or one has not. */
export type PaddingState = 'unknown' | 'padded' | 'unpadded';

/**
 * Trims lines that were copied from a terminal or a table. A message may end in whitespace of its
 * own, so that counts as padding only while every line has some.
 */
export class Padding {
  #state: PaddingState;

  constructor(saved: PaddingState = 'unknown') {
    this.#state = saved;
  }

  save(): PaddingState {
    return this.#state;
  }

  /** `openRecord` is the record before the line, if it can still be changed. */
  remove(line: Line, openRecord: KlogRecord | undefined): Line {
    if (this.#state === 'unpadded') return line;
    const text = line.text.trimEnd();
    if (text === '') return { ...line, text };
    // One line proves nothing, so the first record waits for the second line.
    const waits = this.#state === 'unknown' && hasHeader(text);
    this.#state = /^[ \t]/.test(line.text.slice(text.length)) ? 'padded' : 'unpadded';
    if (this.#state === 'unpadded' || waits) return line;
    if (openRecord && !openRecord.structured) openRecord.message = openRecord.message.trimEnd();
    return { ...line, text };
  }
}
