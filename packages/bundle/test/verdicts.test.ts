// What looks well and is not, and what looks broken and is not.
import { describe, expect, it } from 'vitest';
import {
  RUNNING,
  at,
  crashing,
  event,
  explain,
  journal,
  klog,
  node,
  pod,
  section,
  waiting,
  yaml,
} from './support.js';

const reportOf = (...objects) => explain({ 'objects.yaml': yaml(node(), ...objects) });
const verdictOf = async (...objects) => (await reportOf(...objects)).verdict;
const causeOf = async (...objects) => (await reportOf(...objects)).cluster.unhealthyPods[0].cause;
const createdAt = (minute: number) => ({ metadata: { creationTimestamp: at(minute) } });

const restarted = (restartCount: number, started: number, ended: number) => ({
  name: 'app',
  ready: true,
  restartCount,
  state: { running: { startedAt: at(ended) } },
  lastState: {
    terminated: {
      reason: 'OOMKilled',
      exitCode: 137,
      startedAt: at(started),
      finishedAt: at(ended),
    },
  },
});

const pending = (reason: string, message: string, minute = 0, spec = {}) => ({
  ...pod('cart-0', RUNNING, createdAt(minute)),
  spec: { containers: [{ name: 'app' }], ...spec },
  status: {
    phase: 'Pending',
    conditions: [{ type: 'PodScheduled', status: 'False', reason, message }],
  },
});

describe('a ready Pod', () => {
  it('fails if its container ends at regular times', async () => {
    const since = (minute) => pod('cart-0', restarted(100, 25, 45), createdAt(minute));
    expect(await verdictOf(since(-2000))).toBe('failing');
    expect(await verdictOf(since(-200_000))).toBe('clear');
  });

  it('is no all-clear while its next back-off is due, though its last run was short', async () => {
    const ready = pod('cart-0', restarted(100, 38, 40), createdAt(-200_000));
    const since = (minute) =>
      event('cart-0', 'BackOff', 'Back-off restarting failed container', {
        firstTimestamp: at(minute),
        lastTimestamp: at(40),
      });
    expect(await verdictOf(ready, since(-80))).toBe('unknown');
    expect(await verdictOf(ready, since(-70))).toBe('clear');
    expect(await verdictOf(pod('cart-0', restarted(3, -63, -61)), since(-9000))).toBe('clear');
  });

  it('has crashed with the code of a reboot if another Pod on its node ran on', async () => {
    const container = restarted(50, 57, 59);
    Object.assign(container.lastState.terminated, { reason: 'Error', exitCode: 255 });
    const neighbour = (minute) =>
      pod('web-0', { ...RUNNING, state: { running: { startedAt: at(minute) } } });
    expect(await verdictOf(pod('cart-0', container), neighbour(5))).toBe('failing');
    expect(await verdictOf(pod('cart-0', container), neighbour(59))).toBe('clear');
  });

  it('may still flap if its probe failed until it became ready just now', async () => {
    const since = (minute) => [
      pod('cart-0', { ...RUNNING, state: { running: { startedAt: at(minute) } } }),
      event('cart-0', 'Unhealthy', 'no', { count: 300, lastTimestamp: at(minute) }),
    ];
    expect(await verdictOf(...since(59))).toBe('unknown');
    expect(await verdictOf(...since(55))).toBe('clear');
  });

  it('does not end the kills of its workers', async () => {
    const uid = '11111111-2222-4333-8444-555555555555';
    const kernel = (minute, body) => `Mar 07 ${at(minute).slice(11, 19)} n1 kernel: ${body}\n`;
    const named = `"Killing container with a grace period" pod="shop/cart-0" podUID="${uid}" containerID="c1"`;
    const kills = [57, 58, 59, 60].map(
      (minute) =>
        kernel(minute, `oom-kill:task_memcg=/kubepods/pod${uid}/c1`) +
        kernel(minute, 'Memory cgroup out of memory: Killed process 9 (worker)'),
    );
    const log = journal(1, named, 'I') + kills.join('');
    expect((await explain({ objects: yaml(node(), pod('cart-0')), log })).problems).toMatchObject([
      { pods: ['shop/cart-0'], ongoing: true },
    ]);
  });

  it('fails if its sidecar does', async () => {
    const status = { initContainerStatuses: [{ ...restarted(50, 57, 59), name: 'proxy' }] };
    expect(await causeOf(pod('cart-0', RUNNING, { status }))).toContain('proxy');
  });

  it.each([
    ['FailedMount', 12, 'failing'],
    ['FailedMount', 3, 'clear'],
    ['Unhealthy', 300, 'failing'],
    ['Unhealthy', 12, 'clear'],
    ['DNSConfigForming', 300, 'clear'],
  ])('with the warning %s, %i times in an hour, is %s', async (reason, count, verdict) => {
    expect(await verdictOf(pod('cart-0'), event('cart-0', reason, 'no', { count }))).toBe(verdict);
  });
});

