import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Writable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { kubeparse } from './support.js';

const folder = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}
const at = (clock: string, body: string) => `I0307 ${clock}.000000     812 a.go:1] ${body}\n`;

async function entries(args: string[], input = '') {
  const { stdout } = await kubeparse(['logs', '--json', ...args], input);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
const messages = async (args: string[], input = '') =>
  (await entries(args, input)).map(({ message }) => message).join('');

it.each([
  [['--since', '09:15'], 'bc'],
  [['--until', '09:15:00.5'], 'ab'],
  [['--since', '03-07 09:15', '--until', '03-07 10:00'], 'b'],
  [['--since', '03-08'], ''],
  [['--year', '2025', '--utc-offset', '+01:00', '--since', '2025-03-07T08:15:00Z'], 'bc'],
  [['--year', '2025', '--utc-offset', '-01:00', '--since', '2024-03-07'], 'abc'],
])('filters by time with %j', async (args, kept) => {
  expect(
    await messages(args, at('09:14:59', 'a') + at('09:15:00', 'b') + at('10:00:00', 'c')),
  ).toBe(kept);
});

it.each([
  [['--pod', 'web'], 'abcde'],
  [['--pod', 'shop/web'], 'abde'],
  [['--field', 'pod=shop/web'], 'ab'],
])('filters by Pod with %j', async (args, kept) => {
  const log = [
    at('09:00:00', '"a" pod="shop/web"'),
    '{"ts":1741338000000,"msg":"b","v":0,"pod":{"name":"web","namespace":"shop"}}\n',
    at('09:00:00', '"c" pod="other/web"'),
    at('09:00:00', '"d" pods=["shop/db","shop/web"]'),
    `[pod/web/app] ${at('09:00:00', '"e"')}`,
    at('09:00:00', '"f" pod="shop/web-2"'),
  ];
  expect(await messages(args, log.join(''))).toBe(kept);
});

it.each([
  ['--since', 'yesterday'],
  ['--since', '09:15Z'],
  ['--utc-offset', '60'],
  ['--year', '25'],
  ['--time-zone', 'Berlin'],
  ['--reference-time', '09:15'],
  ['--context', 'many'],
  ['--pod', 'a/b/c'],
  ['--wrapper', 'systemd'],
])('refuses %s %s', async (option, value) => {
  expect(await kubeparse(['logs', option, value])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(value),
  });
});

it('reads only the wrappers that are named', async () => {
  const log = `[pod/a/b] ${at('09:00:00', 'a')}`;
  expect(await entries(['--wrapper', 'kubectl'], log)).toMatchObject([{ kind: 'klog' }]);
  expect(await entries(['--wrapper', 'none'], log)).toMatchObject([{ kind: 'text' }]);
});

it('merges several files by time', async () => {
  const files = [
    file('1.log', at('09:00:01', 'a') + at('09:00:03', 'c')),
    file('2.log', at('09:00:02', 'b')),
  ];
  expect(await messages(files)).toBe('abc');
  expect(await messages(['--no-merge', ...files])).toBe('acb');
  expect((await kubeparse(['logs', ...files, file('3.log', 'prose')])).stderr).toContain(
    'cli/no-records',
  );
});

it('prints the last record of a pipe that stays open', async () => {
  const stdin = new PassThrough();
  let printed = '';
  // The pipe ends only once the record has come out, so holding it back would hang.
  const stdout = new Writable({
    write: (chunk, _, done) => ((printed += chunk), stdin.end(), done()),
  });
  stdin.write(at('09:00:00', 'still open'));
  await kubeparse(['logs'], '', { stdin, stdout });
  expect(printed).toContain('still open');
});

it('shows progress through a long file on a terminal only', async () => {
  const args = [
    'logs',
    '--severity',
    'fatal',
    file('long.log', at('09:00:00', 'x'.repeat(4000)).repeat(4200)),
  ];
  const { stderr } = await kubeparse(args, '', { isTTY: true });
  expect([stderr.includes('% of 16 MiB'), stderr.endsWith('\r\x1b[K')]).toEqual([true, true]);
  expect((await kubeparse(args)).stderr).toBe('');
});

