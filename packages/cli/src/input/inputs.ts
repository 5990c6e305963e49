import { fstatSync, readSync, statSync } from 'node:fs';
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
  open(): AsyncIterable<Uint8Array>;
}

/** Each read waits for another thread, so few large ones are faster. A merge holds a chunk of each file. */
const CHUNK_SIZE = 1024 * 1024;
const SHARED_CHUNK_SIZE = 64 * 1024;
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
  const chunkSize = files.length > 1 ? SHARED_CHUNK_SIZE : CHUNK_SIZE;
  return (files.length === 0 ? ['-'] : files).map((file) => {
    const name = file === '-' ? '<stdin>' : file;
    return {
      name,
      label: files.length > 1 ? name : undefined,
      isLive: () => file === '-' || isPipe(file),
      open() {
        if (file === '-') return io.stdin;
        const mustClose = files.length > MAX_OPEN_FILES && statSync(file).isFile();
        return mustClose ? readInVisits(file, context) : readFile(file, chunkSize, context);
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

async function* readFile(
  path: string,
  highWaterMark: number,
  { progress }: Context,
): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const stream = file.createReadStream({ autoClose: false, highWaterMark });
    for await (const chunk of stream as AsyncIterable<Uint8Array>) {
      progress.update(path, stream.bytesRead, size);
      yield chunk;
    }
  } finally {
    progress.clear();
    await file.close();
  }
}

/** Reads a file that is open only while a chunk is taken from it. */
async function* readInVisits(path: string, { progress }: Context): AsyncGenerator<Uint8Array> {
  const { ino, size } = statSync(path);
  try {
    for (let position = 0; ;) {
      const chunk = Buffer.allocUnsafe(SHARED_CHUNK_SIZE);
      const file = await open(path);
      let length: number;
      try {
        if (fstatSync(file.fd).ino !== ino) throw Object.assign(new Error(), { code: 'ESTALE' });
        length = readSync(file.fd, chunk, { position });
      } finally {
        await file.close();
      }
      if (length === 0) return;
      progress.update(path, (position += length), size);
      yield chunk.subarray(0, length);
    }
  } finally {
    progress.clear();
  }
}

/** The input's bytes, unzipped. A failure is reported and ends them, so what was read is kept. */
export async function* readChunks(input: Input, context: Context): AsyncGenerator<Uint8Array> {
  try {
    yield* refuseArchives(gunzipIfNeeded(input.open()));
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
