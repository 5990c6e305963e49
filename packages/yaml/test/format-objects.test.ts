import fc from 'fast-check';
import { expect, it } from 'vitest';
import { corpusText } from '../../../test/support/corpus.js';
import { formatObjects, parseObjects } from '../src/index.js';
import { anyObject } from './arbitraries.js';

it('writes what reads back as the same objects, without a diagnostic', () => {
  fc.assert(
    fc.property(fc.array(anyObject, { minLength: 1, maxLength: 3 }), (objects) => {
      expect(parseObjects(formatObjects(objects))).toEqual({
        ok: true,
        value: objects,
        diagnostics: [],
      });
    }),
    { numRuns: 5 * (fc.readConfigureGlobal().numRuns ?? 100) },
  );
});

it.each([2, 3, 4, 5])('writes dump %i exactly as kubectl did', (number) => {
  const list = JSON.parse(corpusText(`pod/dumps/${number}.json`));
  expect(formatObjects([list])).toBe(corpusText(`pod/dumps/${number}.yaml`));
});

it.each([
  ['yes', '"yes"'],
  ['0644', '"0644"'],
  ['1e3', '"1e3"'],
  ['12:30', '"12:30"'],
  ['80:80', '80:80'],
  ['', '""'],
  ['*', "'*'"],
  ['a\nb\n', '|\n  a\n  b'],
  [' a\nb', '|2-\n   a\n  b'],
  ['a \nb', '"a \\nb"'],
  ['\ud800', '"\ufffd"'],
])('writes %j as %j', (a, written) => {
  expect(formatObjects([{ a }])).toBe(`a: ${written}\n`);
});

it('sorts keys as kubectl does', () => {
  const object = { a10: 0, aB: 0, a2: 0, a_: 0, a: 0, a02: 0 };
  expect(formatObjects([object]).match(/^\w+/gm)).toEqual(['a', 'a_', 'a2', 'a02', 'a10', 'aB']);
});

it('takes values as JSON.stringify does', () => {
  expect(formatObjects([{ a: undefined, b: new Date(0) }])).toBe('b: "1970-01-01T00:00:00.000Z"\n');
  expect(formatObjects([])).toBe('');
});

it.each([[[{ a: NaN }]], [[[]]], [['text']], [[undefined]], [{ kind: 'Pod' }]])(
  'refuses %j',
  (objects) => {
    expect(() => formatObjects(objects)).toThrow(TypeError);
  },
);