describe('a failed Pod', () => {
  const evicted = (minute: number) =>
    pod(`cart-${minute}`, RUNNING, {
      ...createdAt(minute - 8),
      status: {
        phase: 'Failed',
        reason: 'Evicted',
        conditions: [{ type: 'Ready', status: 'False', lastTransitionTime: at(minute) }],
      },
    });
  const readySince = (minute: number) =>
    pod('cart-99', { ready: true, state: { running: { startedAt: at(minute) } } });

  it('that was one of many is over once its successor has outlived it', async () => {
    expect(await verdictOf(evicted(40), readySince(59))).toBe('recovered');
    expect(await verdictOf(...[24, 32, 40].map(evicted), readySince(59))).toBe('failing');
    expect(await verdictOf(...[24, 32, 40].map(evicted), readySince(41))).toBe('recovered');
  });

  it('is not old because it was created long ago', async () => {
    const status = { phase: 'Failed', reason: 'Evicted', conditions: [], containerStatuses: [] };
    expect(await verdictOf(pod('cart-0', RUNNING, { ...createdAt(-9000), status }))).toBe(
      'failing',
    );
  });

  it('knows its successor, though their names were cut', async () => {
    const named = (object, name: string) => ({
      ...object,
      metadata: { ...object.metadata, name, generateName: 'cart-7d9c8b7f6d-' },
    });
    const pods = [named(evicted(40), 'cart-7dx7k2p'), named(readySince(41), 'cart-7dbq4zt')];
    expect(await verdictOf(...pods)).toBe('recovered');
  });
});

it('counts a Job that gave up and left no Pod, until a later run succeeds', async () => {
  const ofJob = (name, reason, minute, type = 'Warning') =>
    event(name, reason, 'no', { type, count: 1, lastTimestamp: at(minute) }, { kind: 'Job' });
  const failed = ofJob('sum-100', 'BackoffLimitExceeded', 30);
  const done = (name, minute) => ofJob(name, 'Completed', minute, 'Normal');
  expect((await reportOf(failed, done('sum-99', 20), done('mail-1', 40))).problems).toMatchObject([
    { type: 'job-failed', ongoing: true },
  ]);
  expect(await verdictOf(pod('cart-0'), failed, done('sum-101', 40))).toBe('clear');
  const state = { terminated: { reason: 'Completed', exitCode: 0, finishedAt: at(40) } };
  const later = pod('sum-101-x7k2p', { state }, { status: { phase: 'Succeeded' } });
  expect(await verdictOf(failed, later)).toBe('clear');
});

