// What the tests of Chainsaw and kuttl show about the files around them.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { stringsAt, valuesAt } from './fields.js';
import { type FoundFile, type Skip, mapsIn } from './found-file.js';
import { isPartial } from './partial.js';
import { folderOf, nameOf, resolveFrom } from './paths.js';

/** The files that tests name, each with a test that names it. */
export interface ClusterTests {
  /** Patterns to compare, patches, and objects that are meant to be refused. */
  readonly patterns: ReadonlyMap<string, string>;
  /** Objects to create, or to merge into those of an earlier step. */
  readonly applied: ReadonlyMap<string, string>;
  /** The folders that hold a test, each with one of them. */
  readonly folders: ReadonlyMap<string, string>;
  /** The folders that have numbered assertions, where each other numbered file is a step. */
  readonly numbered: ReadonlySet<string>;
}

const TEST_API = /(?:chainsaw\.kyverno\.io|kuttl\.dev|kudo\.dev)\/v1/;
const NUMBERED_ASSERTION = /^\d+-(?:assert|errors?)(?:[-_.].*)?\.ya?ml$/;
/** The first step has no earlier object to merge into. */
const LATER_STEP = /^0*[1-9]\d*-/;
const CHAINSAW_BINDING = /[:-] ['"]?\((?:\$|\w+\()/;
const OPERATION_LISTS = ['try', 'catch', 'finally', 'cleanup'].flatMap((list) => [
  `spec.${list}`,
  `spec.steps.${list}`,
]);

/** Reads the tests among some files. */
export function readClusterTests(files: readonly FoundFile[]): ClusterTests {
  const patterns = new Map<string, string>();
  const applied = new Map<string, string>();
  const folders = new Map<string, string>();
  for (const test of files.filter(({ text }) => TEST_API.test(text))) {
    const pathsOf = (names: string[]): string[] =>
      names.flatMap((name) => expand(resolveFrom(test.path, name), files));
    for (const object of mapsIn(test).filter(isTest)) {
      if (object.kind === 'Test') folders.set(folderOf(test.path), test.file);
      const named = filesNamedBy(object);
      for (const path of pathsOf(named.patterns)) patterns.set(path, test.file);
      for (const path of pathsOf(named.applied)) applied.set(path, test.file);
    }
  }
  const assertions = files.filter(({ path }) => NUMBERED_ASSERTION.test(nameOf(path)));
  return {
    patterns,
    applied,
    folders,
    numbered: new Set(assertions.map(({ path }) => folderOf(path))),
  };
}

/** Skips what a test compares, and what it merges into an object or fills in first. */
export function skipForTests(found: FoundFile, tests: ClusterTests): Skip | undefined {
  const skip = (evidence: string): Skip => ({ skipped: 'test', evidence });
  const { path, text } = found;
  const applier = tests.applied.get(path);
  if (applier !== undefined) {
    if (CHAINSAW_BINDING.test(text)) return skip(`${applier} fills in its bindings`);
    return isPartial(found, false) ? skip(`${applier} merges it into an object`) : undefined;
  }
  const user = tests.patterns.get(path);
  if (user !== undefined) return skip(`${user} names it, and does not create its objects`);
  if (NUMBERED_ASSERTION.test(nameOf(path))) return skip('it has the name of a kuttl assertion');
  const beside = tests.folders.get(folderOf(path));
  if (beside !== undefined && isPartial(found, /^status:/m.test(text))) {
    return skip(`it holds no whole object, and ${beside} does not apply it`);
  }
  const isLaterStep = tests.numbered.has(folderOf(path)) && LATER_STEP.test(nameOf(path));
  return isLaterStep && isPartial(found, false)
    ? skip('it is a kuttl step that holds no whole object')
    : undefined;
}

/** Whether an object is for the test runner, which never sends it to a cluster. */
export function isTest({ apiVersion }: { apiVersion?: JsonValue }): boolean {
  return typeof apiVersion === 'string' && TEST_API.test(apiVersion);
}

/** Chainsaw has lists of operations, and kuttl has lists of files at the top of a step. */
function filesNamedBy(test: JsonObject): { patterns: string[]; applied: string[] } {
  const operations = OPERATION_LISTS.flatMap((list) => valuesAt(test, list));
  const writes = operations.flatMap((one) => ['apply', 'create'].flatMap((v) => valuesAt(one, v)));
  const expectsRefusal = (write: JsonValue | undefined): boolean =>
    JSON.stringify(valuesAt(write, 'expect')).includes('"($error != null)":true');
  const others = operations.flatMap((one) =>
    ['assert', 'error', 'patch', 'delete'].flatMap((verb) => valuesAt(one, verb)),
  );
  const filesOf = (steps: (JsonValue | undefined)[]): string[] =>
    steps.flatMap((step) => stringsAt(step, 'file'));
  return {
    patterns: [
      ...filesOf([...others, ...writes.filter(expectsRefusal)]),
      ...stringsAt(test, 'assert'),
      ...stringsAt(test, 'error'),
    ],
    applied: [
      ...filesOf(writes.filter((one) => !expectsRefusal(one))),
      ...stringsAt(test, 'apply'),
    ],
  };
}

/** The files that a path means, if its name has one `*`. */
function expand(pattern: string, files: readonly FoundFile[]): string[] {
  const [start = '', end] = pattern.split('*');
  if (end === undefined) return [pattern];
  return files
    .map(({ path }) => path)
    .filter((path) => path.startsWith(start) && path.endsWith(end))
    .filter((path) => folderOf(path) === folderOf(pattern));
}
