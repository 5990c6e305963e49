import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { example, kubeparse, record } from './support.js';

const LOG = readFileSync(example('kubelet.log'));
const PODS = readFileSync(example('pods.yaml'));
const BINARY = Buffer.from(Array.from({ length: 4096 }, (_, n) => (n * n * 7) % 256));
const oneLine = (cause: string) => expect.stringMatching(new RegExp(`^.*error: .*${cause}.*\n$`));

describe.each([
  ['logs', LOG],
  ['kubelet', LOG],
  ['pods', PODS],
])('%s', (command, bytes) => {
  it.each([
    ['gzipped', gzipSync(bytes)],
    ['gzipped, a byte at a time', [...gzipSync(bytes)].map((byte) => Buffer.of(byte))],
    [
      'gzipped in two members',
      Buffer.concat([gzipSync(bytes.subarray(0, 99)), gzipSync(bytes.subarray(99))]),
    ],
    ['gzipped and padded', [gzipSync(bytes), Buffer.alloc(512), Buffer.alloc(512)]],
    ['as UTF-16 with CRLF', Buffer.from(`\uFEFF${bytes}`.replaceAll('\n', '\r\n'), 'utf16le')],
  ])('reads the same %s', async (_, input) => {
    const plain = await kubeparse([command], bytes);
    expect(plain).toMatchObject({ code: 0, stderr: '' });
    expect(await kubeparse([command, '-'], input)).toEqual(plain);
  });

  it.each([
    ['cut short', (zipped) => zipped.subarray(0, -4)],
    ['damaged', (zipped) => zipped.fill(7, zipped.length - 8)],
  ])('keeps what it read of gzip data that is %s', async (cause, damage) => {
    const { stdout } = await kubeparse([command], bytes);
    expect(await kubeparse([command], damage(gzipSync(bytes)))).toEqual({
      code: 1,
      stdout: expect.stringContaining(stdout),
      stderr: oneLine(cause),
    });
  });

  it.each([
    ['no such file', example('missing')],
    ['no such file', example('kubelet.log/missing')],
  ])('says "%s" and goes on to the next input', async (cause, path) => {
    const { code, stdout, stderr } = await kubeparse([command, path, '-'], bytes);
    expect([code, stderr]).toEqual([1, oneLine(cause)]);
    expect(stdout).toContain(command === 'pods' ? 'cart-0' : 'node-a');
  });

  it.each([
    ['empty', ''],
    ['empty', ' \n\n'],
    ['empty', gzipSync('')],
    ['binary', BINARY],
  ])('names %s input', async (cause, input) => {
    expect(await kubeparse([command], input)).toEqual({
      code: 1,
      stdout: '',
      stderr: oneLine(cause),
    });
  });
});

describe('the wrong kind of input', () => {
  it.each([
    ['logs', PODS, 'cli/no-records'],
    ['logs', 'x', 'cli/no-records'],
    ['kubelet', PODS, 'config/wrong-kind'],
    ['kubelet', record('"Serving"'), 'cli/no-startup'],
    ['pods', LOG, 'yaml/log'],
    ['pods', '{"ts":1741338902000.1,"msg":"Serving","v":0}\n', 'yaml/log'],
  ])('is named by %s (%#)', async (command, input, code) => {
    expect(await kubeparse([command], input)).toMatchObject({ code: 1, stderr: oneLine(code) });
  });

  it('is called binary once, however often text interrupts it', async () => {
    const input = Array(3)
      .fill([BINARY, '\n', record('x')])
      .flat();
    expect(await kubeparse(['logs'], input)).toMatchObject({ code: 1, stderr: oneLine('binary') });
  });

  it('is not read without end', async () => {
    const chunk = Buffer.alloc(2 ** 20, 'a');
    const stdin = (async function* () {
      for (;;) yield chunk;
    })();
    expect(await kubeparse(['pods'], '', { stdin })).toMatchObject({
      code: 1,
      stderr: oneLine('64 MiB'),
    });
  });
});
