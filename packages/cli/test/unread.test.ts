import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { example, kubeparse, record } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name, content) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

describe("the server's answers", () => {
  const page = (name, metadata) =>
    save(name, JSON.stringify({ kind: 'PodList', apiVersion: 'v1', metadata, items: [{}] }));
  const [first, last] = [page('1.json', { continue: 'a' }), page('2.json', {})];

  it('are complete only with the last page', async () => {
    const part = await kubeparse(['pods', '--json', '--columns', first]);
    expect([part.code, JSON.parse(part.stdout).complete]).toEqual([1, false]);
    expect(part.stderr).toContain('one page of a list');
    const whole = await kubeparse(['pods', '--json', '--columns', first, last]);
    expect([whole.code, JSON.parse(whole.stdout).complete]).toEqual([0, true]);
  });

  it.each([['pods'], ['report', example('kubelet.log'), '--pod', 'a/b', '--pod-file']])(
    'fail %s if they are a refusal',
    async (...args) => {
      const file = save('403.json', '{"kind":"Status","status":"Failure","code":403}');
      const { code, stderr } = await kubeparse([...args, file]);
      expect([code, stderr]).toEqual([1, expect.stringContaining('failed with the code 403')]);
    },
  );
});

describe('an upgrade check', () => {
  const line = (host, body) => (host && `Mar 07 09:15:02 ${host} kubelet[812]: `) + record(body);
  const start = (host) => line(host, '"Kubelet version" kubeletVersion="v1.33.1"');
  const check = (files) =>
    kubeparse([
      'kubelet',
      '--upgrade-to=1.34',
      ...Object.entries(files).map(([name, text]) => save(name, text)),
    ]);

  it.each([
    [{ 'a.log': start('node-a'), 'b.log': line('node-b', 'x') }, 'node-b'],
    [{ 'all.log': start('node-a') + line('node-b', 'x') }, 'node-b'],
    [{ 'all.log': start('node-a') + line('localhost.localdomain', 'x') }, 'localdomain'],
    [{ 'k.log': start('node-a'), 'k.log.1': line('node-b', 'x') }, 'node-b'],
    [{ 'a.log': start(''), 'b.log': line('', 'x') }, 'b.log'],
    [{ '10.0.0.1': start(''), '10.0.0.2': line('', 'x') }, '10.0.0.2'],
  ])('fails for a node without a start: %#', async (files, name) => {
    const { code, stderr } = await check(files);
    expect([code, stderr]).toEqual([1, expect.stringContaining(name)]);
  });

  it.each([
    { 'k.log': line('', 'x'), 'k.log.1': start('') },
    { 'today.log': line('node-a', 'x'), 'boot.log': start('node-a') },
    { 'k.log': start('localhost') + line('node-a', 'x') },
    { 'k.log': start('localhost.localdomain') + line('node-a', 'x') },
  ])('passes for the files of one node: %#', async (files) => {
    expect(await check(files)).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/^.*\[cli\/not-seen\]\n$/),
    });
  });
});

describe('--root', () => {
  save('node/etc/systemd/system/kubelet.service', '[Service]\nExecStart=kubelet --max-pods=7\n');
  const args = ['kubelet', '--json', '--root', join(folder, 'node')];
  const maxPods = ({ stdout }) => JSON.parse(stdout)[0].config.maxPods;

  it.each([
    ['kubelet --max-pods=58', 58],
    ['', 7],
    ['\n', 7],
  ])('with %j piped in', async (input, expected) => {
    expect(maxPods(await kubeparse(args, input))).toBe(expected);
  });

  it('gives up on a pipe that stays silent, and says so', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const stdin = new PassThrough();
    const running = kubeparse(args, '', { stdin });
    while (!stdin.destroyed) await vi.advanceTimersByTimeAsync(1000);
    vi.useRealTimers();
    const result = await running;
    expect([result.code, maxPods(result)]).toEqual([0, 7]);
    expect(result.stderr).toContain('was not read');
  });
});

describe.each(['logs', 'report', 'kubelet', 'pods', 'validate'])('%s', (command) => {
  const tar = `${'a.log'.padEnd(257, '\0')}${'ustar\x0000'.padEnd(255, '\0')}${record('x')}`;
  it.each([
    ['tar archive', tar],
    ['tar archive', gzipSync(tar)],
    ['zip archive', 'PK\x03\x04\x14\0'],
    ['xz', Buffer.from('\xfd7zXZ\0\0', 'latin1')],
  ])('names a %s', async (name, bytes) => {
    const { code, stdout, stderr } = await kubeparse([command], bytes);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining(name)]);
  });
});

it('names a large kubelet input that is not a log', async () => {
  const { code, stderr } = await kubeparse(['kubelet'], `${'#'.repeat(1023)}\n`.repeat(17_000));
  expect([code, stderr]).toEqual([1, expect.stringContaining('larger than 16 MiB')]);
});

it('merges more logs than it keeps open', async () => {
  const files = Array.from({ length: 20 }, (_, n) => save(`${n}.log`, record('x').repeat(1500)));
  const { code, stdout } = await kubeparse(['logs', ...files]);
  expect([code, stdout.split('\n').length - 1]).toEqual([0, 30_000]);
});

it("reads a gzip member whose trailer spans two of a file's chunks", async () => {
  const stored = (text) => gzipSync(text, { level: 0 });
  const padding = 65_540 - stored(record('x'.repeat(65_000))).length + 65_000;
  const members = [record('x'.repeat(padding)), record('y').repeat(2000)].map(stored);
  const { code, stdout } = await kubeparse(['logs', save('two.gz', Buffer.concat(members))]);
  expect([members[0].length, code, stdout.split('\n').length - 1]).toEqual([65_540, 0, 2001]);
});

it('says that --diff compares only one kubelet of an input', async () => {
  const files = [save('two.sh', 'kubelet --v=1\nkubelet --v=2\n'), save('one.sh', 'kubelet --v=2')];
  expect((await kubeparse(['kubelet', '--diff', ...files])).stderr).toContain('has 2 kubelets');
});
