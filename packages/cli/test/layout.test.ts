import pc from 'picocolors';
import { describe, expect, it } from 'vitest';
import { cut, formatRows, formatTable, wrap } from '../src/output/layout.js';

describe('layout', () => {
  it('aligns columns by their width on a terminal', () => {
    const rows = [
      ['日本', 'a'],
      ['e\u0301', 'b'],
    ];
    expect(formatTable(['NAME', 'X'], rows, pc.createColors(false))).toBe(
      'NAME   X\n日本   a\ne\u0301      b\n',
    );
  });

  it('escapes controls before it measures', () => {
    expect(
      formatRows(
        [
          ['\u001b[2J', 'a'],
          ['b', 'c\nd'],
        ],
        { width: 80 },
      ),
    ).toEqual(['  \\u001b[2J  a', '  b          c\\nd']);
  });

  it('wraps the last cell under itself, or below its row if there is no room', () => {
    const note = 'one two three four five six seven eight nine';
    expect(formatRows([['a', note]], { width: 40 })).toEqual([
      '  a  one two three four five six seven',
      '     eight nine',
    ]);
    expect(formatRows([['a'.repeat(40), note]], { width: 60 })).toEqual([
      `  ${'a'.repeat(40)}`,
      `      ${note}`,
    ]);
  });

  it('keeps a long word whole', () => {
    expect(wrap('see /a/very/long/path now', 8)).toEqual(['see', '/a/very/long/path', 'now']);
  });

  it('cuts between characters', () => {
    expect([cut('abc', 3), cut('abcd', 3), cut('😀😀😀', 4)]).toEqual(['abc', 'ab…', '😀…']);
  });
});
