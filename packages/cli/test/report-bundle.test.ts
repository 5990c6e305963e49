import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { crashing, list, pod } from '../../bundle/test/support.js';
import { example, kubeparse, record } from './support.js';

const BUNDLE = example('bundle');
const root = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(root, { recursive: true }));

function folderWith(contents, base?: string) {
  const folder = mkdtempSync(join(root, 'bundle-'));
  if (base) cpSync(base, folder, { recursive: true });
  for (const [name, text] of Object.entries(contents)) writeFileSync(join(folder, name), text);
  return folder;
}
const jsonOf = async (args, input?) =>
  JSON.parse((await kubeparse(['report', '--json', ...args], input)).stdout);
const causesOf = ({ cluster }) => cluster.unhealthyPods.map(({ cause }) => cause);

it('prints the cluster and the causes of a folder', async () => {
  const { code, stdout, stderr } = await kubeparse(['report', BUNDLE]);
  expect([code, stderr]).toEqual([0, '']);
  for (const text of ['3 Pods (2 unhealthy)', 'no such table: carts', '"pay-tls" not found'])
    expect(stdout.replace(/\s+/g, ' ')).toContain(text);
});

it('reads a piped dump as it reads the folder', async () => {
  const parts = ['nodes.json', 'shop/events.json', 'shop/pods.json', 'shop/cart-0/logs.txt'];
  const dump = parts.map((name) => readFileSync(join(BUNDLE, name), 'utf8'));
  const causes = causesOf(await jsonOf([BUNDLE]));
  expect(causes).toHaveLength(2);
  expect(causesOf(await jsonOf([], dump))).toEqual(causes);
  expect(causesOf(await jsonOf([], dump.join('').match(/[^]{1,7}/g)))).toEqual(causes);
});

it("tells one Pod's story, and warns of a name that nothing has", async () => {
  const { stdout } = await kubeparse(['report', '--pod', 'pay-0', BUNDLE]);
  expect(stdout).toContain('shop/pay-0 on node-1: ContainerCreating');
  expect(stdout).toContain('FailedMount');
  expect((await kubeparse(['report', '--pod', 'pay', BUNDLE])).stderr).toContain('`pay`');
});

it('fits 100 lines, standard error included, however much is broken', async () => {
  const words = Array.from({ length: 60 }, (_, index) => `x${'ab'.repeat(index)}`);
  const contents = words.flatMap((word) => [
    [`${word}.json`, list(pod(word, crashing(`Error: ${word} is gone`)))],
    [`${word}-cut.json`, list(pod(`${word}-a`), pod(`${word}-b`)).slice(0, -200 - word.length)],
    [`kubelet${word}.log`, record(`the ${word} cannot be reached`, 'E')],
  ]);
  const folder = folderWith(Object.fromEntries(contents));
  const { code, stdout, stderr } = await kubeparse(['report', folder]);
  expect([code, stdout]).toEqual([0, expect.stringContaining('60 unhealthy')]);
  expect((stdout + stderr).trimEnd().split('\n').length).toBeLessThanOrEqual(100);
});

it('fails only if no file can be read', async () => {
  const contents = { 'node.zip': 'PK\x03\x04' };
  const partly = await kubeparse(['report', folderWith(contents, BUNDLE)]);
  expect([partly.code, partly.stdout]).toEqual([0, expect.stringContaining('archive')]);
  for (const folder of [folderWith(contents), folderWith({})]) {
    expect(await kubeparse(['report', folder])).toMatchObject({ code: 1, stdout: '' });
  }
});

it('follows only links to files of the folder', async () => {
  const folder = folderWith({ 'a.log': record('inside') });
  writeFileSync(join(root, 'outside.log'), record('outside'));
  mkdirSync(join(folder, 'links'));
  const links = { copy: '../a.log', dangling: 'none', loop: '.', out: '../../outside.log' };
  for (const [name, target] of Object.entries(links))
    symlinkSync(target, join(folder, 'links', name));
  const { files } = await jsonOf([folder]);
  expect(Object.fromEntries(files.map(({ path, readAs }) => [basename(path), readAs]))).toEqual({
    'a.log': 'log',
    copy: 'copy',
    dangling: 'nothing',
    loop: 'nothing',
    out: 'nothing',
  });
});
