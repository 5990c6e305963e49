// Installs kubeparse outside the checkout by each route, and uses it as a stranger's project would.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, execute, outerEnv, runChecks } from '../support/commands.mjs';

const { version, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const tools = ['typescript', 'fast-check'].map((name) => `${name}@${devDependencies[name]}`);
const tarballs = readdirSync(join(ROOT, 'release')).map((name) => join(ROOT, 'release', name));
const isUmbrella = (tarball) => tarball.endsWith(`kubeparse-${version}.tgz`);

const consumer = (prefix) => `
import { classifyFile } from '${prefix}bundle';
import { formatQuantity } from '${prefix}core';
import { parseLog, type LogEntry } from '${prefix}klog';
import { recordArbitrary } from '${prefix}klog/arbitraries';
import { extractStartups } from '${prefix}kubelet';
import { reviewManifests } from '${prefix}manifests';
import { parsePods, podRequests } from '${prefix}pod';
import { podArbitrary } from '${prefix}pod/arbitraries';
import { extractReport } from '${prefix}report';
import { parseObjects } from '${prefix}yaml';

const entries: LogEntry[] = parseLog('I0304 09:00:01.000002 71 server.go:9] "Kubelet version" kubeletVersion="v1.34.3"');
const [pod] = parsePods('{kind: Pod, spec: {containers: [{name: a, resources: {limits: {cpu: 0.5}}}]}}').value ?? [];
const cpu = pod && podRequests(pod).cpu;
// @ts-expect-error The declarations are real ones, in which a name is no number.
const name: number | undefined = pod?.spec.containers[0]?.name;
const kind = parseObjects('kind: Secret').value?.[0]?.kind;
console.log(extractStartups(entries)[0]?.version, cpu && formatQuantity(cpu), name, kind, typeof podArbitrary, typeof recordArbitrary);
console.log(extractReport(entries).starts.length, reviewManifests('{apiVersion: v1, kind: Secret}').objects[0]?.checked, classifyFile('a', '').readAs);
`;

/** For each route, the entry point that the consumer does not use, and code that prints our version. */
const BY_NAME = {
  'kubeparse/': ['kubeparse', `console.log(it.unquoteGoString('"${version}"').value)`],
  '@kubeparse/': ['@kubeparse/cli', `it.run(['--version'], process)`],
};

function tryRoute(specs, prefix) {
  const cwd = mkdtempSync(join(tmpdir(), 'kubeparse-install-'));
  const run = (command, ...args) => execute(command, args, { cwd, env: outerEnv });
  try {
    writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
    run('npm', 'install', ...specs, ...tools);
    // TypeScript turns the same source into `import` for .mts and into `require` for .cts.
    for (const file of ['use.mts', 'use.cts']) writeFileSync(join(cwd, file), consumer(prefix));
    run(
      'npx',
      'tsc',
      '--strict',
      '--exactOptionalPropertyTypes',
      '--module',
      'node16',
      '--target',
      'es2022',
      'use.mts',
      'use.cts',
    );
    for (const file of ['use.mjs', 'use.cjs']) {
      assert.equal(
        run(process.execPath, file),
        'v1.34.3 500m a Secret function function\n1 rules nothing\n',
      );
    }
    const [name, script] = BY_NAME[prefix];
    assert.equal(
      run(process.execPath, '-e', `const it = require('${name}'); ${script}`),
      `${version}\n`,
    );
    assert.equal(
      run(process.execPath, '-e', `import('${name}').then((it) => ${script})`),
      `${version}\n`,
    );
    const bin = join(cwd, 'node_modules/.bin/kubeparse');
    assert.match(
      run(bin, 'kubelet', join(ROOT, 'packages/cli/examples/kubelet.log')),
      /Kubelet v1\./,
    );
    // This command loads the most bundled helpers.
    const manifest = join(ROOT, 'packages/cli/examples/cluster.yaml');
    assert.match(run(bin, 'validate', '--format', 'junit', manifest), /<testsuites/);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Commits the working tree to a repository of its own, so that uncommitted changes count too. */
function tryGit() {
  const repository = mkdtempSync(join(tmpdir(), 'kubeparse-git-'));
  const settings = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  const git = (...args) =>
    execute('git', [
      ...settings,
      '--git-dir',
      join(repository, '.git'),
      '--work-tree',
      ROOT,
      ...args,
    ]);
  try {
    execute('git', ['init', '--quiet', repository]);
    git('add', '--all');
    git('commit', '--quiet', '--no-gpg-sign', '--message', 'The working tree');
    tryRoute([`git+${pathToFileURL(repository).href}`], 'kubeparse/');
  } finally {
    rmSync(repository, { recursive: true });
  }
}

await runChecks([
  ['the umbrella tarball', () => tryRoute(tarballs.filter(isUmbrella), 'kubeparse/')],
  [
    'the scoped tarballs',
    () =>
      tryRoute(
        tarballs.filter((tarball) => !isUmbrella(tarball)),
        '@kubeparse/',
      ),
  ],
  ['a git repository', tryGit],
]);
