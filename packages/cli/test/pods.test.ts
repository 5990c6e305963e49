import { readFileSync } from 'node:fs';
import { createPodTableCollector, parsePods } from '@kubeparse/pod';
import { expect, it, onTestFinished, vi } from 'vitest';
import { example, kubeparse } from './support.js';

const [PODS, CLUSTER] = [example('pods.yaml'), example('cluster.yaml')];
const NOW = '2025-03-07T10:00:00Z';
const linesOf = ({ stdout }) => stdout.trimEnd().split('\n');
const asking = (memory) =>
  JSON.stringify({
    apiVersion: 'v1',
    kind: 'Pod',
    spec: { containers: [{ resources: { requests: { memory } } }] },
  });

it("prints kubectl's columns, requests, and a total without finished Pods", async () => {
  expect(linesOf(await kubeparse(['pods', '--now', NOW, CLUSTER]))).toEqual([
    'NAMESPACE   NAME            READY   STATUS             RESTARTS         AGE    CPU     MEMORY',
    'shop        cart-0          2/2     Running            0                3d4h   600m    1088Mi',
    'shop        search-0        0/1     CrashLoopBackOff   12 (3m20s ago)   45m    1000m   512Mi',
    'shop        migrate-x7k2p   0/1     Completed          0                3d4h   2000m   -',
    'TOTAL                                                                          1600m   1600Mi',
    'The total leaves out 1 finished Pod.',
  ]);
});

it('counts ages from the clock', async () => {
  vi.setSystemTime('2025-03-07T11:00:00Z');
  onTestFinished(() => vi.useRealTimers());
  expect((await kubeparse(['pods', CLUSTER])).stdout).toContain('12 (63m ago)   105m');
});

it.each(['yesterday', '2025-03-07T10:00:00', '2025-03-07T99:00:00Z'])(
  'refuses --now %s',
  async (now) => {
    expect(await kubeparse(['pods', '--now', now, CLUSTER])).toMatchObject({ code: 2, stdout: '' });
  },
);

it('marks what a manifest does not say', async () => {
  expect(linesOf(await kubeparse(['pods', PODS]))[2]).toMatch(
    /^- +migrate-\* +0\/1 +- +0 +- +- +-$/,
  );
});

it('adds the address and the node with --wide', async () => {
  const { stdout } = await kubeparse(['pods', '--wide', PODS]);
  expect(stdout).toMatch(/MEMORY +IP +NODE\nshop .* - +node-a\n/);
});

it('rounds the total, not its terms, and prints none for one Pod', async () => {
  const memoryOf = async (text) =>
    linesOf(await kubeparse(['pods'], text)).map((line) => line.split(' ').at(-1));
  expect(await memoryOf(asking('100M') + asking('100M'))).toEqual([
    'MEMORY',
    '96Mi',
    '96Mi',
    '191Mi',
  ]);
  expect(await memoryOf(asking('1Gi'))).toEqual(['MEMORY', '1024Mi']);
});

it('prints the Pods of the library as JSON', async () => {
  const { stdout } = await kubeparse(['pods', '--json', PODS]);
  expect(JSON.parse(stdout)).toEqual(parsePods(readFileSync(PODS)).value);
});

it('frames an unknown field, which only --strict makes an error', async () => {
  const text = readFileSync(PODS, 'utf8').replace('nodeName', 'nodeNme');
  const stderr = expect.stringMatching(/^<stdin>:7:3: [^]*> 7 \| {3}nodeNme/);
  expect(await kubeparse(['pods'], text)).toMatchObject({ code: 0, stderr });
  expect(await kubeparse(['pods', '--strict'], text)).toMatchObject({ code: 1, stderr });
});

it('says so when a list is empty', async () => {
  const result = await kubeparse(
    ['pods', '--json'],
    '{"apiVersion":"v1","kind":"List","items":[]}',
  );
  expect(result).toEqual({
    code: 0,
    stdout: '[]\n',
    stderr: expect.stringContaining('cli/no-pods'),
  });
});

