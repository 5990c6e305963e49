import { crc32, createInflateRaw } from 'node:zlib';
import { ByteReader } from './byte-reader.js';

/** Says that gzip data is damaged, as opposed to unreadable. */
export class GzipError extends Error {
  constructor(cause: string) {
    super(`the gzip data is ${cause}; it was read up to there`);
  }
}

/** Deflate expands at most about 1000 times, so this bounds the output that one step can give. */
const SLICE = 16 * 1024;
/** The flags for the optional parts of a member's header (RFC 1952). */
const [HAS_CHECKSUM, HAS_EXTRA, HAS_NAME, HAS_COMMENT] = [2, 4, 8, 16];

/**
 * Passes bytes on, unzipped if they start as gzip does. File names are not trusted. What follows the
 * gzip data is passed on as it is, as `zcat -f` does.
 */
export async function* gunzipIfNeeded(
  source: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const reader = new ByteReader(source);
  try {
    for (let start; (start = await reader.peek(2))[0] === 0x1f && start[1] === 0x8b;) {
      yield* unzipMember(reader);
      // Archivers pad a file with zeros.
      await reader.skipWhile((byte) => byte === 0);
    }
    for (let chunk; (chunk = await reader.read());) yield chunk;
  } finally {
    await reader.close();
  }
}

/** Node's own gunzip reads on past a member, and drops the member's last output if no other follows. */
async function* unzipMember(reader: ByteReader): AsyncGenerator<Uint8Array> {
  const flags = (await take(reader, 10)).readUInt8(3);
  if (flags & HAS_EXTRA) await take(reader, (await take(reader, 2)).readUInt16LE());
  for (const flag of [HAS_NAME, HAS_COMMENT]) {
    if (!(flags & flag)) continue;
    await reader.skipWhile((byte) => byte !== 0);
    await take(reader, 1);
  }
  if (flags & HAS_CHECKSUM) await take(reader, 2);

  let checksum = 0;
  for await (const bytes of inflate(reader)) {
    checksum = crc32(bytes, checksum);
    yield bytes;
  }
  const trailer = await take(reader, 8);
  if (trailer.readUInt32LE() !== checksum) throw new GzipError('damaged (incorrect data check)');
}

async function take(reader: ByteReader, length: number): Promise<Buffer> {
  const bytes = await reader.peek(length);
  if (bytes.length < length) throw new GzipError('cut short');
  reader.skip(length);
  return Buffer.from(bytes.subarray(0, length));
}

/** Drives zlib by hand: in a pipeline, an error would discard the output that is still buffered. */
async function* inflate(reader: ByteReader): AsyncGenerator<Uint8Array> {
  const zlib = createInflateRaw({ chunkSize: 64 * 1024 });
  const output: Uint8Array[] = [];
  let settle: (error?: Error | null) => void = () => undefined;
  zlib.on('data', (bytes: Uint8Array) => output.push(bytes));
  zlib.on('error', (error) => {
    settle(error);
  });
  try {
    for (let isAtEnd = false; !isAtEnd;) {
      const slice = (await reader.peek(1)).subarray(0, SLICE);
      if (slice.length === 0) throw new GzipError('cut short');
      const before = zlib.bytesWritten;
      const error = await new Promise<Error | null | undefined>((resolve) => {
        zlib.write(slice, (settle = resolve));
      });
      yield* output.splice(0);
      if (error) throw new GzipError(`damaged (${error.message})`);
      reader.skip(zlib.bytesWritten - before);
      isAtEnd = zlib.bytesWritten - before < slice.length;
    }
  } finally {
    zlib.destroy();
  }
}
