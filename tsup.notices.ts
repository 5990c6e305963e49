import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Writes the licence of each package that the build took code from, and of those in `others`. */
export function writeNotices(others: readonly string[]): Plugin {
  return {
    name: 'write-notices',
    setup(build) {
      build.onEnd(({ metafile }) => {
        const folders = [
          ...Object.keys(metafile?.inputs ?? {}).flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []),
          ...others.map((name) => join('node_modules', name)),
        ];
        const notices = [...new Set(folders.map(noticeOf))].sort();
        mkdirSync('dist', { recursive: true });
        writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
      });
    },
  };
}

function noticeOf(folder: string): string {
  const read = (file: string): string => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version } = JSON.parse(read('package.json')) as { name: string; version: string };
  const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (licence === undefined) throw new Error(`${name} is bundled, but has no licence file.`);
  return `${name} ${version}\n\n${read(licence)}\n`;
}
