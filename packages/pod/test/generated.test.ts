import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { renderFiles } from '../scripts/render.js';

it('has generated files that are current', async () => {
  const files = await renderFiles();
  expect(Object.keys(files)).toContain('workload-types.ts');
  for (const [name, text] of Object.entries(files)) {
    expect(readFileSync(new URL(`../src/generated/${name}`, import.meta.url), 'utf8')).toBe(text);
  }
});