describe('a warning about another object', () => {
  const about = (kind, reason, message, more) =>
    event(
      'web',
      reason,
      message,
      { metadata: { name: message, namespace: 'shop' }, ...more },
      { kind },
    );
  const refusal = (minute) =>
    about('ReplicaSet', 'FailedCreate', `pods "web-${minute}" is forbidden: exceeded quota`, {
      count: 1,
      firstTimestamp: at(minute),
      lastTimestamp: at(minute),
    });

  it('recurs though each refusal is an Event of its own', async () => {
    expect((await reportOf(...[20, 37, 54].map(refusal))).problems).toMatchObject([
      { type: 'pod-not-created', records: 3, ongoing: true, minor: false },
    ]);
    expect(await verdictOf(refusal(60))).toBe('unknown');
    const created = pod('web-x7k2p', RUNNING, createdAt(55));
    expect(await verdictOf(created, ...[20, 37, 54].map(refusal))).toBe('clear');
  });

  it('is over once the object has what it waited for', async () => {
    const failed = about('Service', 'SyncLoadBalancerFailed', 'no', { lastTimestamp: at(58) });
    const ensured = (minute) =>
      about('Service', 'EnsuredLoadBalancer', 'yes', { type: 'Normal', lastTimestamp: at(minute) });
    expect(await verdictOf(pod('cart-0'), failed, ensured(59))).toBe('clear');
    expect(await verdictOf(pod('cart-0'), failed, ensured(30))).toBe('failing');
    const empty = { ...failed, reason: 'UnAvailableLoadBalancer' };
    expect(await verdictOf(empty, ensured(59))).toBe('failing');
  });

  it('is none if two writers only met', async () => {
    const text = 'the object has been modified; please apply your changes and try again';
    expect(await verdictOf(pod('cart-0'), about('Endpoints', 'FailedToUpdateEndpoint', text))).toBe(
      'clear',
    );
    const fight = about('Endpoints', 'FailedToUpdateEndpoint', text, { count: 300 });
    expect(await verdictOf(pod('cart-0'), fight)).toBe('unknown');
  });
});

describe('a Pod that cannot look up a name', () => {
  const NO_DNS = 'lookup db on 192.0.2.10:53: read udp: connection refused';
  const dns = pod('coredns-x7k2p', crashing('panic: a loop'));
  const causesOf = async (...pods) => (await reportOf(...pods)).problems.map(({ cause }) => cause);

  it("goes under CoreDNS's crash, unless its node looked it up", async () => {
    const old = pod('coredns-b', RUNNING, { status: { phase: 'Succeeded' } });
    expect(await causesOf(pod('cart-0', crashing(NO_DNS)), dns, old)).toEqual(['panic: a loop']);
    const pull = pod('cart-0', waiting('ErrImagePull', `failed to pull: ${NO_DNS}`));
    expect(await causesOf(pull, dns)).toHaveLength(2);
    const onHost = pod('cart-0', crashing(NO_DNS));
    onHost.spec.hostNetwork = true;
    expect(await causesOf(onHost, dns)).toHaveLength(2);
  });

  it('stays apart while another server is ready', async () => {
    expect(await causesOf(pod('cart-0', crashing(NO_DNS)), dns, pod('coredns-b'))).toHaveLength(2);
  });

  it('leads if it is the network plugin that CoreDNS waits for', async () => {
    const stuck = pod('coredns-x7k2p', waiting('ContainerCreating', 'network is not ready'));
    expect(await causesOf(pod('cilium-x7k2p', crashing(NO_DNS)), stuck)).toEqual([NO_DNS]);
  });
});

it('does not know whether a volume is free, if no Pod of the bundle waits', async () => {
  const log = klog(1, 'Multi-Attach error for volume "a"', 'W');
  const reportWith = (one) => explain({ objects: yaml(node(), one), log });
  expect((await reportWith(pod('cart-0'))).verdict).toBe('unknown');
  expect((await reportWith(pending('Unschedulable', 'no'))).problems).toContainEqual(
    expect.objectContaining({ type: 'volume-in-use', ongoing: true, minor: false }),
  );
});

it('takes a volume to be free that was attached after each of its errors', async () => {
  const round = (minute) =>
    klog(minute, 'Multi-Attach error for volume "a"', 'W') +
    klog(minute + 1, 'AttachVolume.Attach succeeded for volume "a"', 'I');
  const objects = yaml(node(), pod('cart-0'));
  expect((await explain({ objects, log: round(1) + round(4) })).verdict).toBe('recovered');
});

