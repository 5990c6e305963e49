import { ByteReader } from './byte-reader.js';

/** Says that an input is packed in a way that the command does not open. */
export class ArchiveError extends Error {}

/** The bytes that show each format, where they stand, and what to do with it. */
const FORMATS: readonly (readonly [offset: number, mark: string, message: string])[] = [
  [257, 'ustar\0', 'this is a tar archive; unpack it with `tar -xf`, and name its files'],
  [257, 'ustar  \0', 'this is a tar archive; unpack it with `tar -xf`, and name its files'],
  [0, 'PK\x03\x04', 'this is a zip archive; unpack it with `unzip`, and name its files'],
  [0, "7z\xbc\xaf'\x1c", 'this is a 7z archive; unpack it with `7z x`, and name its files'],
  [0, '\xfd7zXZ\0', 'this is compressed with xz; pipe it through `xzcat`'],
  [0, '(\xb5/\xfd', 'this is compressed with zstd; pipe it through `zstdcat`'],
  [4, '1AY&SY', 'this is compressed with bzip2; pipe it through `bzcat`'],
];
const MARKED_BYTES = 265;

/** Passes bytes on, unless they start as an archive does. File names are not trusted. */
export async function* refuseArchives(
  source: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const reader = new ByteReader(source);
  try {
    const first = await reader.peek(1);
    // Text has no zero bytes, and a live log must not be held back.
    const bytes = first.includes(0) ? await reader.peek(MARKED_BYTES) : first;
    const start = Buffer.from(bytes.subarray(0, MARKED_BYTES)).toString('latin1');
    const format = FORMATS.find(([offset, mark]) => start.startsWith(mark, offset));
    if (format) throw new ArchiveError(format[2]);
    for (let chunk; (chunk = await reader.read());) yield chunk;
  } finally {
    await reader.close();
  }
}
