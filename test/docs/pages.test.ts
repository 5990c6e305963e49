import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { kubeparse } from '../../packages/cli/test/support.js';
import { ROOT } from '../support/commands.mjs';
import { linksOf } from './links.mjs';
import { fencedBlocks, pages } from './pages.js';

const read = (file: string) => readFileSync(join(ROOT, file), 'utf8');

const transcripts = pages
  .flatMap((page) => fencedBlocks(page, read(page), 'console'))
  .flatMap(({ place, code }) =>
    code
      .split(/^\$ /m)
      .slice(1)
      .map((transcript) => {
        const [command, ...output] = transcript.replaceAll('\\\n', '').split('\n');
        return { place, command, output: output.join('\n').trim() };
      }),
  );

it.each(transcripts)('$place shows what the command prints', async ({ command, output }) => {
  const [program, ...args] = command.match(/'[^']*'|\S+/g).map((word) => word.replaceAll("'", ''));
  const { stdout, stderr } = await kubeparse(args);
  expect(program).toBe('kubeparse');
  // A line of `...` stands for output that the page leaves out.
  for (const part of output.split(/^ *\.\.\.$/m)) expect(stdout + stderr).toContain(part.trim());
});

it.each(pages)('%s links to files and headings that exist', (page) => {
  const slugOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .trim()
      .replaceAll(' ', '-');
  const broken = linksOf(read(page)).filter(({ path, anchor }) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && !(read(target).match(/(?<=^#+ ).*/gm) ?? []).map(slugOf).includes(anchor);
  });
  expect(broken.map(({ link }) => link)).toEqual([]);
});

it('documents every diagnostic code of the public API', () => {
  const reports = readdirSync(join(ROOT, 'test/api')).filter((name) => name.endsWith('.api.md'));
  const surface = reports
    .map((name) => read(`test/api/${name}`).replace(/^import .*/gm, ''))
    .join('');
  const codes = new Set(surface.match(/(?<=')[a-z]+\/[a-z-]+(?=')/g));
  const documented = pages
    .filter((page) => page.includes('diagnostics'))
    .map(read)
    .join('');
  expect(codes.size).toBeGreaterThan(50);
  expect([...codes].filter((code) => !documented.includes(`\`${code}\``))).toEqual([]);
});