describe('a Node', () => {
  const other = (status: string, minute: number, more = {}, conditions = []) => ({
    ...node(),
    metadata: { name: 'n2', creationTimestamp: at(0) },
    status: {
      conditions: [{ type: 'Ready', status, lastTransitionTime: at(minute) }, ...conditions],
    },
    ...more,
  });

  it.each([
    ['NetworkingReady', 'False', 'failing'],
    ['NetworkingReady', 'True', 'clear'],
    ['KernelDeadlock', 'True', 'failing'],
    ['DeprecatedUsingV1Alpha2Cri', 'True', 'clear'],
    ['VMEventScheduled', 'True', 'clear'],
  ])('with %s=%s is %s', async (type, status, verdict) => {
    expect(await verdictOf(pod('cart-0'), other('True', 0, {}, [{ type, status }]))).toBe(verdict);
  });

  it('may take a few minutes to join', async () => {
    const metadata = { name: 'n2', creationTimestamp: at(59) };
    expect(await verdictOf(other('False', 59, { metadata }))).toBe('unknown');
    expect(await verdictOf(other('False', 59))).toBe('failing');
  });

  it('may take a few minutes to leave, with its Pods', async () => {
    const spec = { taints: [{ key: 'ToBeDeletedByClusterAutoscaler', effect: 'NoSchedule' }] };
    const stranded = { ...pod('cart-0'), spec: { nodeName: 'n2', containers: [] } };
    expect(await verdictOf(other('Unknown', 59, { spec }), stranded)).toBe('unknown');
    expect(await verdictOf(other('Unknown', 50, { spec }), stranded)).toBe('failing');
  });
});

describe('no alarm is raised', () => {
  it('while a node is coming for a Pod', async () => {
    const full = pending('Unschedulable', '0/1 nodes are available: 1 Insufficient cpu.', 59);
    const coming = event('cart-0', 'TriggeredScaleUp', 'one more', { type: 'Normal' });
    expect([await verdictOf(full), await verdictOf(full, coming)]).toEqual(['failing', 'unknown']);
  });

  it('within the time that a startup probe allows', async () => {
    const slow = (failureThreshold, { state } = RUNNING) => {
      const starting = pod('cart-0', { state, started: false }, createdAt(50));
      starting.spec.containers[0].startupProbe = { failureThreshold };
      return verdictOf(starting, event('cart-0', 'Unhealthy', 'Startup probe failed: EOF'));
    };
    expect([await slow(90), await slow(30)]).toEqual(['unknown', 'failing']);
    expect(await slow(90, waiting('ContainerCreating'))).toBe('failing');
  });

  it('for a Pod that a gate holds back', async () => {
    expect(await verdictOf(pending('SchedulingGated', 'it has a gate'))).toBe('unknown');
  });

  it('for a step that has ended while the next runs', async () => {
    const step = pod('cart-0', { state: { terminated: { reason: 'Completed', exitCode: 0 } } });
    step.spec.restartPolicy = 'Never';
    step.status.containerStatuses.push({ name: 'next', ...RUNNING });
    expect(await verdictOf(step)).toBe('unknown');
    step.metadata.ownerReferences = [{ apiVersion: 'batch/v1', kind: 'Job', name: 'a', uid: 'u' }];
    expect(await verdictOf(step)).toBe('failing');
  });

  it("for a policy's audit", async () => {
    const audit = event('web', 'PolicyViolation', 'no label', {}, { kind: 'Deployment' });
    expect(await verdictOf(pod('cart-0'), audit)).toBe('unknown');
    expect(await verdictOf({ ...audit, message: 'fail (blocked)' })).toBe('failing');
  });
});

