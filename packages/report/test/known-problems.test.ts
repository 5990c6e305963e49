import { expect, it } from 'vitest';
import {
  DISK_FULL,
  STARTED,
  error,
  errors,
  fatal,
  info,
  reportOf,
  syncError,
  text,
} from './support.js';

const GPU = { type: 'gpu', summary: 'GPU lost', impact: 'node', pattern: /Xid/ };
const problemsOf = (row, ...lines) =>
  reportOf(lines, { knownProblems: [{ ...GPU, ...row }] }).problems;

it('tries your own rows first, even with a global pattern', () => {
  const knownProblems = [
    { type: 'gpu', summary: 'GPU lost', impact: 'node', pattern: /Xid/g, subject: /GPU (\d)/g },
  ];
  const lines = [0, 1].map((index) =>
    error(index, `Error syncing pod: GPU ${index}: Xid error seen`),
  );
  expect(reportOf(lines, { knownProblems }).problems).toMatchObject([
    { type: 'gpu', summary: 'GPU lost: 0, 1', records: 2 },
  ]);
});

it("gives the row's type, summary, advice and impact", () => {
  expect(problemsOf({ advice: 'Drain it.' }, error(0, 'Xid 79'))).toMatchObject([
    { type: 'gpu', summary: 'GPU lost', advice: 'Drain it.', impact: 'node', minor: false },
  ]);
});

it('tests `pattern` on the message with its error, also at the info level', () => {
  const line = info(0, '"Check" err="Xid 79"');
  expect(problemsOf({ pattern: /^Check: Xid/ }, line)).toMatchObject([{ type: 'gpu' }]);
  expect(problemsOf({}, info(0, 'Xid 79'))).toEqual([]);
});

it('tests `infoPattern` on any other entry', () => {
  const lines = [text(0, 'kernel', 'NVRM: Xid 79'), info(1, 'NVRM: Xid 79')];
  expect(problemsOf({ infoPattern: /^NVRM/ }, lines)).toMatchObject([{ type: 'gpu', records: 2 }]);
});

it('finds `subject` in the fields', () => {
  const [problem] = problemsOf({ subject: /device="(\w+)"/ }, error(0, '"Xid" device="gpu3"'));
  expect(problem.summary).toBe('GPU lost: gpu3');
});

it('follows `symptomOf` to a built-in type', () => {
  expect(
    problemsOf({ symptomOf: ['disk-full'] }, error(0, DISK_FULL), error(1, 'Xid')),
  ).toMatchObject([{ type: 'disk-full', related: [{ type: 'gpu' }] }]);
});

it.each([true, false])('follows `normalAtStart: %s`', (normalAtStart) => {
  const lines = [info(0, STARTED), error(1, 'Xid'), info(900)];
  expect(problemsOf({ normalAtStart }, lines)).toMatchObject([{ minor: normalAtStart }]);
});

it('follows `minRecords`', () => {
  expect(problemsOf({ minRecords: 3 }, errors('Xid', 0, 1))).toMatchObject([{ minor: true }]);
  expect(problemsOf({ minRecords: 3 }, errors('Xid', 0, 1, 2))).toMatchObject([{ minor: false }]);
});

it("lets your noise take a Pod's failure, but no exit", () => {
  expect(problemsOf({ impact: 'none' }, syncError(0, 'Xid'))).toMatchObject([{ minor: true }]);
  expect(problemsOf({ impact: 'none' }, fatal(0, 'Xid'))).toMatchObject([{ type: 'fatal-error' }]);
});
