import { podSummary } from '@kubeparse/pod';
import { describe, expect, it } from 'vitest';
import { corpusRows } from '../../../../test/support/corpus.js';

const NOW = Date.UTC(2025, 2, 7, 10);
const ago = (seconds: number) => new Date(NOW - seconds * 1000).toISOString();
const ageAt = (creationTimestamp) =>
  podSummary({ metadata: { creationTimestamp } }, { now: NOW }).age;
const [MINUTE, HOUR, DAY] = [60, 3600, 86_400];

it.each(corpusRows('pod/status.jsonl'))('$id ($class)', ({ pod, ready, status, restarts }) => {
  const [readyContainers, containers] = ready.split('/').map(Number);
  expect(podSummary(pod)).toStrictEqual({ ready, readyContainers, containers, status, restarts });
});

it('has no status for a manifest, and no age without a creation time', () => {
  expect(podSummary({}, { now: NOW })).toStrictEqual({
    ready: '0/0',
    readyContainers: 0,
    containers: 0,
    status: '',
    restarts: 0,
  });
});

it('prefers waiting in a regular container and terminated in an init container', () => {
  const state = { waiting: { reason: 'Paused' }, terminated: { exitCode: 1, signal: 9 } };
  expect(podSummary({ status: { containerStatuses: [{ state }] } }).status).toBe('Paused');
  expect(podSummary({ status: { initContainerStatuses: [{ state }] } }).status).toBe(
    'Init:Signal:9',
  );
});

describe('age', () => {
  it.each([
    [-2, '<invalid>'],
    [-1, '0s'],
    [0, '0s'],
    [119, '119s'],
    [120, '2m'],
    [599, '9m59s'],
    [601, '10m'],
    [3 * HOUR - 1, '179m'],
    [3 * HOUR + MINUTE, '3h1m'],
    [8 * HOUR + MINUTE, '8h'],
    [2 * DAY - 1, '47h'],
    [2 * DAY, '2d'],
    [8 * DAY - 1, '7d23h'],
    [8 * DAY + HOUR, '8d'],
    [729 * DAY, '729d'],
    [731 * DAY, '2y1d'],
    [(8 * 365 + 1) * DAY, '8y'],
  ])('of %i seconds is %s', (seconds, age) => {
    expect(ageAt(ago(seconds))).toBe(age);
  });

  it('reads every form of time that decoding accepts', () => {
    expect(ageAt('2025-03-07T9:59:00,9Z')).toBe('60s');
    expect(ageAt('2025-03-07T11:00:00+02:00')).toBe('60m');
  });

  it.each([null, '0001-01-01T00:00:00Z', '2025-03-07T09:00:00', '2025-13-07T09:00:00Z'])(
    'is absent for %s',
    (time) => expect(ageAt(time)).toBeUndefined(),
  );

  it('refuses a `now` that is no time', () => {
    expect(() => podSummary({}, { now: new Date('soon') })).toThrow(RangeError);
  });
});

describe('the last restart', () => {
  const restarted = (name, restartCount, seconds, rest = {}) => ({
    name,
    restartCount,
    lastState: { terminated: { exitCode: 1, finishedAt: ago(seconds) } },
    ...rest,
  });
  const spec = { initContainers: [{ name: 'setup' }, { name: 'proxy', restartPolicy: 'Always' }] };
  const summary = (status) => podSummary({ spec, status }, { now: new Date(NOW) });

  it('is the latest among the containers whose restarts count', () => {
    const initContainerStatuses = [
      restarted('setup', 7, 10, { state: { terminated: { exitCode: 0 } } }),
      restarted('proxy', 1, 300, { started: true }),
    ];
    expect(
      summary({ initContainerStatuses, containerStatuses: [restarted('app', 2, 900)] }),
    ).toMatchObject({ restarts: 3, lastRestartAge: '5m' });
  });

  it('is that of an init container while it holds the Pod up', () => {
    expect(summary({ initContainerStatuses: [restarted('setup', 7, 10)] })).toMatchObject({
      restarts: 7,
      lastRestartAge: '10s',
    });
  });

  it('needs both a restart and its time', () => {
    for (const status of [restarted('app', 0, 10), { restartCount: 2 }]) {
      expect(summary({ containerStatuses: [status] })).not.toHaveProperty('lastRestartAge');
    }
  });
});

describe('the option version', () => {
  const exited = (reason, exitCode) => ({ state: { terminated: { reason, exitCode } } });
  const [completed, running] = [exited('Completed', 0), { ready: true, state: { running: {} } }];
  const READY = [{ type: 'Ready', status: 'True' }];

  it.each([
    [[completed, exited('Error', 1), exited('OOMKilled', 137)], [], 'Completed', 'Error'],
    [[completed, exited('', 2), running], [], 'NotReady', 'ExitCode:2'],
    [[completed, exited('Error', 1), running], READY, 'Running', 'Running'],
    [[completed, running], [], 'NotReady', 'NotReady'],
    [[completed, completed], [], 'Completed', 'Completed'],
  ])('shows a failed container from 1.35: %#', (containerStatuses, conditions, before, after) => {
    const pod = { status: { containerStatuses, conditions } };
    const statuses = [undefined, '1.34', 'v1.35.0'].map(
      (version) => podSummary(pod, { version }).status,
    );
    expect(statuses).toEqual([before, before, after]);
  });

  it('shows a finished Pod as Terminating before 1.31', () => {
    const pod = {
      metadata: { deletionTimestamp: '2025-03-01T08:00:00Z' },
      status: { phase: 'Failed' },
    };
    const statuses = ['1.30', '1.31'].map((version) => podSummary(pod, { version }).status);
    expect(statuses).toEqual(['Terminating', 'Failed']);
  });
});

it('gives the numbers behind READY and AGE', () => {
  const pod = {
    metadata: { creationTimestamp: '2025-03-07T09:00:00Z' },
    spec: {
      initContainers: [{ name: 'proxy', restartPolicy: 'Always' }],
      containers: [{ name: 'app' }],
    },
    status: { containerStatuses: [{ name: 'app', ready: true, state: { running: {} } }] },
  };
  const now = new Date('2025-03-07T09:05:00.900Z');
  expect(podSummary(pod, { now })).toMatchObject({
    readyContainers: 1,
    containers: 2,
    ageSeconds: 300,
  });
  expect(podSummary(pod)).not.toHaveProperty('ageSeconds');
});
