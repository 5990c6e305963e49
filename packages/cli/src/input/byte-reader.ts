/** Reads a stream of bytes in pieces of the caller's choice. */
export class ByteReader {
  readonly #source: AsyncIterator<Uint8Array, unknown>;
  #buffered: Uint8Array = new Uint8Array(0);

  constructor(source: AsyncIterable<Uint8Array>) {
    this.#source = source[Symbol.asyncIterator]();
  }

  /** The next bytes, without consuming them: at least `length`, unless the stream ends before. */
  async peek(length: number): Promise<Uint8Array> {
    while (this.#buffered.length < length) {
      // The source may read into the same memory again.
      if (this.#buffered.length > 0) this.#buffered = Buffer.from(this.#buffered);
      const { done, value } = await this.#source.next();
      if (done) break;
      this.#buffered = this.#buffered.length > 0 ? Buffer.concat([this.#buffered, value]) : value;
    }
    return this.#buffered;
  }

  /** Consumes bytes that have been peeked at. */
  skip(length: number): void {
    this.#buffered = this.#buffered.subarray(length);
  }

  async skipWhile(test: (byte: number) => boolean): Promise<void> {
    for (let bytes; (bytes = await this.peek(1)).length > 0;) {
      const end = bytes.findIndex((byte) => !test(byte));
      this.skip(end === -1 ? bytes.length : end);
      if (end !== -1) return;
    }
  }

  /** Consumes whatever comes next, or gives `undefined` at the end. */
  async read(): Promise<Uint8Array | undefined> {
    const bytes = await this.peek(1);
    this.skip(bytes.length);
    return bytes.length > 0 ? bytes : undefined;
  }

  async close(): Promise<void> {
    await this.#source.return?.();
  }
}
