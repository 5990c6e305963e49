// Turns the folders and globs of a command line into files.
import { type Stats, readdirSync, realpathSync, statSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import type { Context } from '../context.js';

/** A file to read, or `-`. */
export interface FoundFile {
  path: string;
  /** Whether a folder or a glob led to it, so that the user may not have meant it. */
  isSearched: boolean;
  /** Its size, if it is an ordinary file. */
  size: number | undefined;
}

type Test = (path: string) => boolean;

/** The files that `kubectl apply` takes from a folder. */
const MANIFEST_NAME = /\.(?:ya?ml|json)$|^Kustomization$/i;
const NEVER_SEARCHED = ['.git', 'node_modules'];

/** The files that the arguments name, in their order, without those that an `ignore` glob matches. */
export function findFiles(
  args: readonly string[],
  ignore: readonly string[],
  context: Context,
): FoundFile[] {
  const isIgnored = ignoreTest(ignore);
  const found = args.flatMap((arg): FoundFile[] => {
    const stats = arg === '-' ? undefined : statOf(arg);
    const glob = stats ? undefined : picomatch.scan(withSlashes(arg));
    if (!stats?.isDirectory() && !glob?.isGlob) {
      const size = stats?.isFile() ? stats.size : undefined;
      return arg !== '-' && isIgnored(arg) ? [] : [{ path: arg, isSearched: false, size }];
    }
    const base = glob ? glob.base || '.' : arg;
    const matches = picomatch(glob?.glob ?? '**', { dot: true });
    // A glob such as `apps/*` may match folders, which are then searched as if they were named.
    const isWanted = (path: string): boolean => {
      const inner = withSlashes(relative(base, path));
      return (
        matches(inner) ||
        (MANIFEST_NAME.test(posix.basename(inner)) &&
          foldersOf(inner).some((folder) => matches(folder)))
      );
    };
    const isCandidate = (path: string): boolean =>
      (MANIFEST_NAME.test(posix.basename(withSlashes(path))) ||
        /\.[\w{},]+$/.test(glob?.glob ?? '')) &&
      isWanted(path);
    const files = statOf(base)
      ? [...walk(base, isIgnored, new Set(), context)].filter(({ path }) => isCandidate(path))
      : [];
    if (files.length === 0 && !isIgnored(arg)) {
      context.fail('cli/empty', 'no YAML or JSON file was found here', arg);
    }
    return files;
  });
  // Folders and globs may overlap.
  const seen = new Set(found.flatMap(({ path, isSearched }) => (isSearched ? [] : [path])));
  return found.filter(({ path, isSearched }) => !isSearched || (!seen.has(path) && seen.add(path)));
}

/** A folder that cannot be read is reported: a search that skipped it would look like a pass. */
function* walk(
  folder: string,
  isIgnored: Test,
  visited: Set<string>,
  context: Context,
): Generator<FoundFile> {
  let names: string[];
  try {
    // Links may lead in a circle.
    const real = realpathSync(folder);
    if (visited.has(real)) return;
    visited.add(real);
    names = readdirSync(folder).sort();
  } catch {
    context.fail('cli/unreadable', 'this folder cannot be read', folder);
    return;
  }
  for (const name of names) {
    const path = join(folder, name);
    if (NEVER_SEARCHED.includes(name) || isIgnored(path)) continue;
    const stats = statOf(path);
    if (stats?.isDirectory()) yield* walk(path, isIgnored, visited, context);
    // A broken link is kept, so that reading it reports the cause.
    else if (!stats || stats.isFile()) yield { path, isSearched: true, size: stats?.size };
  }
}

/** As in a `.gitignore`, a glob may match at any depth, and a folder stands for all that is in it. */
function ignoreTest(globs: readonly string[]): Test {
  if (globs.length === 0) return () => false;
  const patterns = globs.flatMap((glob) => {
    const inner = posix.normalize(withSlashes(glob)).replace(/^\/|\/$/g, '');
    return [`**/${inner}`, `**/${inner}/**`];
  });
  const matches = picomatch(patterns, { dot: true });
  // A wildcard matches neither `..` nor the empty name before a leading slash.
  return (path) => matches(posix.normalize(withSlashes(path)).replace(/^(?:\.\.\/|\/)+/, ''));
}

/** The folders on the way to a file. */
function foldersOf(path: string): string[] {
  const parts = path.split('/').slice(0, -1);
  return parts.map((_, index) => parts.slice(0, index + 1).join('/'));
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    // Reading it will say what is wrong.
    return undefined;
  }
}

/** Globs, SARIF and GitHub all want `/`, on Windows too. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}
