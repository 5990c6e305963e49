const PIECES_PER_BATCH = 512;

/**
 * Gathers many pieces of text. They are joined in batches, since each piece costs far more than
 * its characters and keeps alive the chunk that it was cut from. Reading `text` copies nothing:
 * engines concatenate lazily.
 */
export class TextBuffer {
  text: string;
  #batches: string;
  #pieces: string[] = [];

  constructor(text = '') {
    this.text = this.#batches = text;
  }

  append(piece: string): void {
    this.text += piece;
    if (this.#pieces.push(piece) < PIECES_PER_BATCH) return;
    this.text = this.#batches += this.#pieces.join('');
    this.#pieces = [];
  }
}
