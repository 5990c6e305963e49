import {
  createPodTableCollector,
  parsePodStream,
  podProblems,
  toClusterObject,
} from '@kubeparse/pod';
import { describe, expect, it } from 'vitest';

const at = (minute) => `2025-03-07T09:${minute}:00Z`;
const about = { kind: 'Pod', namespace: 'shop', name: 'web', uid: 'u1' };
const podWith = (status) => ({
  metadata: {
    namespace: 'shop',
    name: 'web',
    uid: 'u1',
    creationTimestamp: at(10),
    annotations: { 'kubernetes.io/config.hash': 'h1' },
  },
  spec: { containers: [{ name: 'app' }] },
  status: { phase: 'Pending', containerStatuses: [{ name: 'app', ...status }] },
});
const waiting = (reason, more = {}) => podWith({ state: { waiting: { reason } }, ...more });
const crashed = (exitCode) =>
  waiting('CrashLoopBackOff', { lastState: { terminated: { exitCode } } });
const event = (reason, message, more = {}) => ({
  type: 'Warning',
  involvedObject: about,
  lastTimestamp: at(15),
  reason,
  message,
  ...more,
});
const mount = (more) => event('FailedMount', 'no secret', more);
const mountOf = (ref, more) => mount({ involvedObject: { ...about, ...ref }, ...more });
const probe = event('Unhealthy', 'Liveness probe failed', { count: 3 });
const CREATING = waiting('ContainerCreating');

describe('the cause from Events', () => {
  const later = { lastTimestamp: at(20) };
  const newApi = { type: 'Warning', reason: 'FailedMount', note: 'new', regarding: about };
  it.each([
    ['the latest', CREATING, [mount(), mount({ ...later, message: 'late' })], 'late'],
    ['the newer API', CREATING, [mount(), { ...newApi, eventTime: at(20) }], 'new'],
    ['a static Pod', CREATING, [mountOf({ uid: 'h1' })], 'no secret'],
    ['no UID', CREATING, [mountOf({ uid: '' })], 'no secret'],
    ['an earlier Pod', CREATING, [mountOf({ uid: 'u0' })], undefined],
    ['an earlier time', CREATING, [mountOf({ uid: '' }, { lastTimestamp: at('05') })], undefined],
    ['another namespace', CREATING, [mountOf({ namespace: 'bank' })], undefined],
    ['another container', CREATING, [mountOf({ fieldPath: 'spec.containers{db}' })], undefined],
    ['a normal Event', CREATING, [mount({ type: 'Normal' })], undefined],
    [
      'one volume before the time-out of all',
      CREATING,
      [mount(), event('FailedMount', 'Unable to attach or mount volumes', later)],
      'no secret',
    ],
    [
      'a pull before its back-off',
      waiting('ImagePullBackOff'),
      [event('Failed', 'Failed to pull image'), event('Failed', 'Error: ImagePullBackOff', later)],
      'Failed to pull image',
    ],
    ['a probe that killed', crashed(137), [probe], 'Liveness probe failed'],
    ['a probe of a container that ended by itself', crashed(1), [probe], undefined],
  ])('%s', (_name, pod, events, cause) => {
    expect(podProblems(pod, { events })?.map((problem) => problem.cause)).toEqual([cause]);
    const table = createPodTableCollector({ problems: true, events: events.slice(1) });
    table.push(pod);
    table.push({ clusterEvent: events[0] });
    expect(table.result().pods.map(({ problems }) => problems)).toEqual([
      podProblems(pod, { events }),
    ]);
  });

  it('comes from a stream only if asked for', async () => {
    const text = JSON.stringify({ apiVersion: 'v1', kind: 'Event', ...mount() });
    const first = async (events) => (await parsePodStream([text], { events }).next()).value;
    expect(await first(true)).toMatchObject({ clusterEvent: mount(), diagnostics: [] });
    expect(await first(false)).toMatchObject({ diagnostics: [{ code: 'pod/other-kind' }] });
  });
});

describe('toClusterObject', () => {
  it.each([
    [CREATING, 'Pod'],
    [mount(), 'Event'],
    [{ apiVersion: 'events.k8s.io/v1', regarding: about }, 'Event'],
    [{ kind: 'Event', reason: 'Failed' }, 'Event'],
    [{ status: { nodeInfo: {} } }, 'Node'],
    [{ ...CREATING, status: {} }, undefined],
    [{ ...CREATING, kind: 'Service' }, undefined],
    [{ ...CREATING, kind: 'Node', apiVersion: 'longhorn.io/v1beta2' }, undefined],
  ])('tells the kind of object %#', (value, kind) => {
    expect(toClusterObject(value)?.kind).toBe(kind);
  });

  it('leaves out what does not fit', () => {
    expect(toClusterObject(mount({ count: 'many', extra: 1 }))?.object).toEqual(mount());
  });
});
