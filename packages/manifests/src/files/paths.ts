// Paths as the files of a repository name each other. Those taken here are normalized already.

/** A path with `/` between its parts, and without `.` and `..` where they can be resolved. */
export function normalizePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** The path that the file `from` means by `written`. */
export function resolveFrom(from: string, written: string): string {
  return normalizePath(`${from}/../${written}`);
}

/** The last part of a path. */
export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The folder that holds a path, which is `''` at the top. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Every folder that holds a path, from the nearest to the top. */
export function foldersAbove(path: string): string[] {
  const parts = path.split('/');
  return parts.map((_, index) => parts.slice(0, -1 - index).join('/'));
}
