// Turns the folders and globs of a command line into files.
import { isUtf8 } from 'node:buffer';
import { type Dirent, type Stats, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import picomatch from 'picomatch';
import type { Context } from '../context.js';
import { type Ignoring, withSlashes } from './ignore.js';

/** A file to read, or `-`. */
export interface FoundFile {
  path: string;
  /** Whether a folder or a glob led to it, so that the user may not have meant it. */
  isSearched: boolean;
  /** Its size, if it is an ordinary file. */
  size: number | undefined;
}

/** Where to look, and for what. */
interface Search {
  base: string;
  /** Absent in the search of a whole folder. */
  glob?: {
    /** Takes a path from `base`, with slashes. */
    matches(path: string): boolean;
    /** How many levels of folders can hold a match. */
    depth: number;
    /** Whether it says itself which files it means, as `*.txt` does. */
    hasExtension: boolean;
  };
}

/** A folder that a search has reached. */
interface Folder {
  path: string;
  /** The real paths of the folders on the way to it. */
  above: readonly string[];
  /** Whether every manifest in it is wanted, and not only what the glob matches. */
  isWhole: boolean;
}

/** The files that `kubectl apply` takes from a folder, and a kustomization by its oldest name. */
const MANIFEST_NAME = /\.(?:ya?ml|json)$|(?:^|\/)Kustomization$/i;
const NEVER_SEARCHED = ['.git', 'node_modules'];

/** The files that the arguments name, in their order. To be left with none is an error. */
export function findFiles(
  args: readonly string[],
  ignoring: Ignoring,
  context: Context,
): FoundFile[] {
  const { errorCount } = context;
  const found = args.flatMap((path): FoundFile[] => {
    if (path === '-') return [{ path, isSearched: false, size: undefined }];
    if (ignoring.leavesOut(path)) return [];
    const stats = statOf(path);
    const search = searchOf(path, stats);
    if (!search)
      return [{ path, isSearched: false, size: stats?.isFile() ? stats.size : undefined }];
    const ignored = ignoring.paths.size;
    const files = statOf(search.base) ? runSearch(search, ignoring, context) : [];
    if (files.length === 0 && ignoring.paths.size === ignored) {
      context.fail('cli/empty', 'no YAML or JSON file was found here', path);
    }
    return files;
  });
  if (found.length === 0 && context.errorCount === errorCount) {
    context.fail('cli/empty', '--ignore leaves no file to read here', args[0]);
  }
  // Folders and globs may overlap.
  const seen = new Set(found.flatMap(({ path, isSearched }) => (isSearched ? [] : [path])));
  return found.filter(({ path, isSearched }) => !isSearched || (!seen.has(path) && seen.add(path)));
}

/** An argument is a glob only if nothing has that name. */
function searchOf(arg: string, stats: Stats | undefined): Search | undefined {
  if (stats) return stats.isDirectory() ? { base: arg } : undefined;
  const scan = picomatch.scan(withSlashes(arg));
  if (!scan.isGlob) return undefined;
  const glob = scan.glob.replace(/\/$/, '');
  return {
    base: scan.base || '.',
    glob: {
      matches: picomatch(glob, { dot: true }),
      depth: glob.includes('**') ? Infinity : glob.split('/').length,
      hasExtension: /\.[\w{},]+$/.test(glob),
    },
  };
}

/** Whatever may hold a manifest and cannot be read is reported: to skip it would look like a pass. */
function runSearch({ base, glob }: Search, ignoring: Ignoring, context: Context): FoundFile[] {
  // Both hold real paths, because links give one file several names.
  const files = new Map<string, FoundFile>();
  const searchedWhole = new Set<string>();
  // Links come last, so that a file is found under its own name if it can be.
  const starts: Folder[] = [{ path: base, above: [], isWhole: !glob }];

  function visit(folder: Folder): void {
    const listing = list(folder.path, context);
    if (!listing) return;
    const { real, entries } = listing;
    if (folder.above.includes(real) || searchedWhole.has(real)) return;
    if (folder.isWhole) searchedWhole.add(real);
    const above = [...folder.above, real];

    for (const entry of entries) {
      const name = entry.name.toString();
      const path = join(folder.path, name);
      const isMatch = glob?.matches(withSlashes(relative(base, path))) ?? false;
      const isWhole = folder.isWhole || isMatch;
      const isWantedFile = (isWhole && MANIFEST_NAME.test(name)) || (isMatch && glob?.hasExtension);
      const isWantedFolder = isWhole || above.length < (glob?.depth ?? 0);
      const isWanted = entry.isFile() ? isWantedFile : isWantedFolder;
      if (!isWanted || NEVER_SEARCHED.includes(name)) continue;

      const stats = statOf(path);
      const isFolder = stats?.isDirectory() ?? entry.isDirectory();
      const isBrokenLink = !stats && entry.isSymbolicLink();
      if (!(isWantedFile || isFolder || isBrokenLink) || ignoring.leavesOut(path)) continue;

      if (!isUtf8(entry.name)) {
        context.fail('cli/unreadable', 'this name is not UTF-8; rename it', path);
      } else if (isBrokenLink) {
        // Without the name of a manifest, it may have been a folder of them, or anything else.
        const severity = isWantedFile ? 'error' : 'warning';
        const message = 'this link leads to nothing that can be read';
        context.report({ severity, code: 'cli/unreadable', message, file: path });
      } else if (isFolder) {
        if (entry.isSymbolicLink()) starts.push({ path, above, isWhole });
        else visit({ path, above, isWhole });
      } else if (stats && !stats.isFile()) {
        context.fail('cli/unreadable', 'this is a pipe, a socket or a device, not a file', path);
      } else if (!files.has(join(real, name))) {
        files.set(join(real, name), { path, isSearched: true, size: stats?.size });
      }
    }
  }
  for (const start of starts) visit(start);
  return [...files.values()];
}

/** The names are bytes, as one that is not UTF-8 would be lost in a string. */
function list(
  folder: string,
  context: Context,
): { real: string; entries: Dirent<Buffer>[] } | undefined {
  try {
    const entries = readdirSync(folder, { withFileTypes: true, encoding: 'buffer' });
    return { real: realpathSync(folder), entries: entries.sort((a, b) => a.name.compare(b.name)) };
  } catch {
    context.fail('cli/unreadable', 'this folder cannot be read', folder);
    return undefined;
  }
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading it will say what is wrong.
    return undefined;
  }
}
