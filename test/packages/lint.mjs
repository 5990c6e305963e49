// Checks the tarballs in release/ as a registry and a type checker will see them.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { linksOf } from '../docs/links.mjs';
import { ROOT, execute, runChecks } from '../support/commands.mjs';

const tool = (name) => join(ROOT, 'node_modules/.bin', name);

/** The links of the packed pages that lead to a file that is not packed. */
function brokenLinks(tarball, files) {
  return files
    .filter((file) => file.endsWith('.md'))
    .flatMap((page) =>
      linksOf(execute('tar', ['-xzOf', tarball, page]))
        .filter(({ path }) => path && !files.includes(posix.join(page, '..', path)))
        .map(({ link }) => `${page}: ${link}`),
    );
}

function checkTarball(tarball) {
  const files = execute('tar', ['-tzf', tarball]).split('\n');
  for (const file of ['README.md', 'LICENSE'])
    assert.ok(files.includes(`package/${file}`), `no ${file}`);
  const text = execute('tar', ['-xzOf', tarball, 'package/package.json']);
  const manifest = JSON.parse(text);
  for (const key of ['description', 'keywords', 'license', 'sideEffects'])
    assert.ok(key in manifest, `no ${key}`);
  assert.doesNotMatch(text, /"workspace:/);
  assert.deepEqual(brokenLinks(tarball, files), []);
  const scripts = files.filter((file) => /^package\/dist\/.*\.c?js$/.test(file));
  assert.deepEqual(
    scripts.filter((file) => !files.includes(`${file}.map`)),
    [],
  );
  execute(tool('publint'), ['run', tarball, '--strict']);
  execute(tool('attw'), [tarball, '--no-definitely-typed']);
}

const tarballs = readdirSync(join(ROOT, 'release'));
await runChecks([
  [
    'every package is packed',
    () => assert.equal(tarballs.length, readdirSync(join(ROOT, 'packages')).length + 1),
  ],
  [
    'all packages have one version',
    () => assert.equal(new Set(tarballs.map((name) => /\d+\.\d+\.\d+.*/.exec(name)[0])).size, 1),
  ],
  ...tarballs.map((name) => [name, () => checkTarball(join(ROOT, 'release', name))]),
  [
    'the lock file names no address',
    () =>
      assert.doesNotMatch(readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8'), /https?:|tarball:/),
  ],
]);
