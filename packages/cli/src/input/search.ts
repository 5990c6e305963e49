// Turns the folders and globs of a command line into files.
import { type Stats, readdirSync, realpathSync, statSync } from 'node:fs';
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
  /** How many levels of folders can hold a match. */
  depth: number;
  /** Takes a path from `base`, with slashes. */
  wants(path: string): boolean;
}

/** The files that `kubectl apply` takes from a folder, and a kustomization by its oldest name. */
const MANIFEST_NAME = /\.(?:ya?ml|json)$|(?:^|\/)Kustomization$/i;
const NEVER_SEARCHED = ['.git', 'node_modules'];

/** The files that the arguments name, in their order. A search that finds none is an error. */
export function findFiles(
  args: readonly string[],
  ignoring: Ignoring,
  context: Context,
): FoundFile[] {
  const found = args.flatMap((path): FoundFile[] => {
    if (path === '-') return [{ path, isSearched: false, size: undefined }];
    if (ignoring.leavesOut(path)) return [];
    const stats = statOf(path);
    const search = searchOf(path, stats);
    if (!search)
      return [{ path, isSearched: false, size: stats?.isFile() ? stats.size : undefined }];
    const files = statOf(search.base) ? runSearch(search, ignoring, context) : [];
    if (files.length === 0) context.fail('cli/empty', 'no YAML or JSON file was found here', path);
    return files;
  });
  // Folders and globs may overlap.
  const seen = new Set(found.flatMap(({ path, isSearched }) => (isSearched ? [] : [path])));
  return found.filter(({ path, isSearched }) => !isSearched || (!seen.has(path) && seen.add(path)));
}

/** An argument is a glob only if nothing has that name. */
function searchOf(arg: string, stats: Stats | undefined): Search | undefined {
  if (stats?.isDirectory())
    return { base: arg, depth: Infinity, wants: (path) => MANIFEST_NAME.test(path) };
  const scan = stats ? undefined : picomatch.scan(withSlashes(arg));
  if (!scan?.isGlob) return undefined;
  const { glob } = scan;
  const base = scan.base || '.';
  if (/\.[\w{},]+$/.test(glob)) {
    const depth = glob.includes('**') ? Infinity : glob.split('/').length;
    return { base, depth, wants: picomatch(glob, { dot: true }) };
  }
  // Without an extension, as in `apps/*`, it may match folders, which are searched in turn.
  const matches = picomatch([glob, `${glob.replace(/\/$/, '')}/**`], { dot: true });
  return { base, depth: Infinity, wants: (path) => MANIFEST_NAME.test(path) && matches(path) };
}

/** A folder that cannot be read is reported: a search that skipped it would look like a pass. */
function runSearch(search: Search, ignoring: Ignoring, context: Context): FoundFile[] {
  const files: FoundFile[] = [];
  // Links may lead in a circle.
  const visited = new Set<string>();
  function namesIn(folder: string): string[] {
    try {
      const real = realpathSync(folder);
      if (visited.has(real)) return [];
      visited.add(real);
      return readdirSync(folder).filter((name) => !NEVER_SEARCHED.includes(name));
    } catch {
      context.fail('cli/unreadable', 'this folder cannot be read', folder);
      return [];
    }
  }
  function visit(folder: string, depth: number): void {
    for (const path of namesIn(folder)
      .sort()
      .map((name) => join(folder, name))) {
      const stats = statOf(path);
      // A broken link is kept, so that reading it reports the cause.
      const isFile = stats?.isFile() ?? true;
      if (stats?.isDirectory()) {
        if (depth > 1 && !ignoring.leavesOut(path)) visit(path, depth - 1);
      } else if (
        isFile &&
        search.wants(withSlashes(relative(search.base, path))) &&
        !ignoring.leavesOut(path)
      ) {
        files.push({ path, isSearched: true, size: stats?.size });
      }
    }
  }
  visit(search.base, search.depth);
  return files;
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading it will say what is wrong.
    return undefined;
  }
}
