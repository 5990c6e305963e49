import {
  type ChunkDecoder,
  type DecodedPiece,
  type Encoding,
  createChunkDecoder,
} from '@kubeparse/core/internal';
import { utf8Length, utf8SizeOf } from './utf8.js';

/** A stretch of the text whose offsets may still be asked for. */
interface Stretch {
  endIndex: number;
  endOffset: number;
  /** The size of each character, if all have the same. */
  readonly unit: number | undefined;
  /** Kept where the sizes differ. */
  readonly text: string;
  /** Kept where some were invalid, since U+FFFD does not show how many it stands for. */
  readonly bytes: Uint8Array | undefined;
}

const REPLACEMENT = 0xfffd;

/**
 * Decodes chunks, and turns an index in the decoded text back into an offset in the input. It
 * measures only when asked, and ASCII needs no measuring.
 */
export class Input {
  /** Known once there have been bytes. */
  encoding: Encoding | undefined;
  readonly #decoder: ChunkDecoder;
  readonly #stretches: Stretch[] = [];
  /** The place that was asked for last. */
  #index = 0;
  #offset: number;

  constructor(offset: number, encoding: Encoding | undefined) {
    this.#offset = offset;
    this.encoding = encoding;
    this.#decoder = createChunkDecoder(encoding, (piece) => {
      this.#noteBytes(piece);
    });
  }

  /** The text of a chunk. An unfinished character waits for more bytes, but not beyond a string. */
  decode(chunk: string | Uint8Array): string {
    if (typeof chunk !== 'string') return this.#decoder.push(chunk);
    const waiting = this.#decoder.end();
    this.#note(chunk, chunk.length, 1);
    return waiting + chunk;
  }

  /** The size in the input of one valid character. */
  sizeOf(code: number): number {
    return this.encoding === 'utf-8' ? utf8SizeOf(code) : this.encoding ? 2 : 1;
  }

  /** The offset of an index. It forgets what lies before it, so indexes must not decrease. */
  offsetOf(index: number): number {
    let stretch: Stretch | undefined;
    while ((stretch = this.#stretches[0]) && index >= stretch.endIndex) {
      this.#index = stretch.endIndex;
      this.#offset = stretch.endOffset;
      this.#stretches.shift();
    }
    if (stretch && index > this.#index) {
      this.#offset = this.#measure(stretch, index);
      this.#index = index;
    }
    return this.#offset;
  }

  #measure({ endIndex, endOffset, unit, text, bytes }: Stretch, index: number): number {
    if (unit) return this.#offset + unit * (index - this.#index);
    const from = text.length - (endIndex - this.#index);
    const to = text.length - (endIndex - index);
    if (!bytes) {
      return to - from < text.length - to
        ? this.#offset + utf8Length(text, from, to)
        : endOffset - utf8Length(text, to);
    }
    let at = bytes.length - (endOffset - this.#offset);
    for (let position = from; position < to; position++) {
      const code = text.charCodeAt(position);
      at += code === REPLACEMENT ? replacedBytes(bytes, at) : utf8SizeOf(code);
    }
    return endOffset - (bytes.length - at);
  }

  #noteBytes({ text, bytes, encoding }: DecodedPiece): void {
    this.encoding = encoding;
    const unit = encoding !== 'utf-8' ? 2 : text.length === bytes.length ? 1 : undefined;
    // A copy, since the caller may reuse its buffer.
    const kept = !unit && text.includes('\uFFFD') ? new Uint8Array(bytes) : undefined;
    this.#note(text, bytes.length, unit, kept);
  }

  #note(text: string, size: number, unit: number | undefined, bytes?: Uint8Array): void {
    const last = this.#stretches.at(-1);
    const endIndex = (last?.endIndex ?? this.#index) + text.length;
    const endOffset = (last?.endOffset ?? this.#offset) + size;
    if (unit && last?.unit === unit) Object.assign(last, { endIndex, endOffset });
    else this.#stretches.push({ endIndex, endOffset, unit, text: unit ? '' : text, bytes });
  }
}

/** One U+FFFD replaces the longest start of a valid sequence, or else one byte (WHATWG Encoding). */
function replacedBytes(bytes: Uint8Array, at: number): number {
  const [lead = 0, second = 0, third = 0] = [bytes[at], bytes[at + 1], bytes[at + 2]];
  const least = lead === 0xe0 ? 0xa0 : lead === 0xf0 ? 0x90 : 0x80;
  const most = lead === 0xed ? 0x9f : lead === 0xf4 ? 0x8f : 0xbf;
  if (lead < 0xe0 || lead > 0xf4 || second < least || second > most) return 1;
  return third >= 0x80 && third <= 0xbf ? 3 : 2;
}
