import { createReadStream, fstatSync, readSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { Command } from 'commander';
import type { Context } from '../context.js';
import { ArchiveError, refuseArchives } from './archives.js';
import { GzipError, gunzipIfNeeded } from './gunzip.js';

/** A file, or standard input. */
export interface Input {
  /** What diagnostics call it. */
  name: string;
  /** What the output calls it, if there are others to tell it from. */
  label: string | undefined;
  /** Whether it is a pipe or a terminal, whose writer may pause. */
  isLive(): boolean;
  /** A file is read into `buffer` again and again, so each chunk must then be used before the next is asked for. */
  open(buffer?: Uint8Array): AsyncIterable<Uint8Array>;
}

/** A larger buffer is fresh memory each time, which costs more than the calls that it saves. */
export const CHUNK_SIZE = 64 * 1024;
/** A merge reads all files at once, and a process may have only so many open. */
const MAX_OPEN_FILES = 16;

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EISDIR: 'this is a directory; name the files in it',
  EACCES: 'you have no permission to read this file',
  ESTALE: 'the file was replaced while it was read',
  EMFILE: 'too many files are open; name fewer, or raise the limit with `ulimit -n`',
  ENFILE: 'too many files are open on this machine',
};

/** The inputs that a command's arguments name. With none it is standard input, if that is piped. */
export function inputsOf(files: readonly string[], command: Command, context: Context): Input[] {
  const { io } = context;
  if (files.length === 0 && io.stdin.isTTY) {
    command.error('error: no input: name a file, pipe one in, or pass - to type it');
  }
  if (files.indexOf('-') !== files.lastIndexOf('-')) {
    command.error('error: standard input (-) can be read only once');
  }
  return (files.length === 0 ? ['-'] : files).map((file) => {
    const name = file === '-' ? '<stdin>' : file;
    return {
      name,
      label: files.length > 1 ? name : undefined,
      isLive: () => file === '-' || isPipe(file),
      open(buffer) {
        if (file === '-') return io.stdin;
        if (!statSync(file).isFile()) return createReadStream(file);
        return readFile(file, files.length <= MAX_OPEN_FILES, context, buffer);
      },
    };
  });
}

function isPipe(path: string): boolean {
  try {
    return statSync(path).isFIFO();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

/** Reads without another thread, which is three times as fast. Unless it `staysOpen`, the file is opened for each chunk. */
async function* readFile(
  path: string,
  staysOpen: boolean,
  { progress }: Context,
  buffer: Uint8Array | undefined,
): AsyncGenerator<Uint8Array> {
  let file = await open(path);
  try {
    const { ino, size } = fstatSync(file.fd);
    for (let position = 0; ;) {
      const chunk = buffer ?? Buffer.allocUnsafe(CHUNK_SIZE);
      const length = readSync(file.fd, chunk, { position });
      if (length === 0) return;
      progress.update(path, (position += length), size);
      if (!staysOpen) await file.close();
      yield chunk.subarray(0, length);
      if (staysOpen) continue;
      file = await open(path);
      if (fstatSync(file.fd).ino !== ino) throw Object.assign(new Error(), { code: 'ESTALE' });
    }
  } finally {
    progress.clear();
    await file.close();
  }
}

/** The input's bytes, unzipped. A failure is reported and ends them, so what was read is kept. */
export async function* readChunks(
  input: Input,
  context: Context,
  buffer?: Uint8Array,
): AsyncGenerator<Uint8Array> {
  try {
    yield* refuseArchives(gunzipIfNeeded(input.open(buffer)));
  } catch (error) {
    if (error instanceof GzipError) {
      context.fail('cli/corrupt-gzip', error.message, input.name);
    } else if (error instanceof ArchiveError) {
      context.fail('cli/archive', error.message, input.name);
    } else if (error instanceof Error && 'code' in error) {
      context.fail('cli/unreadable', causeOf(error), input.name);
    } else {
      throw error;
    }
  }
}

/** An error of the file system, in our words where we have them. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return CAUSES['code' in error ? String(error.code) : ''] ?? error.message;
}

export function reportEmpty(input: Input, context: Context): void {
  context.fail('cli/empty', 'the input is empty', input.name);
}
