import { relative, sep } from 'node:path';
import picomatch from 'picomatch';

/** The globs of `--ignore`. */
export interface Ignoring {
  /** Whether a file or folder is to be left out. If so, it is added to `paths`. */
  leavesOut(path: string): boolean;
  /** What has been left out so far. */
  readonly paths: ReadonlySet<string>;
}

/** As in a `.gitignore`, a glob matches at any depth, and a folder stands for all that is in it. */
export function createIgnoring(globs: readonly string[]): Ignoring {
  const patterns = globs.map(fromHere).flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]);
  const matches = picomatch(patterns, { dot: true });
  const paths = new Set<string>();
  return {
    paths,
    leavesOut(path) {
      const isMatch = globs.length > 0 && matches(fromHere(path));
      if (isMatch) paths.add(path);
      return isMatch;
    },
  };
}

/** Globs, SARIF and GitHub all want `/`, on Windows too. */
export function withSlashes(path: string): string {
  return path.replaceAll(sep, '/');
}

/** The folders above the working directory are no part of a name, so `test` cannot match them. */
function fromHere(path: string): string {
  return withSlashes(relative('.', path)).replace(/^(?:\.\.\/)+/, '');
}