it('checks the fields of the records that it may print, and of no others', async () => {
  const damaged = (letter) => `${letter}0307 09:00:00.000000       1 a.go:1] "a" key="cut\n`;
  const { stderr } = await kubeparse(['logs', '-s', 'error'], damaged('I') + damaged('E'));
  expect(stderr.match(/no closing quote/g)).toHaveLength(1);
  expect(await entries(['-s', 'error', '-B', '1'], damaged('I') + damaged('E'))).toMatchObject([
    { severity: 'info', fields: { key: 'cut' } },
    { severity: 'error', fields: { key: 'cut' } },
  ]);
});

describe('searching', () => {
  const log = [...'abcdefgh']
    .map((name) => at('09:00:00', `"${name}" err="no \\"${name}-0\\""`))
    .join('');

  it.each([
    [['--grep', '"c-0"'], 'c'],
    [['--grep', 'err="no \\"c', '--grep', 'e err='], 'ce'],
    [['--grep', 'C-0'], ''],
    [['--grep', 'C-0', '-i'], 'c'],
    [['-g', 'c-0', '-C', '1'], 'bcd'],
    [['-g', 'h-0', '-B', '3'], 'efgh'],
    [['-g', 'a-0', '-g', 'b-0', '-C', '2', '-A', '0'], 'ab'],
  ])('keeps whole records with %j', async (args, kept) => {
    expect(await messages(args, log)).toBe(kept);
  });

  it('finds text in a further line, numbers the entries and marks the gaps', async () => {
    const input = `one\ntwo\n${at('09:00:00', 'a\n\tneedle')}$ ls\nfour\nfive\nneedle\n`;
    expect((await kubeparse(['logs', '-n', '-g', 'needle', '-B', '1'], input)).stdout).toBe(
      '     2 two\n     3 03-07 09:00:00.000000 INFO  a.go:1 a\n    |     needle\n--\n     7 five\n     8 needle\n',
    );
  });
});

it('filters and prints other loggers by their time and level', async () => {
  const other = (clock, level) => `time="2025-03-07T${clock}Z" level=${level}\n`;
  const log = `${at('09:00:00', 'a')}${other('09:00:01', 'error')}${other('09:10:00', 'info')}prose\n`;
  expect((await kubeparse(['logs', '-s', 'error'], log)).stdout).toBe(
    `2025-03-07 09:00:01.000000 ERROR ${other('09:00:01', 'error')}`,
  );
  expect(await entries(['--since', '09:05'], log)).toMatchObject([{ severity: 'info' }]);
});

it('gives the instant where it is known, and says what --time-zone lacks', async () => {
  const [zone, log] = [['--time-zone', 'Europe/Berlin'], at('09:00:00', 'a')];
  expect(
    await entries([...zone, '--reference-time', '2025-01-01T00:00:00+01:00'], log),
  ).toMatchObject([{ instant: '2024-03-07T08:00:00.000000Z' }]);
  expect(await entries([...zone, '--reference-time', 'now'], log)).toMatchObject([
    { instant: expect.any(String) },
  ]);
  const { code, stdout, stderr } = await kubeparse(['logs', '--json', ...zone], log);
  expect([code, stdout.includes('instant'), stderr]).toEqual([
    0,
    false,
    expect.stringContaining('cli/no-year'),
  ]);
});

it('merges logs that are longer than a batch', async () => {
  const clocks = Array.from({ length: 900 }, (_, index) =>
    new Date(index * 1000).toISOString().slice(11, 19),
  );
  const files = [0, 1, 2].map((part) =>
    file(
      `part-${part}.log`,
      clocks.map((clock, index) => (index % 3 === part ? at(clock, clock) : '')).join(''),
    ),
  );
  expect(await messages(files)).toBe(clocks.join(''));
});

describe('gzip', () => {
  const zipped = gzipSync(at('09:00:00', 'a'));

  it('reads the text after a member', async () => {
    expect(await messages([], Buffer.concat([zipped, Buffer.from(at('09:00:01', 'b'))]))).toBe(
      'ab',
    );
  });

  it('skips the optional parts of a header', async () => {
    const header = Buffer.from(zipped.subarray(0, 10)).fill(2 | 4 | 8 | 16, 3, 4);
    const parts = Buffer.from('\x02\0xxname\0comment\0cc');
    expect(await messages([], Buffer.concat([header, parts, zipped.subarray(10)]))).toBe('a');
  });

  it.each([
    ['damaged', Buffer.from(zipped).fill(0xff, 10, 20)],
    ['cut short', zipped.subarray(0, 20)],
  ])('names data that is %s', async (cause, input) => {
    expect(await kubeparse(['logs'], input)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
  });
});
