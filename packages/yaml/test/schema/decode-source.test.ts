import { expect, it } from 'vitest';
import { codesOf } from '../../../../test/support/results.js';
import { readDocuments } from '../../src/internal.js';
import { decodeSource } from '../../src/schema/decode.js';
import { APP } from './fixture.js';

const decodeText = (text: string, options = {}) =>
  decodeSource(readDocuments(text).documents[0], APP, { area: 'app', ...options });

it('points at the key of an unknown field and at the value of a wrong one', () => {
  expect(decodeText('nmae: a\nint32: abc\n', { objectIndex: 3 }).diagnostics).toMatchObject([
    { path: 'nmae', objectIndex: 3, line: 1, column: 1, endLine: 1, endColumn: 5 },
    { path: 'int32', objectIndex: 3, line: 2, column: 8, endLine: 2, endColumn: 11 },
  ]);
});

it('says how a scalar came to be read as another type', () => {
  expect(decodeText('args: [on, 0644]').diagnostics.map(({ message }) => message)).toEqual([
    'expected a string, but `on` is read as the boolean true; write `"on"`',
    'expected a string, but `0644` is read as the number 420; write `"0644"`',
  ]);
});

it.each([
  ['9223372036854775807', true],
  ['9223372036854775808', false],
  ['-9223372036854775808', true],
  ['-9223372036854775809', false],
  ['1e18', true],
])('judges the int64 %s by its text', (text, ok) => {
  expect(decodeText(`int64: ${text}`, { strict: true }).ok).toBe(ok);
});

it('warns of a duplicate key, and refuses it under strict', () => {
  const text = 'limits:\n  cpu: 1\n  cpu: 2\n';
  const duplicate = { code: 'yaml/duplicate-key', path: 'limits[cpu]', line: 3 };
  expect(decodeText(text)).toMatchObject({ ok: true, diagnostics: [duplicate] });
  expect(decodeText(text, { strict: true })).toMatchObject({ ok: false, diagnostics: [duplicate] });
});

it('mentions an overridden merge only under strict', () => {
  const text = 'limits:\n  <<: {cpu: 1}\n  cpu: 2\n';
  expect(codesOf(decodeText(text))).toEqual([]);
  expect(codesOf(decodeText(text, { strict: true }))).toEqual(['yaml/merge-override']);
});

it('decodes a part of a document, with paths from the top', () => {
  const text = 'a: 1\na: 2\napps:\n- limits: {cpu: x, gpu: 1, gpu: 2}\n';
  expect(decodeText(text, { at: ['apps', 0] }).diagnostics).toMatchObject([
    { code: 'app/malformed-value', path: 'apps[0].limits[cpu]', line: 4, column: 17 },
    { code: 'yaml/duplicate-key', path: 'apps[0].limits[gpu]' },
  ]);
});

it('saves nothing from a part that is not there', () => {
  expect(decodeText('a: 1', { at: ['a', 'b'] })).toEqual({
    ok: false,
    diagnostics: [expect.objectContaining({ code: 'app/wrong-type', path: 'a.b' })],
  });
});
