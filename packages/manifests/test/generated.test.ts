import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readApi } from '../scripts/api.js';
import { renderFiles } from '../scripts/render.js';
import { structOf } from '../src/api/structs.js';
import { builtInKinds } from '../src/api/versions.js';

it('has generated files that are current', () => {
  const files = renderFiles();
  expect(Object.keys(files)).toEqual(['kinds.ts', 'structs.ts']);
  for (const [name, text] of Object.entries(files)) {
    expect(readFileSync(new URL(`../src/generated/${name}`, import.meta.url), 'utf8')).toBe(text);
  }
});

it('gives each kind exactly the fields that each of its releases has, at any depth', () => {
  const { kinds, structs } = readApi();
  const wrong = [];
  let count = 0;
  function compare(id, type, minor, seen) {
    if (type.element) return compare(id.slice(2), type.element, minor, seen);
    if (!structs[id] || seen.has(id)) return;
    seen.add(id);
    const fields = Object.entries(structs[id]).flatMap(([name, types]) =>
      Object.entries(types)
        .filter(([, [first, last]]) => first <= minor && minor <= last)
        .map(([inner]) => [name, inner]),
    );
    const names = fields.map(([name]) => name).sort();
    count++;
    if (names.join() !== [...type.fields.keys()].sort().join()) wrong.push(`${id} in 1.${minor}`);
    else
      for (const [name, inner] of fields) compare(inner, type.fields.get(name).type, minor, seen);
  }
  for (const api of [...builtInKinds().values()].flat().filter(({ struct }) => struct)) {
    const { struct, releases } = kinds[`${api.apiVersion} ${api.kind}`];
    for (let minor = releases[0]; minor <= releases[1]; minor++) {
      compare(struct, structOf(api.struct, { from: minor, to: minor }), minor, new Set());
    }
  }
  expect(wrong).toEqual([]);
  expect(count).toBeGreaterThan(10_000);
});
