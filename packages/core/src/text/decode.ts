/** Turns bytes into text chunk by chunk, whichever bytes the chunks are cut between. */
export interface ChunkDecoder {
  /** The text of these bytes, without an unfinished character, which waits for the next chunk. */
  push(bytes: Uint8Array): string;
  /** The text of whatever is still waiting. */
  end(): string;
}

/** The encodings that are detected. */
export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

/** Some text and the bytes that it came from, for a reader that reports byte offsets. */
export interface DecodedPiece {
  text: string;
  bytes: Uint8Array;
  encoding: Encoding;
}

type Decoder = InstanceType<typeof TextDecoder>;

const NO_BYTES = /* @__PURE__ */ new Uint8Array(0);
const BYTES_TO_DETECT = 4;

/**
 * Gives the text of a file as people save it: UTF-8, or UTF-16 as PowerShell's `>` writes it.
 * A byte order mark is removed, from a string too. Invalid bytes become U+FFFD.
 *
 * @example
 * ```ts
 * import { decodeText } from 'kubeparse/core';
 *
 * console.log(decodeText(new Uint8Array([0xff, 0xfe, 0x6f, 0, 0x6b, 0]))); // ok
 * ```
 * @category Read Go values
 */
export function decodeText(input: string | Uint8Array): string {
  const text = typeof input === 'string' ? input : decoderFor(input).decode(input);
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/**
 * The incremental form of {@link decodeText}. It leaves a byte order mark to the caller. Give
 * `encoding` when the bytes do not start at the beginning of their file.
 */
export function createChunkDecoder(
  encoding?: Encoding,
  onDecoded?: (piece: DecodedPiece) => void,
): ChunkDecoder {
  let decoder = encoding && decoderOf(encoding);
  let waiting: Uint8Array = NO_BYTES;

  function decode(bytes: Uint8Array, used: Decoder | undefined): string {
    if (!used || bytes.length === 0) return '';
    const text = used.decode(bytes);
    onDecoded?.({ text, bytes, encoding: used.encoding as Encoding });
    return text;
  }

  return {
    push(chunk) {
      const bytes = waiting.length === 0 ? chunk : concat(waiting, chunk);
      if (bytes.length >= BYTES_TO_DETECT) decoder ??= decoderFor(bytes);
      // Cutting at a character's edge here is about twice as fast as TextDecoder's stream mode.
      const end = decoder ? completeLength(bytes, decoder.encoding) : 0;
      // A copy, since the caller may reuse its buffer.
      waiting = end === bytes.length ? NO_BYTES : new Uint8Array(bytes.subarray(end));
      return decode(bytes.subarray(0, end), decoder);
    },
    end() {
      const bytes = waiting;
      waiting = NO_BYTES;
      return bytes.length === 0 ? '' : decode(bytes, decoder ?? decoderFor(bytes));
    },
  };
}

/** None is used in stream mode, so they keep no state and can be shared. */
const decoders: Partial<Record<Encoding, Decoder>> = {};

const decoderOf = (encoding: Encoding): Decoder =>
  (decoders[encoding] ??= new TextDecoder(encoding, { ignoreBOM: true }));

const decoderFor = (bytes: Uint8Array): Decoder => decoderOf(detectEncoding(bytes));

function detectEncoding({ 0: a, 1: b, 2: c, 3: d }: Uint8Array): Encoding {
  if (a === 0xff && b === 0xfe) return 'utf-16le';
  if (a === 0xfe && b === 0xff) return 'utf-16be';
  // Without a mark, UTF-16 shows in the zero halves of its first two characters.
  if (a && b === 0 && c && d === 0) return 'utf-16le';
  if (a === 0 && b && c === 0 && d) return 'utf-16be';
  return 'utf-8';
}

/** How many leading bytes form whole characters. */
function completeLength(bytes: Uint8Array, encoding: string): number {
  const { length } = bytes;
  if (encoding !== 'utf-8') {
    const even = length - (length % 2);
    const highByte = bytes[even - (encoding === 'utf-16le' ? 1 : 2)] ?? 0;
    const endsInHighSurrogate = highByte >= 0xd8 && highByte <= 0xdb;
    return endsInHighSurrogate ? even - 2 : even;
  }
  for (let back = 1; back <= 3; back++) {
    const byte = bytes[length - back] ?? 0;
    if (byte < 0x80) break;
    if (byte >= 0xc0) {
      const size = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;
      return size > back ? length - back : length;
    }
  }
  return length;
}

function concat(first: Uint8Array, second: Uint8Array): Uint8Array {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
