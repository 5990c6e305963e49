import { formatDiagnostic } from '@kubeparse/core';
import {
  collect,
  didYouMean,
  errorOf,
  excerpt,
  nearestName,
  resultOf,
  warningOf,
} from '@kubeparse/core/internal';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const frameOf = (text: string, place, options = {}) =>
  formatDiagnostic(errorOf('a/b', 'bad', place), { text, ...options })
    .split('\n')
    .slice(1);

describe('formatDiagnostic', () => {
  it('prints what is known of the place', () => {
    const place = { file: 'pod.yaml', line: 3, column: 5, path: 'spec.x' };
    expect(formatDiagnostic(warningOf('a/b', 'odd', place))).toBe(
      'pod.yaml:3:5: warning: spec.x: odd [a/b]',
    );
    expect(formatDiagnostic(errorOf('a/b', 'two\nlines'), { text: 'x' })).toBe(
      'error: two\\nlines [a/b]',
    );
  });

  it('underlines the range below the lines that lead to it', () => {
    const text = `${'\n'.repeat(7)}a:\r\n  b:\r\n    cpu: 1\r\nz`;
    expect(frameOf(text, { line: 10, column: 5, endColumn: 8 })).toEqual([
      '   8 | a:',
      '   9 |   b:',
      '> 10 |     cpu: 1',
      '     |     ^^^',
    ]);
  });

  it.each([
    ['abc', { line: 1 }, ['> 1 | abc']],
    ['abc', { line: 2, column: 1 }, []],
    ['\uFEFFabc', { line: 1, column: 2 }, ['> 1 | abc', '    |  ^']],
    ['abc', { line: 1, column: 4 }, ['> 1 | abc', '    |    ^']],
    ['abc\nd', { line: 1, column: 2, endLine: 2, endColumn: 2 }, ['> 1 | abc', '    |  ^^']],
    ['\t\x1bx', { line: 1, column: 3 }, ['> 1 |   \\u001bx', '    |         ^']],
  ])('frames %j at %j', (text, place, frame) => {
    expect(frameOf(text, place)).toEqual(frame);
  });

  it.each(['image: X', "image: 'X'", '"image": "X"'])('hides a login in %s', (field) => {
    const linesOf = (image) => frameOf(`kind: Pod\n${field.replace('X', image)}`, { line: 2 });
    expect(linesOf('bot:hunter2@reg.example/cart')).toEqual([]);
    expect(linesOf('reg.example/cart:1@sha256:0a')).not.toEqual([]);
  });

  it('shows as many lines above as asked', () => {
    expect(frameOf('a\nb', { line: 2 }, { contextLines: 0 })).toEqual(['> 2 | b']);
  });

  it('keeps the caret under its character in a line of any length', () => {
    fc.assert(
      fc.property(fc.nat(500), fc.nat(500), (before, after) => {
        const [line, carets] = frameOf(
          `${'a'.repeat(before)}X${'a'.repeat(after)}`,
          { line: 1, column: before + 1 },
          { showSecrets: true },
        );
        expect(line[carets.indexOf('^')]).toBe('X');
        expect(line.length).toBeLessThan(130);
      }),
    );
  });
});

describe('suggestions', () => {
  const known = ['limits', 'requests', 'name', 'names', 'image'];

  it.each([
    ['limts', 'limits'],
    ['LIMITS', 'limits'],
    ['nmae', 'name'],
    ['names', 'names'],
    ['reqeust', 'requests'],
    ['volume', undefined],
    ['', undefined],
  ])('for %j: %s', (name, nearest) => {
    expect(nearestName(name, known)).toBe(nearest);
  });

  it('end a message, or add nothing', () => {
    expect([didYouMean('imag', known), didYouMean('x', known)]).toEqual([
      '; did you mean `image`?',
      '',
    ]);
  });
});

describe('building results', () => {
  it('fails on an error only, and keeps the value', () => {
    expect(resultOf(1, [warningOf('a/b', '')])).toMatchObject({ ok: true, value: 1 });
    expect(resultOf(1, [warningOf('a/b', ''), errorOf('a/b', '')])).toMatchObject({
      ok: false,
      value: 1,
    });
  });

  it('quotes input briefly and on one line', () => {
    expect(excerpt('a\nb')).toBe('`a\\nb`');
    expect(excerpt('a'.repeat(999))).toBe(`\`${'a'.repeat(79)}…\``);
  });

  it('runs a collector over items in order', () => {
    let text = '';
    expect(collect({ push: (item) => (text += item), result: () => text }, ['a', 'b'])).toBe('ab');
  });
});

it('prints the object and the template that a diagnostic names', () => {
  const found = { severity: 'error', code: 'a/b', message: 'bad', path: 'spec', object: 'Pod a' };
  expect(formatDiagnostic(found)).toBe('error: Pod a: spec: bad [a/b]');
  expect(formatDiagnostic({ ...found, template: 'a.yaml' })).toBe(
    'error: Pod a (a.yaml): spec: bad [a/b]',
  );
});