describe("a Pod's cause", () => {
  it('is no kill of an earlier run', async () => {
    const long = { lastTimestamp: at(10) };
    const events = [
      event('cart-0', 'Unhealthy', 'Liveness probe failed: EOF', long),
      event('cart-0', 'Killing', 'Container app failed liveness probe', {
        ...long,
        type: 'Normal',
      }),
      event('cart-0', 'BackOff', 'Back-off restarting failed container'),
    ];
    expect(await causeOf(pod('cart-0', crashing('Error: no table')), ...events)).toBe('no table');
  });

  it('is its last crash, if it was caught running and not yet ready', async () => {
    const container = { ...restarted(50, 57, 59), ready: false };
    expect(await causeOf(pod('cart-0', container))).toContain('memory limit');
  });

  it("is one container's own error, before the probe that another fails", async () => {
    const killed = crashing();
    killed.lastState.terminated.exitCode = 137;
    const both = pod('cart-0', killed);
    const probe = event('cart-0', 'Unhealthy', 'Liveness probe failed: 503');
    probe.involvedObject.fieldPath = 'spec.containers{app}';
    expect(await causeOf(both, probe)).toBe(probe.message);
    both.status.containerStatuses.push({ ...crashing('Error: no table'), name: 'db' });
    expect(await causeOf(both, probe)).toBe('no table');
    both.status.containerStatuses[1] = { ...crashing('dial 127.0.0.1:80: refused'), name: 'db' };
    expect(await causeOf(both, probe)).toBe(probe.message);
  });

  it('names its image, though the error of the pull is noise elsewhere', async () => {
    const failed = event('cart-0', 'Failed', 'Failed to pull image "cart:1": context canceled');
    const { problems } = await reportOf(pod('cart-0', waiting('ImagePullBackOff')), failed);
    expect(problems[0].summary).toBe('An image cannot be pulled: cart:1');
  });

  it('is not the restart of a ready sidecar', async () => {
    const unready = pod('cart-0', { ...RUNNING, ready: false });
    unready.status.containerStatuses.push({ ...restarted(50, 57, 59), name: 'metrics' });
    const probe = event('cart-0', 'Unhealthy', 'Readiness probe failed: 503');
    expect(await causeOf(unready, probe)).toBe(probe.message);
  });

  it('is not the greeting of a new run', async () => {
    const container = restarted(50, 57, 59);
    Object.assign(container.lastState.terminated, { reason: 'Error', exitCode: 1 });
    const objects = yaml(node(), pod('cart-0', container));
    const causeIn = async (path) =>
      (await explain({ objects, [path]: 'Starting\n' })).cluster.unhealthyPods[0].cause;
    expect(await causeIn('cart-0.log')).toContain('restarted 50 times');
    expect(await causeIn('cart-0-previous.log')).toBe('Starting');
  });

  it("is in its container's log, where only the kubelet tells of its crash loop", async () => {
    const backOff =
      '"Error syncing pod, skipping" err="back-off 5m0s restarting failed container=app" pod="shop/cart-0"';
    const probe =
      '"Probe failed" probeType="Liveness" pod="shop/cart-0" containerName="app" output="EOF"';
    const firstOf = async (...bodies) => {
      const kubelet = [57, 58, 59].flatMap((minute) => bodies.map((body) => journal(minute, body)));
      const files = { kubelet: kubelet.join(''), dump: section('Starting\nKeyError: table\n') };
      return (await explain(files)).problems[0];
    };
    expect(await firstOf(backOff)).toMatchObject({
      type: 'crash-loop',
      cause: 'KeyError: table',
      source: 'dump',
      inputLine: 3,
    });
    expect(await firstOf(probe, backOff)).toMatchObject({ type: 'liveness-probe-failed' });
  });

  it('is no failed mount once an init container runs', async () => {
    const status = { initContainerStatuses: [{ name: 'wait', state: RUNNING.state }] };
    const starting = pod('cart-0', waiting('PodInitializing'), { status });
    starting.spec.initContainers = [{ name: 'wait' }];
    const mount = event('cart-0', 'FailedMount', 'no disk');
    expect(await causeOf(starting, mount)).toContain('still running');
  });

  it("may be a normal Event of its claim's", async () => {
    const volumes = [{ name: 'a', persistentVolumeClaim: { claimName: 'data' } }];
    const unbound = pending('Unschedulable', 'unbound PersistentVolumeClaims', 0, { volumes });
    const about = { kind: 'PersistentVolumeClaim' };
    const why = event('data', 'FailedBinding', 'no class is set', { type: 'Normal' }, about);
    expect(await causeOf(unbound, why)).toBe('no class is set');
  });

  it('has no password of a termination message of several lines', async () => {
    const report = await reportOf(pod('cart-0', crashing('user: a\npassword: two words\nno db')));
    expect(report.cluster.unhealthyPods[0].cause).toMatch(/^user: a: password: <masked>:? no db$/);
  });
});
