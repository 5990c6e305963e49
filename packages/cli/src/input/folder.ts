// The files of a support bundle's folder, each opened only while it is read.
import { closeSync, openSync, readSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { BundleFile } from '@kubeparse/bundle';
import type { Progress } from '../output/progress.js';
import { CHUNK_SIZE, causeOf } from './inputs.js';

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Reading it will say what is wrong.
    return false;
  }
}

/** Every path below a folder. One that cannot be read is a file whose `read` says why. */
export function filesIn(folder: string, progress: Progress): BundleFile[] {
  const root = realpathSync(folder) + sep;
  const bytes = { all: 0, read: 0 };

  function fileAt(path: string, size: number): BundleFile {
    let reached = 0;
    bytes.all += size;
    function* read(): Generator<Uint8Array> {
      const buffer = Buffer.allocUnsafe(Math.min(CHUNK_SIZE, size));
      const file = attempt(() => openSync(path, 'r'));
      try {
        for (let position = 0; position < size;) {
          const chunk = buffer.subarray(0, size - position);
          const length = attempt(() => readSync(file, chunk, { position }));
          if (length === 0) return;
          position += length;
          // The start of a file is read twice.
          bytes.read += Math.max(0, position - reached);
          reached = Math.max(reached, position);
          progress.update(path, bytes.read, bytes.all);
          yield chunk.subarray(0, length);
        }
      } finally {
        closeSync(file);
      }
    }
    return { path, read };
  }

  function walk(path: string, isLink: boolean): BundleFile[] {
    try {
      const stats = attempt(() => statSync(path));
      // A bundle comes from someone else, so its links must not lead to this machine's files.
      if (isLink && !realpathSync(path).startsWith(root))
        throw new Error('it is a link out of the folder');
      if (stats.isFile()) return [fileAt(path, stats.size)];
      if (isLink || !stats.isDirectory())
        throw new Error('it is a link to a folder, or a special file');
      const entries = attempt(() => readdirSync(path, { withFileTypes: true }));
      return entries
        .filter(({ name }) => name !== '.git')
        .sort((a, b) => (a.name < b.name ? -1 : 1))
        .flatMap((entry) => walk(join(path, entry.name), entry.isSymbolicLink()));
    } catch (error) {
      return [
        {
          path,
          read: () => {
            throw error;
          },
        },
      ];
    }
  }
  return walk(folder, false);
}

function attempt<Value>(call: () => Value): Value {
  try {
    return call();
  } catch (cause) {
    throw new Error(causeOf(cause), { cause });
  }
}
