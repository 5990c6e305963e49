import { readFileSync } from 'node:fs';
import { parseLog } from '@kubeparse/klog';
import { extractStartups } from '@kubeparse/kubelet';
import { describe, expect, it } from 'vitest';
import { corpusText } from '../../../test/support/corpus.js';
import { example, kubeparse, record } from './support.js';

const LOG = example('kubelet.log');
const rowsOf = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

describe('usage', () => {
  it.each([[[]], [['logs']], [['kubelet']], [['pods']]])('%j --help has examples', async (args) => {
    const { code, stdout } = await kubeparse([...args, '--help']);
    expect([code, stdout]).toEqual([0, expect.stringContaining('Examples:')]);
  });

  it('prints the version of the package', async () => {
    const { version } = JSON.parse(readFileSync(example('../package.json'), 'utf8'));
    expect(await kubeparse(['--version'])).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
  });

  it.each([
    [[], 'Usage:'],
    [['log'], 'Did you mean logs?'],
    [['logs', '--nope'], 'unknown option'],
    [['logs', '-s', 'loud'], 'info, warning, error, fatal'],
    [['logs', '--field', '=x'], 'Write a key'],
    [['logs', '-', '-'], 'only once'],
  ])('%j exits with 2', async (args, cause) => {
    expect(await kubeparse(args)).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });

  it.each(['logs', 'kubelet', 'pods'])('%s does not wait for a terminal', async (command) => {
    const { code, stderr } = await kubeparse([command], '', { stdin: { isTTY: true } });
    expect([code, stderr]).toEqual([2, expect.stringContaining('name a file')]);
  });
});

describe('logs', () => {
  it('prints the entries of the library as NDJSON', async () => {
    const { code, stdout } = await kubeparse(['logs', '--json', LOG]);
    expect([code, rowsOf(stdout)]).toEqual([0, parseLog(readFileSync(LOG))]);
  });

  it('names the source when there are several', async () => {
    const { stdout } = await kubeparse(
      ['logs', '--json', '-s', 'error', LOG, '-'],
      record('x', 'F'),
    );
    expect(rowsOf(stdout).map(({ source }) => source)).toEqual(['<stdin>', LOG]);
  });

  it('prints records for people', async () => {
    const log = [
      'prose\n',
      record('"Hi" a="b" c="d e" n=[1] out=<\n\tone\n\ttwo\n >'),
      record('x\ny', 'W'),
      record('z\ngoroutine 1 [running]:', 'F'),
    ];
    expect((await kubeparse(['logs'], log)).stdout.split('\n')).toEqual([
      'prose',
      '03-07 09:15:02.000100 INFO  server.go:64 Hi a=b c="d e" n=[1]',
      '    out=',
      '    | one',
      '    | two',
      '03-07 09:15:02.000100 WARN  server.go:64 x',
      '    | y',
      '03-07 09:15:02.000100 FATAL server.go:64 z',
      '    | goroutine 1 [running]:',
      '',
    ]);
  });

  it.each([
    [['-s', 'warning'], 'bc'],
    [['--field', 'pod'], 'ab'],
    [['--field', 'pod=x=1'], 'a'],
    [['--field', 'n=2', '--field', 'pod'], 'b'],
    [['--field', 'pod='], 'b'],
    [['--field', 'constructor'], ''],
  ])('filters by %j', async (args, kept) => {
    const log = [
      'prose\n',
      record('"a" pod="x=1"'),
      record('"b" pod="" n=2', 'W'),
      record('"c" n=2', 'E'),
    ];
    const { code, stdout } = await kubeparse(['logs', '--json', ...args], log);
    expect([
      code,
      rowsOf(stdout)
        .map(({ message }) => message)
        .join(''),
    ]).toEqual([0, kept]);
  });

  it('shows the first diagnostics of a damaged log and counts the rest', async () => {
    const { stdout, stderr } = await kubeparse(['logs'], record('"a" b="open').repeat(25));
    expect(stdout.split('\n')).toHaveLength(26);
    expect(stderr).toMatch(/^(<stdin>:\d+.*\[klog\/.*\n){20}.* 5 more .*\n$/);
  });
});

describe('kubelet', () => {
  it('prints the start-ups of the library as JSON', async () => {
    const { stdout } = await kubeparse(['kubelet', '--json', LOG]);
    const startups = JSON.parse(stdout).map(({ startup }) => startup);
    expect(startups).toMatchObject(extractStartups(parseLog(readFileSync(LOG))));
  });

  it('prints a start for people, and its dump on request', async () => {
    const { code, stdout, stderr } = await kubeparse(['kubelet', LOG]);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/^Kubelet v1.33.4 on node-a .*pid 812, line 2\n/);
    expect(stdout).toMatch(/Deprecated flags \(3\)\n {2}--max-pods\n/);
    expect(stdout).toMatch(/MemoryQoS +false/);
    expect(stdout).not.toContain('--max-pods="58"');
    expect((await kubeparse(['kubelet', '--flags', LOG])).stdout).toContain('--max-pods="58"');
  });

  it('shows a failed start, which is not bad input', async () => {
    const { code, stdout } = await kubeparse(
      ['kubelet'],
      corpusText('kubelet/startup/locked-gate-1.29.4.log'),
    );
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /Did not start: [^]*no map of feature gates[^]*Locked.*\n +KubeletPodResources/,
    );
  });

  it('takes a start that has no klog record', async () => {
    const { code, stdout } = await kubeparse(['kubelet'], 'Error: failed to parse kubelet flag: x');
    expect([code, stdout]).toEqual([0, expect.stringContaining('Did not start')]);
  });

  it('needs a start in only one of several logs', async () => {
    expect((await kubeparse(['kubelet', LOG, '-'], record('later'))).code).toBe(0);
  });
});