const podOf = (name, status = {}, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, uid: name },
  spec: { containers: [{ name: 'app', resources: { requests: { cpu: 1 } } }], ...spec },
  status: { phase: 'Running', ...status },
});
const lines = (values) => values.map((value) => JSON.stringify(value)).join('\n');
const failed = (message) =>
  podOf('a', {
    phase: 'Failed',
    containerStatuses: [
      { name: 'app', state: { terminated: { reason: 'Error', exitCode: 1, message } } },
    ],
  });

it('counts each Pod of a watch once, but prints every state as JSON', async () => {
  const input = lines([
    podOf('a'),
    podOf('b'),
    podOf('c'),
    podOf('a'),
    { type: 'DELETED', object: podOf('c') },
  ]);
  expect(linesOf(await kubeparse(['pods'], input)).slice(3)).toEqual([
    expect.stringMatching(/^TOTAL +2000m/),
    'A Pod that appears more than once is counted once, in its last state.',
    'The watch also had 1 deleted Pod.',
  ]);
  expect(JSON.parse((await kubeparse(['pods', '--json'], input)).stdout)).toHaveLength(5);
});

it('sums up repeated warnings', async () => {
  const pods = Array.from({ length: 40 }, (_, id) =>
    podOf(`p${id}`, {}, { newField: 1, [`f${id}`]: 1 }),
  );
  const { code, stderr } = await kubeparse(['pods'], lines(pods));
  expect(code).toBe(0);
  expect(stderr.match(/\[pod\/unknown-field\]/g)).toHaveLength(7);
  expect(stderr).toMatch(
    /40 times in all: PodSpec has no field `newField`[^]*36 more with the code/,
  );
});

it.each([
  [['-'], 'apiVersion: v1\nitems:\n- kind: Pod\n'],
  [[CLUSTER, 'missing.yaml'], ''],
])('says under the table that Pods may be missing: %j', async (files, input) => {
  const { code, stdout } = await kubeparse(['pods', ...files], input);
  expect([code, stdout]).toEqual([1, expect.stringContaining('may be missing')]);
});

it('prints the table of the library as JSON', async () => {
  for (const flag of ['--columns', '--why']) {
    const table = createPodTableCollector({ now: new Date(NOW), problems: flag === '--why' });
    for (const value of parsePods(readFileSync(CLUSTER)).value) table.push({ value });
    const { stdout } = await kubeparse(['pods', '--json', flag, '--now', NOW, CLUSTER]);
    expect(stdout).toBe(`${JSON.stringify(table.result(), undefined, 2)}\n`);
  }
});

it('follows --kubernetes-version', async () => {
  const input = lines([podOf('a', {}, { resources: { requests: { cpu: 2 } } })]);
  expect((await kubeparse(['pods', '--kubernetes-version', '1.33'], input)).stdout).toContain(
    '1000m',
  );
  expect((await kubeparse(['pods'], input)).stdout).toContain('2000m');
});

const record = (level, text) => `${level}0307 09:15:02.000100       1 main.go:9] ${text}\n`;
it.each([
  [
    `cut off\n${record('E', 'retrying')}${record('F', 'no lease')}goroutine 1 [running]:\n`,
    ['no lease'],
  ],
  [
    record('E', '"Sync failed" err="disk full"') + record('I', 'Stopping'),
    ['Sync failed: disk full'],
  ],
  [`${record('I', 'Starting')}Error: unknown flag\n`, ['unknown flag']],
  [
    `${record('E', 'old')}panic: nil map\n\ngoroutine 1 [running]:\nmain.main()\n`,
    ['panic: nil map'],
  ],
  ['one\ntwo\n\nthree\n\u001b[31mfour\n', ['two', 'three', 'four']],
])('finds the cause in the termination message %j', async (message, cause) => {
  expect(linesOf(await kubeparse(['pods', '--why'], lines([failed(message)])))).toEqual([
    'a  Error',
    '  app: Error (exit code 1)',
    ...cause.map((line) => `    ${line}`),
    '',
    'Unhealthy: 1 of 1 Pod.',
  ]);
});

it('does not call manifests healthy', async () => {
  const { stdout } = await kubeparse(['pods', '--why'], asking('1Gi'));
  expect(stdout).toBe('Not judged, because the input has no status for them: 1 Pod.\n');
});
