// A file's bytes, unzipped, with their start in view.
import { type ChunkSource, decodeText } from '@kubeparse/core';
import { chunksOf } from '@kubeparse/core/internal';
import type { BundleFile } from './types.js';

/** A file that is being read. */
export interface OpenFile {
  /** At least as many bytes as were asked for, unless that is the whole file. They hold only until it is read on. */
  readonly start: Uint8Array;
  readonly isWhole: boolean;
  /** All of its bytes, those of `start` included. */
  chunks(): AsyncGenerator<Uint8Array>;
  /** The same file with a longer start. Only the new one is read on. */
  readAhead(size: number): Promise<OpenFile>;
  /** Why it ended early, once it has. */
  damage(): string | undefined;
  close(): Promise<void>;
}

/** Opens a file. If its `read` throws, or its gzip data is damaged, it ends there. */
export async function openFile(file: BundleFile, size: number): Promise<OpenFile> {
  let damage: string | undefined;
  async function* untilDamage(read: () => AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    try {
      yield* read();
    } catch (error) {
      damage ??= error instanceof Error ? error.message : String(error);
    }
  }
  const open = (read: () => AsyncIterable<Uint8Array>): Promise<OpenFile> =>
    peek(untilDamage(read), size, () => damage);
  const raw = await open(() => bytesOf(file.read()));
  const isGzip = raw.start[0] === 0x1f && raw.start[1] === 0x8b;
  return isGzip ? open(() => gunzip(raw.chunks())) : raw;
}

/** The first characters of a file, whatever its encoding. */
export function sampleOf({ start }: OpenFile, size: number): string {
  return decodeText(start.subarray(0, size));
}

async function* bytesOf(source: ChunkSource | Uint8Array): AsyncGenerator<Uint8Array> {
  let half = '';
  for await (const chunk of chunksOf(source)) {
    if (typeof chunk === 'string') {
      // A chunk may end between the two halves of a character.
      const text = half + chunk;
      half = /[\ud800-\udbff]/.test(text.slice(-1)) ? text.slice(-1) : '';
      yield new TextEncoder().encode(text.slice(0, text.length - half.length));
    } else yield chunk;
  }
}

async function peek(
  rest: AsyncGenerator<Uint8Array>,
  size: number,
  damage: OpenFile['damage'],
): Promise<OpenFile> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for (let next; length < size && !(next = await rest.next()).done; length += next.value.length) {
    // A reader may fill the same memory with its next chunk.
    parts.push(length + next.value.length < size ? new Uint8Array(next.value) : next.value);
  }
  const start = parts.length === 1 && parts[0] ? parts[0] : concat(parts, length);
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* rest;
    } finally {
      await rest.return(undefined);
    }
  }
  return {
    start,
    isWhole: length < size,
    chunks,
    readAhead: (further) => peek(chunks(), further, damage),
    damage,
    async close() {
      await rest.return(undefined);
    },
  };
}

function concat(parts: readonly Uint8Array[], length: number): Uint8Array {
  const whole = new Uint8Array(length);
  parts.reduce((offset, part) => (whole.set(part, offset), offset + part.length), 0);
  return whole;
}

async function* gunzip(chunks: AsyncGenerator<Uint8Array>): AsyncGenerator<Uint8Array> {
  const packed = new ReadableStream<Uint8Array<ArrayBuffer>>({
    async pull(controller) {
      const next = await chunks.next();
      if (next.done) controller.close();
      else controller.enqueue(new Uint8Array(next.value));
    },
    async cancel() {
      await chunks.return(undefined);
    },
  });
  try {
    yield* bytesOf(packed.pipeThrough(new DecompressionStream('gzip')));
  } catch (cause) {
    throw new Error('its gzip data is damaged or cut short', { cause });
  }
}
