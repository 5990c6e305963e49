// A file's bytes, unzipped, with their start in view.
import { type ChunkSource, decodeText } from '@kubeparse/core';
import { chunksOf } from '@kubeparse/core/internal';
import type { BundleFile } from './types.js';

/** A file that is being read. */
export interface OpenFile {
  /** At least as many bytes as were asked for, unless that is the whole file. */
  readonly start: Uint8Array;
  readonly isWhole: boolean;
  /** All of its bytes, those of `start` included. */
  chunks(): AsyncGenerator<Uint8Array>;
  close(): Promise<void>;
}

/** Opens a file. Whatever its `read` throws, and damage in gzip data, is thrown on. */
export async function openFile(file: BundleFile, size: number): Promise<OpenFile> {
  const raw = await peek(bytesOf(file.read()), size);
  const isGzip = raw.start[0] === 0x1f && raw.start[1] === 0x8b;
  return isGzip ? peek(gunzip(raw.chunks()), size) : raw;
}

/** The first characters of a file, whatever its encoding. */
export function sampleOf({ start }: OpenFile, size: number): string {
  return decodeText(start.subarray(0, size));
}

async function* bytesOf(source: ChunkSource | Uint8Array): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunksOf(source)) {
    yield typeof chunk === 'string' ? new TextEncoder().encode(chunk) : chunk;
  }
}

async function peek(rest: AsyncGenerator<Uint8Array>, size: number): Promise<OpenFile> {
  const parts: Uint8Array[] = [];
  let length = 0;
  for (let next; length < size && !(next = await rest.next()).done; length += next.value.length) {
    parts.push(next.value);
  }
  const start = parts.length === 1 && parts[0] ? parts[0] : concat(parts, length);
  return {
    start,
    isWhole: length < size,
    async *chunks() {
      try {
        yield start;
        yield* rest;
      } finally {
        await rest.return(undefined);
      }
    },
    close: async () => void (await rest.return(undefined)),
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
      else controller.enqueue(next.value.slice());
    },
    cancel: async () => void (await chunks.return(undefined)),
  });
  try {
    yield* bytesOf(packed.pipeThrough(new DecompressionStream('gzip')));
  } catch (cause) {
    throw new Error('its gzip data is damaged or cut short', { cause });
  }
}
