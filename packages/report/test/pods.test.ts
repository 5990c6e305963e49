import { parseLog } from '@kubeparse/klog';
import { extractPodHistories } from '@kubeparse/report';
import { describe, expect, it } from 'vitest';
import { backOff, during, error, info, reportOf, syncError, text } from './support.js';

const UID = '11111111-2222-4333-8444-555555555555';
const pleg = (second, type, id = 'c1') =>
  info(
    second,
    `"SyncLoop (PLEG): event for pod" pod="shop/web-0" event={"ID":"${UID}","Type":"Container${type}","Data":"${id}"}`,
  );
const exits = (second, code) => [
  info(
    second,
    `"Generic (PLEG): container finished" podID="${UID}" containerID="c1" exitCode=${code}`,
  ),
  pleg(second, 'Died'),
];
const PROBE = info(0, '"SyncLoop (probe)" probe="liveness" status="unhealthy" pod="shop/web-0"');
const OOM = text(
  0,
  'kernel',
  `oom-kill:constraint=CONSTRAINT_MEMCG,task_memcg=/kubepods/pod${UID.replaceAll('-', '_')}.slice,task=a`,
);
const MOUNT = error(
  0,
  `Operation for "x" failed. No retries permitted until later. Error: MountVolume.SetUp failed for volume "data" (UniqueName: "x") pod "web-0" (UID: "${UID}") : disk gone`,
);
const podsOf = (...lines) => reportOf(lines).pods;

it('leaves the time of the next retry out of the cause of a failed mount', () => {
  const retry = '2025-03-07 09:00:01 +0000 UTC m=+95.4 (durationBeforeRetry 500ms)';
  const [problem] = reportOf([MOUNT.replace('later', retry)]).problems;
  expect(problem.cause).toMatch(/^Operation for "x" failed\. Error: MountVolume.*: disk gone$/);
});

describe('a crash loop', () => {
  const killed = text(0, 'kernel', 'Memory cgroup out of memory: Killed process 40 (java)');
  const loop = (pod) => during(5, 60, (second) => backOff(second, 'app', pod));
  const typesOf = (...lines) =>
    reportOf([pleg(0, 'Started'), ...lines]).problems.map(({ type }) => type);

  it.each([OOM, text(0, 'kernel', `Task in /kubepods/pod${UID}/c1 killed as a result of limit`)])(
    "goes under its Pod's kill by the kernel",
    (cgroup) => {
      expect(reportOf([pleg(0, 'Started'), cgroup, killed, loop()]).problems).toMatchObject([
        { type: 'container-out-of-memory', pods: ['shop/web-0'], ongoing: true },
      ]);
    },
  );

  it('stays apart from the kill of another Pod, of an unknown one, or of another run', () => {
    const late = [OOM, killed].map((line) => line.replace('09:00', '09:15'));
    expect(typesOf(loop(), late, backOff(910))).toContain('crash-loop');
    expect(typesOf(OOM, killed, backOff(900), backOff(910))).toContain('crash-loop');
    expect(typesOf(OOM, killed, loop('shop/db-0'))).toContain('crash-loop');
    expect(typesOf(killed, loop())).toContain('crash-loop');
  });
});

describe('troubled Pods', () => {
  it.each([
    ['exit', [], 2],
    ['probe', [PROBE], 0],
    ['out-of-memory', [OOM], 137],
  ])('gives %s as the reason of a restart', (restartReason, before, exitCode) => {
    expect(podsOf(before, exits(1, exitCode), pleg(2, 'Started', 'c2'))).toMatchObject([
      { pod: 'shop/web-0', host: 'n1', type: 'restarted', restarts: 1, restartReason, exitCode },
    ]);
  });

  it('sees no restart in an init container, nor in a Pod that is replaced', () => {
    expect(podsOf(exits(1, 0), pleg(2, 'Started', 'c2'))).toEqual([]);
    const change = (second, verb) => info(second, `"SyncLoop ${verb}" pods=["shop/web-0"]`);
    expect(
      podsOf(change(0, 'DELETE'), exits(1, 143), change(2, 'ADD'), pleg(3, 'Started')),
    ).toEqual([]);
  });

  it('stays a crash loop through its restarts', () => {
    const backOff = syncError(2, 'back-off 10s restarting failed container=app');
    expect(podsOf(exits(1, 1), backOff, pleg(12, 'Started', 'c2'))).toMatchObject([
      { type: 'crash-loop', container: 'app', restarts: 1, exitCode: 1, ongoing: true },
    ]);
  });

  it("keeps a pull's error through its back-off", () => {
    const failure = (second, why) =>
      syncError(second, `failed to "StartContainer" for "app" with ${why}`);
    const [pod] = podsOf(
      failure(0, 'ErrImagePull: "manifest unknown"'),
      failure(1, 'ImagePullBackOff: "Back-off pulling image \\"a\\""'),
    );
    expect(pod).toMatchObject({ type: 'image', cause: expect.stringMatching(/manifest unknown$/) });
  });

  it('names the Pod of a failed mount, in full once the log does, and sees it start', () => {
    expect(podsOf(MOUNT)).toMatchObject([{ pod: 'web-0', type: 'volume', ongoing: true }]);
    expect(podsOf(MOUNT, pleg(0, 'Started'))).toMatchObject([
      { pod: 'shop/web-0', ongoing: false },
    ]);
  });

  it('lists the Pod with the most restarts first', () => {
    const restarts = (name, ...seconds) =>
      seconds
        .flatMap((second) => [...exits(second, 1), pleg(second + 1, 'Started', 'c2')])
        .map((line) => line.replace('web-0', name).replace('11111111', name.repeat(8)));
    const pods = podsOf(restarts('a', 0, 100), restarts('b', 200, 202, 204), restarts('c', 300));
    expect(pods.map(({ pod }) => pod)).toEqual(['shop/b', 'shop/a', 'shop/c']);
  });

  it('lists those still in trouble first, however many others there were', () => {
    const many = Array.from({ length: 10_001 }, (_, index) =>
      info(1, `"SyncLoop DELETE" pods=["a/p${index}"]`),
    );
    const pods = podsOf(syncError(0, 'no', 'a/old'), many, syncError(900, 'no', 'a/new'));
    expect(pods.map(({ pod }) => pod)).toEqual(['a/new', 'a/old']);
  });
});

describe('extractPodHistories', () => {
  const historiesOf = (pod, ...lines) =>
    extractPodHistories(parseLog(lines.join('\n')), pod).map((history) => [
      history.pod,
      ...history.events.map(({ type }) => type),
    ]);
  const BY_NAME = error(0, 'cannot prepare pod "web-0"');

  it('adds the errors that name the Pod in their text, or by its UID', () => {
    const lines = [
      BY_NAME,
      pleg(1, 'Started'),
      error(2, `cannot remove /pods/${UID}`),
      error(3, 'other'),
      info(4, 'shop/web-0 is fine'),
    ];
    for (const pod of ['web-0', 'shop/web-0']) {
      expect(historiesOf(pod, ...lines)).toEqual([
        ['shop/web-0', 'pod-mentioned', 'container-started', 'pod-mentioned'],
      ]);
    }
  });

  it('uses the name alone if the log has no namespace', () => {
    expect(historiesOf('web-0', BY_NAME, MOUNT)).toEqual([
      ['web-0', 'pod-mentioned', 'volume-mount-failed'],
    ]);
  });
});
