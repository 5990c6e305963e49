import { describe, expect, it } from 'vitest';
import { readDocuments, readObjects } from '../src/internal.js';
import type { SourceRange } from '../src/source/source.js';

const show = (range: SourceRange | undefined) =>
  range && `${range.line}:${range.column}-${range.endLine}:${range.endColumn}`;

const TEXT = `---
base: &base
  mode: 0644
spec:
  <<: *base
  empty:
  script: |
    run
  list:
  - name: "a"
    args: [x,
      z]
  copy: *base
`;

describe('locate', () => {
  const [document] = readDocuments(TEXT).documents;

  it.each([
    [[], 'value', '2:1-2:12'],
    [['base', 'mode'], 'key', '3:3-3:7'],
    [['base', 'mode'], 'value', '3:9-3:13'],
    [['spec', 'mode'], 'value', '3:9-3:13'],
    [['spec', 'copy'], 'value', '13:9-13:14'],
    [['spec', 'copy', 'mode'], 'value', '3:9-3:13'],
    [['spec', 'empty'], 'value', '6:3-6:8'],
    [['spec', 'script'], 'value', '7:11-7:12'],
    [['spec', 'list', 0], 'key', '10:5-10:14'],
    [['spec', 'list', 0, 'args'], 'value', '11:11-12:9'],
    [['spec', 'list', 0, 'args', 1], 'value', '12:7-12:8'],
    [['spec', 'list', 7, 'name'], 'value', '9:3-9:7'],
    [['spec', 'constructor'], 'value', '4:1-4:5'],
    [['base', 'mode', 'deeper'], 'value', '3:3-3:7'],
  ] as const)('%j %s', (steps, part, range) => {
    expect(show(document?.locate(steps, part))).toBe(range);
  });

  it('gives scalars as written', () => {
    const steps = [
      ['base', 'mode'],
      ['spec', 'list', 0, 'name'],
      ['spec', 'empty'],
      ['spec'],
      ['x'],
    ];
    expect(steps.map((path) => document?.written(path))).toEqual([
      '0644',
      '"a"',
      '',
      undefined,
      undefined,
    ]);
  });

  it('works in the items of a JSON list, whatever becomes of the value', () => {
    const [, object] = readObjects('{"kind":"AList","items":[{},\n {"a": [1, 2]}]}', {
      file: 'f',
    }).objects;
    delete object?.value.a;
    expect(object?.format).toBe('json');
    expect(object?.locate(['a', 1], 'value')).toEqual({
      file: 'f',
      line: 2,
      column: 12,
      endLine: 2,
      endColumn: 13,
    });
  });

  it('works in the items that were saved from a broken list', () => {
    const [object] = readObjects('{"items":[\n{"a": 1}, {"b').objects;
    expect(show(object?.locate(['a'], 'value'))).toBe('2:7-2:8');
  });
});

describe('findings', () => {
  it('tell the overriding of a merged key from a repeat', () => {
    const [document] = readDocuments('a:\n  b: 0\n  <<: {b: 1, c: 1}\n  c: 2\n  c: 3').documents;
    expect(
      document?.findings.map(({ steps, diagnostic }) => [steps, diagnostic.code, diagnostic.line]),
    ).toEqual([
      [['a', 'b'], 'yaml/merge-override', 3],
      [['a', 'c'], 'yaml/merge-override', 4],
      [['a', 'c'], 'yaml/duplicate-key', 5],
    ]);
  });
});

describe('mergeJsonDuplicates', () => {
  const text = '{"a": {"b": {"c": 1}, "d": 1},\n"a": {"b": {"e": 2}, "d": 2}}';
  const first = (input: string) => readDocuments(input, { mergeJsonDuplicates: true }).documents[0];

  it('merges repeated maps in JSON, and keeps the place of each child', () => {
    expect(first(text)?.value).toEqual({ a: { b: { c: 1, e: 2 }, d: 2 } });
    expect(['c', 'e'].map((key) => first(text)?.locate(['a', 'b', key], 'key').line)).toEqual([
      1, 2,
    ]);
  });

  it('leaves YAML alone', () => {
    expect(first(`---\n${text}`)?.value).toEqual({ a: { b: { e: 2 }, d: 2 } });
  });
});
