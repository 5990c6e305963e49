import { isAbsolute, relative, sep } from 'node:path';
import picomatch from 'picomatch';

/** The globs of `--ignore`. */
export interface Ignoring {
  /** Whether a file or folder is to be left out. If so, it is added to `paths`. */
  leavesOut(path: string): boolean;
  /** What has been left out so far. */
  readonly paths: ReadonlySet<string>;
}

/** `./test`, `../test` and `.`, with either slash. */
const FROM_HERE = /^\.\.?(?:[\\/]|$)/;

/**
 * A glob matches at any depth, unless it is absolute or starts with `./` or `../`. A folder stands for
 * all that is in it.
 */
export function createIgnoring(globs: readonly string[]): Ignoring {
  // An empty glob is what an unset variable leaves.
  const tests = globs.filter((glob) => glob !== '').map(testOf);
  const paths = new Set<string>();
  return {
    paths,
    leavesOut(path) {
      const isMatch = tests.some((matches) => matches(fromHere(path)));
      if (isMatch) paths.add(path);
      return isMatch;
    },
  };
}

function testOf(written: string): (path: string) => boolean {
  const glob = fromHere(written);
  if (isAbsolute(written) || FROM_HERE.test(written)) {
    return picomatch([glob, `${glob}/**`], { dot: true, nonegate: true });
  }
  const matches = picomatch([`**/${glob}`, `**/${glob}/**`], { dot: true });
  // The folders above the working directory are no part of a name, so `test` cannot match them.
  return (path) => matches(path.replace(/^(?:\.\.\/)+/, ''));
}

/** Globs, SARIF and GitHub all want `/`, on Windows too. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

function fromHere(path: string): string {
  return withSlashes(relative('.', path)) || '.';
}
