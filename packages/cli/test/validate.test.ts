import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { reviewManifests } from '@kubeparse/manifests';
import { expect, it } from 'vitest';
import { example, kubeparse } from './support.js';

const [GOOD, BAD] = [example('pods.yaml'), example('mistakes.yaml')];
const pod = (container: string) =>
  `apiVersion: v1\nkind: Pod\nmetadata: { name: web }\nspec:\n  containers:\n    - { name: app, image: app, ${container} }\n`;

it('says that good manifests are good', async () => {
  expect(await kubeparse(['validate', '--strict', GOOD, example('cluster.yaml')])).toEqual({
    code: 0,
    stdout: 'no errors in 2 files; 5 objects checked\n',
    stderr: '',
  });
});

it('frames each finding, counts them and exits 1', async () => {
  const { code, stdout, stderr } = await kubeparse(
    ['validate', '--warn'],
    readFileSync(BAD, 'utf8'),
  );
  expect(stdout).toMatch(/^<stdin>:15:11: warning: .*`imagePullPolicy`/);
  expect(stdout).toContain(
    '> 17 |             - containerPort: 80800\n     |                              ^^^^^\n',
  );
  expect([code, stderr]).toEqual([
    1,
    'error: 1 error and 1 warning in 1 file; 1 object checked [cli/invalid]\n',
  ]);
});

it('fails on an unknown field unless --warn is given', async () => {
  expect(await kubeparse(['validate', '--warn'], pod('colour: red'))).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/\nno errors and 1 warning in 1 file; 1 object checked\n$/),
  });
  expect((await kubeparse(['validate'], pod('colour: red'))).code).toBe(1);
});

it('judges as the given release does', async () => {
  const run = (version) =>
    kubeparse(
      ['validate', '--kubernetes-version', version],
      pod('lifecycle: { preStop: { sleep: { seconds: 0 } } }'),
    );
  expect((await run('v1.34.3')).code).toBe(0);
  expect((await run('1.31')).code).toBe(1);
  expect(await run('latest')).toMatchObject({ code: 2, stderr: expect.stringContaining('1.34') });
});

it('warns once of a release that it does not know', async () => {
  const { stdout } = await kubeparse([
    'validate',
    '--kubernetes-version',
    '1.99',
    '--strict',
    GOOD,
    GOOD,
  ]);
  expect(stdout).toMatch(
    /^warning: .*\[version\/unverified\]\nno errors and 1 warning in 2 files; 4 objects checked\n$/,
  );
});

it("prints the library's diagnostics as JSON, and those of unreadable files too", async () => {
  const missing = example('missing.yaml');
  const { code, stdout } = await kubeparse(['validate', '--json', missing, BAD]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toEqual([
    expect.objectContaining({ code: 'cli/unreadable', file: missing }),
    ...reviewManifests(readFileSync(BAD), { file: BAD }).diagnostics,
  ]);
  expect(await kubeparse(['validate', '--json', '--strict', GOOD])).toEqual({
    code: 0,
    stdout: '[]\n',
    stderr: '',
  });
});

it('fails on an empty input, which is what a failed command leaves in a pipe', async () => {
  expect(await kubeparse(['validate'], '')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('cli/empty'),
  });
});

it.each(['\n', '# nothing\n', '---\n', 'apiVersion: v1\nkind: List\nitems: []'])(
  'fails on %j, which has nothing to judge',
  async (text) => {
    for (const flags of [[], ['--strict']]) {
      expect((await kubeparse(['validate', ...flags], text)).code).toBe(1);
    }
  },
);

it('judges the other files after an internal error in one', async () => {
  const stdin = new Readable({ read: () => stdin.destroy(new Error('unexpected')) });
  const { code, stdout } = await kubeparse(['validate', '--json', '-', BAD], '', { stdin });
  expect([code, ...JSON.parse(stdout).map((found) => found.code)]).toEqual([
    1,
    'cli/internal',
    'pod/unknown-field',
    'pod/invalid',
  ]);
});

it('prints every finding, and frames only the first ones of a file', async () => {
  const { stdout } = await kubeparse(
    ['validate'],
    `${pod('imagePullPolicy: Now')}---\n`.repeat(50),
  );
  expect(stdout.match(/pod\/not-supported/g)).toHaveLength(50);
  expect(stdout.match(/^>/gm)).toHaveLength(20);
});

it('colours a terminal, and lets no control character of the input through', async () => {
  const { stdout } = await kubeparse(['validate'], pod('"\\e[2J": 1'), { isTTY: true });
  expect(stdout).toContain('\x1b[31m');
  expect(stdout).not.toContain('\x1b[2J');
});
