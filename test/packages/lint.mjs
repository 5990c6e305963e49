// Checks the tarballs in release/ as a registry and a type checker will see them.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { linksOf } from '../docs/links.mjs';
import { ROOT, execute, runChecks } from '../support/commands.mjs';

const MAX_UMBRELLA_BYTES = 5_000_000;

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
  assert.deepEqual(
    files.filter((file) => file.endsWith('.map')),
    [],
  );
  execute(tool('publint'), ['run', tarball, '--strict']);
  execute(tool('attw'), [tarball, '--no-definitely-typed']);
}

/** The size is that of the tar, so it counts the files' headers too. */
function checkWeight(tarball) {
  const read = (file) => execute('tar', ['-xzOf', tarball, `package/${file}`]);
  const { dependencies, optionalDependencies, peerDependenciesMeta, peerDependencies } = JSON.parse(
    read('package.json'),
  );
  const peers = Object.keys(peerDependencies).filter(
    (name) => !peerDependenciesMeta[name]?.optional,
  );
  assert.deepEqual([...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers], []);
  assert.match(
    read('dist/THIRD-PARTY-NOTICES.txt'),
    /^commander [^]*Permission is hereby granted/m,
  );
  const { length } = gunzipSync(readFileSync(tarball));
  assert.ok(length <= MAX_UMBRELLA_BYTES, `${length} bytes is more than ${MAX_UMBRELLA_BYTES}`);
  return `${length} of ${MAX_UMBRELLA_BYTES} bytes`;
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
  [
    'the umbrella is light, and installs nothing else',
    () =>
      checkWeight(
        join(
          ROOT,
          'release',
          tarballs.find((name) => /^kubeparse-\d/.test(name)),
        ),
      ),
  ],
  ...tarballs.map((name) => [name, () => checkTarball(join(ROOT, 'release', name))]),
  [
    'the lock file names no address',
    () =>
      assert.doesNotMatch(readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8'), /https?:|tarball:/),
  ],
]);
