import { describe, expect, it } from 'vitest';
import { parseObjects } from '../src/index.js';
import { HEADER, JSON_HEADER, problems, read } from './support.js';

describe('scalars', () => {
  it.each([
    ['-0', 0],
    ['-0.0', 0],
    ['+0o7', 7],
    ['-0x1F', -31],
    ['0b-11', -3],
    ['.5_0', 0.5],
    ['1_e-3', 0.001],
    ['0777777777777777777777777', 7.777777777777778e23],
    ['!!float 1', 1],
    ['!!int "0x10"', 16],
    ['!<tag:yaml.org,2002:int> "1"', 1],
    ['!!bool "yes"', true],
    ['!!null ""', null],
    ['! 1', '1'],
    ['!!timestamp 2001-01-01', '2001-01-01'],
    ['!!binary |\n  w6n/\n  QQ==', 'é\ufffdA'],
  ])('%j is %j', (text, value) => {
    expect(read(`a: ${text}`).a).toBe(value);
  });

  it.each([
    '._5',
    '0x',
    '0x1p3',
    '0xFFFFFFFFFFFFFFFFF',
    '+0xFFFFFFFFFFFFFFFF',
    '1e999',
    'oN',
    '1-2',
  ])('%s stays text', (text) => {
    expect(read(`a: ${text}`).a).toBe(text);
  });

  it.each([
    '!!int 1.0',
    '!!float a',
    '!!bool 1',
    '!!null a',
    '!!timestamp a',
    '!!binary a',
    '.nan',
  ])('%s is refused', (text) => {
    expect(problems(`${HEADER}a: ${text}`)).toEqual([
      expect.stringContaining('yaml/invalid-value'),
    ]);
  });

  it('warns of an integer that is rounded, but not of a large float', () => {
    for (const input of [
      `${HEADER}a: [1e30, 9007199254740993]`,
      `{${JSON_HEADER},\n\n"a":[1e30,9007199254740993]}`,
    ]) {
      expect(parseObjects(input)).toMatchObject({
        ok: true,
        value: [{ a: [1e30, 9007199254740992] }],
        diagnostics: [{ code: 'yaml/inexact-integer', path: 'a[1]', line: 3, column: 11 }],
      });
    }
  });
});

describe('keys', () => {
  it.each([
    ['on', 'true'],
    ['0x10', '16'],
    ['9223372036854775807', '9223372036854775807'],
    ['1e3', '1000'],
    ['1.23456789', '1.2345679'],
    ['100000000.0', '1e+08'],
    ['1e-7', '1e-07'],
    ['1e21', '1e+21'],
    ['-0.0', '-0'],
    ['1e40', '.inf'],
    ['-.inf', '-.inf'],
    ['.nan', '.nan'],
    ['__proto__', '__proto__'],
  ])('%s becomes %s', (text, key) => {
    expect(Object.keys(read(`a:\n  ${text}: {}`).a as object)).toEqual([key]);
  });

  it('keeps the last of a repeated key, and points at it', () => {
    expect(parseObjects(`${HEADER}a:\n  b/c: 1\n  b/c: 2`, { file: 'x.yaml' })).toMatchObject({
      ok: true,
      value: [{ a: { 'b/c': 2 } }],
      diagnostics: [
        {
          code: 'yaml/duplicate-key',
          path: 'a[b/c]',
          objectIndex: 0,
          file: 'x.yaml',
          line: 5,
          column: 3,
          endColumn: 6,
        },
      ],
    });
  });

  it.each(['"a":1,"a":2', '"a" :1,"b":":80","\\u0061"\n:2', '"a":1,"b\\\\":"\\":","a":2'])(
    'sees the repeat in the JSON %s',
    (children) => {
      expect(parseObjects(`{${JSON_HEADER},${children}}`)).toMatchObject({
        value: [{ a: 2 }],
        diagnostics: [{ code: 'yaml/duplicate-key', path: 'a' }],
      });
    },
  );
});

describe('anchors and merges', () => {
  it('lets the first of several merged maps win, and `<<` win over earlier keys only', () => {
    const body = 'x: &x {a: 1, b: 1, c: 1}\nm:\n  a: 0\n  <<: [*x, {b: 2, d: 2}]\n  c: 3';
    expect(read(body).m).toEqual({ a: 1, b: 1, c: 3, d: 2 });
    expect(problems(HEADER + body)).toEqual([]);
  });

  it('gives each alias a copy', () => {
    const { a, b } = read('a: &x {__proto__: [1]}\nb: *x');
    expect(JSON.stringify(b)).toBe('{"__proto__":[1]}');
    expect(Object.values(b as object)[0]).not.toBe(Object.values(a as object)[0]);
  });
});

describe('JSON', () => {
  it('reads escapes and numbers as Go does', () => {
    const { value } = parseObjects(
      `{${JSON_HEADER},"a":["\\/\\ud800","\\ud83d\\ude00",-0,null,true,false]}`,
    );
    expect(value?.[0]?.a).toEqual(['/\ufffd', '😀', 0, null, true, false]);
    expect(problems(`{${JSON_HEADER},\n"a":1e999}`)).toEqual(['yaml/invalid-value 2:5']);
  });
});

it.each(['LONG', '{ LONG: 1 }'])('counts the length of the texts that aliases add: %s', (form) => {
  const codesWith = (length: number) =>
    parseObjects(
      `apiVersion: v1\nkind: A\na: &a ${form.replace('LONG', 'x'.repeat(length))}\nb: [*a, *a]`,
      { maxAliasNodes: 10 },
    ).diagnostics.map(({ code }) => code);
  expect(codesWith(300)).toEqual([]);
  expect(codesWith(600)).toEqual(['yaml/too-many-alias-nodes']);
});
