import { describe, expect, it } from 'vitest';
import {
  DISK_FULL,
  REFUSED,
  REGISTERED,
  STARTED,
  UNKNOWN,
  backOff,
  bare,
  during,
  error,
  errors,
  fatal,
  inContainer,
  info,
  podStarted,
  record,
  reportAsGiven,
  reportOf,
  syncError,
  text,
  times,
} from './support.js';

const firstOf = (...lines) => reportOf(lines).problems[0];
const firstAsGiven = (...lines) => reportAsGiven(...lines).problems[0];
const otherNode = (second) => record(second, 'I', '"Working"', 'n2');
const UNSIGNED = 'certificate request was not signed';
const LEASE = 'Failed to update lock: the server rejected our request';

describe('a run without the fault', () => {
  it.each([
    ['a minute', errors(DISK_FULL, 0), 60],
    ['three of its pauses', errors(DISK_FULL, 0, 100), 400],
    ['three of the longest pauses between retries', errors(DISK_FULL, 0, 330), 1320],
    ['a minute after a second incident', errors(DISK_FULL, 0, 331), 391],
    ['three pauses of a second incident', errors(DISK_FULL, 0, 900, 1000), 1300],
    ['three retries of a known problem', errors(DISK_FULL, 0, 900, 1800), 2790],
    ['three pauses of an unknown one', errors(UNKNOWN, 0, 900, 1800), 4500],
    ["three of a work queue's longest pauses", errors(DISK_FULL, 0, 1000), 4000],
    ['ten seconds after an exit, from the start of the next run', [fatal(0), info(300)], 310],
    ['the wait for a restart, after an exit', [fatal(0)], 330],
    [
      'ten seconds and five entries after an error of a start',
      [error(0, REFUSED), ...times(4, info(1))],
      10,
    ],
    ['a minute if fewer entries follow that', [error(0, REFUSED), ...times(3, info(1))], 60],
    ['a minute for a Pod', [backOff(0), ...times(5, info(1))], 60],
    [
      "the scheduler's longest pause for a Pod that it cannot place",
      [info(0, '"Unable to schedule pod" pod="shop/web-0" err="0/3 nodes are available"')],
      330,
    ],
    ['a minute for other errors', [error(0, DISK_FULL), ...times(5, info(1))], 60],
  ])('must last more than %s', (_, lines, second) => {
    expect(firstOf(lines, info(second)).ongoing).toBe(true);
    expect(firstOf(lines, info(second + 1)).ongoing).toBe(false);
  });

  it('must outlast a run that exited soon after its start, though it gets as far', () => {
    const run = (second) => [info(second, STARTED), info(second + 2, REGISTERED)];
    const isOngoingAt = (second) => firstOf(run(0), fatal(20), run(21), info(second)).ongoing;
    expect([isOngoingAt(25), isOngoingAt(53), isOngoingAt(54)]).toEqual([true, true, false]);
    expect(firstOf(run(0), fatal(20), run(21), otherNode(54)).ongoing).toBe(false);
    expect(firstOf(run(0), fatal(20, 'leaderelection lost'), run(21)).ongoing).toBe(false);
    expect(firstOf(run(0), info(100, REGISTERED), fatal(120), run(121)).ongoing).toBe(false);
    expect(firstOf(run(0), info(100, STARTED), fatal(101), run(102)).ongoing).toBe(false);
  });

  it('may be quiet after an exit, if the journal goes on', () => {
    expect(firstOf(fatal(0), info(11), text(21, 'cron', 'tick')).ongoing).toBe(true);
    expect(firstOf(fatal(0), info(11), text(22, 'cron', 'tick')).ongoing).toBe(false);
  });

  it('needs more than errors after an exit', () => {
    expect(firstOf(fatal(0), error(100, UNKNOWN))).toMatchObject({
      type: 'fatal-error',
      ongoing: true,
    });
  });

  it('may be of warnings alone after the exit of a container', () => {
    const lines = [
      bare(0, 'F', UNKNOWN),
      bare(100, 'W', 'an old API'),
      bare(111, 'W', 'so is this'),
    ];
    expect(firstAsGiven(lines).ongoing).toBe(true);
    expect(firstAsGiven(inContainer('app', 'shop/web-0', lines)).ongoing).toBe(false);
  });

  it('does not end a lasting state', () => {
    const line = text(0, 'kernel', 'EXT4-fs (sdb1): Remounting filesystem read-only');
    expect(firstOf(line, text(900, 'kernel', 'eth0: link is up')).ongoing).toBe(true);
  });
});

describe("each program's own clock", () => {
  it.each([
    ['ends the fault of a program that fell silent', errors(DISK_FULL, 0), 120, 121],
    ['allows for a time zone', times(5, error(0, DISK_FULL)), 3660, 3661],
    ['allows for it on both sides', times(5, error(0, DISK_FULL)), 1740, 1739],
    ['allows for 14 hours at most', times(5, error(0, DISK_FULL)), 14 * 3600, 14.5 * 3600 - 60],
    ['allows for a zone only if the fault repeats', times(4, error(0, DISK_FULL)), 120, 3600],
  ])('%s', (_, lines, ongoingAt, overAt) => {
    expect(firstOf(lines, otherNode(ongoingAt)).ongoing).toBe(true);
    expect(firstOf(lines, otherNode(overAt)).ongoing).toBe(false);
  });

  it("keeps a node's own program down, but not a container", () => {
    expect(firstOf(fatal(0), otherNode(5000)).ongoing).toBe(true);
    const addOn = (second) =>
      firstAsGiven(
        inContainer('dns', 'a/dns-0', bare(0, 'F', UNKNOWN)),
        inContainer('web', 'a/web-0', bare(second, 'I', 'Working')),
      );
    expect([addOn(340).ongoing, addOn(341).ongoing]).toEqual([true, false]);
  });

  it('is not moved by a line from another time zone', () => {
    const note = 'time="2025-03-07T11:00:15+02:00" level=info msg="saved"';
    expect(firstAsGiven(note, bare(0, 'E', REFUSED), note).ongoing).toBe(true);
  });
});

describe('one attempt for a volume', () => {
  const VOLUME = 'failed to provision volume with StorageClass "fast": no pool';

  it.each([
    ['is in doubt in a log that was cut just before it', [info(0), errors(VOLUME, 100)], 420, true],
    ['is over there after the longest pause', [info(0), errors(VOLUME, 100)], 440, false],
    ['was the first, after a start', [info(0, STARTED), errors(VOLUME, 100)], 200, false],
    ['was the first, after a long run', [info(0), errors(VOLUME, 330)], 430, false],
    ['shows its pause with a second one', [info(0), errors(VOLUME, 100, 101)], 200, false],
  ])('%s', (_, lines, end, ongoing) => {
    expect(firstOf(...lines, info(end))).toMatchObject({
      type: 'volume-failed',
      ongoing,
      minor: ongoing,
    });
  });
});

describe('lines without a time', () => {
  const failed = (words = DISK_FULL) => `level=error msg=${JSON.stringify(words)}`;
  const FINE = 'level=info msg=fine';

  it('are ongoing among the last twenty', () => {
    expect(firstAsGiven(failed(), times(20, FINE)).ongoing).toBe(true);
    expect(firstAsGiven(failed(), times(21, FINE)).ongoing).toBe(false);
  });

  it.each([
    [10, DISK_FULL, true],
    [9, DISK_FULL, false],
    [10, REFUSED, false],
  ])(
    'must repeat beside records, and be no error of a start: %i of %s',
    (count, words, ongoing) => {
      const timed = inContainer('web', 'a/web-0', bare(0, 'I', 'Working'));
      const untimed = inContainer('dns', 'a/dns-0', times(count, failed(words)));
      expect(firstAsGiven(timed, untimed).ongoing).toBe(ongoing);
    },
  );

  it('are an alarm if they are many warnings of a failure', () => {
    const warning = '[WARNING] cluster ID mismatch';
    expect(firstAsGiven(times(9, warning)).minor).toBe(true);
    expect(firstAsGiven(times(10, warning)).minor).toBe(false);
  });

  it('show an exit to be over once the program works', () => {
    expect(firstAsGiven(FINE, 'panic: no moon', times(30, 'main.run()')).ongoing).toBe(true);
    expect(firstAsGiven('level=fatal msg=no', FINE).ongoing).toBe(false);
  });

  it('are minor if they are few, or an error of a start that is over', () => {
    expect(firstAsGiven(times(2, failed(UNKNOWN)), times(30, FINE)).minor).toBe(true);
    expect(firstAsGiven(times(3, failed(UNKNOWN)), times(30, FINE)).minor).toBe(false);
    expect(firstAsGiven(failed(REFUSED), times(30, FINE)).minor).toBe(true);
    expect(firstAsGiven(failed(UNKNOWN)).minor).toBe(false);
  });
});

describe("minikube's retries", () => {
  const START = bare(0, 'I', 'Setting OutFile to fd 1 ...');

  it.each([
    [10, 40, true],
    [10, 41, false],
    [9, 0, false],
  ])('count only if they repeat to the end: %i, then %i entries', (count, after, ongoing) => {
    const lines = [START, times(count, bare(1, 'E', REFUSED)), times(after, bare(2, 'I', 'ok'))];
    expect(firstAsGiven(...lines)).toMatchObject({ ongoing, minor: !ongoing });
  });

  it('leave in doubt what it went on without', () => {
    const verdictAfter = (warning) =>
      reportAsGiven(START, bare(1, 'W', warning), times(50, bare(900, 'I', 'ok'))).verdict;
    expect(verdictAfter('! Startup with docker driver failed, trying another')).toBe('unknown');
    expect(verdictAfter('! StartHost failed, but will try again')).toBe('clear');
  });

  it('do not end or explain its exit', () => {
    const exit = bare(2, 'W', 'X Exiting due to GUEST_START: timed out').replace('a.go', 'out.go');
    const lines = [START, bare(1, 'E', UNKNOWN), exit, times(50, bare(900, 'I', 'ok'))];
    expect(firstAsGiven(...lines)).toMatchObject({ type: 'fatal-error', ongoing: true });
  });
});

describe('a sign', () => {
  it('ends a fault at once, and is named with its time', () => {
    expect(firstOf(errors(REFUSED, 0, 100), info(101, REGISTERED))).toMatchObject({
      ongoing: false,
      minor: false,
      recovered: { minute: 1, second: 41 },
      recovery: { message: 'Successfully registered node', inputLine: 3 },
    });
  });

  it('is not claimed for a fault that only stopped', () => {
    expect(firstOf(error(0, REFUSED), info(900)).recovered).toBe(undefined);
  });

  it('must be of the same node and Pod, and come after the fault', () => {
    expect(firstOf(error(0, REFUSED), record(1, 'I', REGISTERED, 'n2')).ongoing).toBe(true);
    expect(firstOf(syncError(0, 'ErrImagePull'), podStarted(1, 'shop/b')).ongoing).toBe(true);
    expect(firstOf(info(0, REGISTERED), error(9, REFUSED)).ongoing).toBe(true);
  });

  it('is not believed again after a relapse, but is after a new incident', () => {
    const twice = (second) =>
      firstOf(errors(REFUSED, 0, second), info(1, REGISTERED), info(second + 1, REGISTERED));
    expect([twice(330).ongoing, twice(331).ongoing]).toEqual([true, false]);
  });

  it('ends an unknown error only in a start', () => {
    const at = (second) => firstOf(info(0, STARTED), error(second, UNKNOWN), info(62, REGISTERED));
    expect([at(60).ongoing, at(61).ongoing]).toEqual([false, true]);
  });
});

describe('a minor problem', () => {
  const warnings = (body, ...seconds) => seconds.map((second) => record(second, 'W', body));
  const [START, LATER] = [info(0, STARTED), info(9000)];

  it.each([
    ['is below its count', [error(0, LEASE)], errors(LEASE, 0, 1)],
    [
      'is below it in the latest incident',
      errors(LEASE, 0, 331),
      [START, errors(LEASE, 500, 1000), LATER],
    ],
    [
      'comes while the program stops',
      [info(0, 'Stopped listening on [::]:10250'), error(60, DISK_FULL)],
      [info(0, 'Stopped listening on [::]:10250'), error(61, DISK_FULL)],
    ],
    [
      'clears within a minute of a start',
      [START, error(60, REFUSED), LATER],
      [START, error(61, REFUSED), LATER],
    ],
    [
      'is normal at a start',
      [START, error(1, REFUSED), LATER],
      [START, error(1, DISK_FULL), LATER],
    ],
    [
      'comes before the program worked',
      [START, error(20, REFUSED), LATER],
      [START, info(1, REGISTERED), error(20, REFUSED), LATER],
    ],
    [
      'is brief in a log without a start',
      [errors(REFUSED, 100, 129), LATER],
      [errors(REFUSED, 100, 130), LATER],
    ],
    ["is a Pod's brief trouble", [START, backOff(500), LATER], [START, backOff(500)]],
    [
      'is an unknown error of a start',
      [START, errors(UNKNOWN, 0, 30, 60), LATER],
      [START, errors(UNKNOWN, 0, 30, 61), LATER],
    ],
    [
      'is fewer than five warnings',
      warnings(UNKNOWN, 0, 1, 2, 30),
      warnings(UNKNOWN, 0, 1, 2, 3, 30),
    ],
    [
      'is a short burst of warnings',
      warnings(UNKNOWN, 0, 1, 2, 3, 29),
      warnings(UNKNOWN, 0, 1, 2, 3, 30),
    ],
    [
      'is a warning that tells of no fault',
      warnings('mind the gap', 0, 1, 2, 3, 30),
      errors('mind the gap', 0, 1, 30),
    ],
    [
      'is fewer than three errors',
      [errors(UNKNOWN, 0, 10), LATER],
      [errors(UNKNOWN, 0, 5, 10), LATER],
    ],
    [
      'is a short burst of errors',
      [errors(UNKNOWN, 0, 5, 9), LATER],
      [errors(UNKNOWN, 0, 5, 10), LATER],
    ],
    [
      'is rare',
      [errors(UNKNOWN, 0, 400, 401), info(410)],
      [errors(UNKNOWN, 0, 400, 401, 402), info(410)],
    ],
    [
      "is rare unless it keeps a work queue's longest pause",
      [errors(UNKNOWN, 0, 1000, 2036), info(2100)],
      [errors(UNKNOWN, 0, 1000, 2035), info(2100)],
    ],
    [
      'is rare unless it is on the way to that pause',
      [errors(UNKNOWN, 0, 600, 1600), info(1700)],
      [errors(UNKNOWN, 0, 655, 1655), info(1700)],
    ],
    [
      'is below its count unless its pauses are those of its own retries',
      [errors(UNSIGNED, 0, 1100), info(1200)],
      [errors(UNSIGNED, 0, 900), info(1200)],
    ],
    [
      'is rare only while it goes on',
      [errors(UNKNOWN, 0, 400, 401), info(410)],
      [errors(UNKNOWN, 0, 400, 401), LATER],
    ],
    [
      'is rare below ten records',
      [times(8, error(0, UNKNOWN)), error(400, UNKNOWN), info(410)],
      [times(9, error(0, UNKNOWN)), error(400, UNKNOWN), info(410)],
    ],
    [
      'is a stray error with five entries after it',
      [error(0, UNKNOWN), times(5, info(0))],
      [error(0, UNKNOWN), times(4, info(0))],
    ],
    [
      'is a burst of fewer than ten at the end of a busy log',
      [times(9, error(0, UNKNOWN)), times(99, info(1))],
      [times(10, error(0, UNKNOWN)), times(99, info(1))],
    ],
    [
      'is a stray error before the last second',
      [error(5, UNKNOWN), info(7)],
      [error(5, UNKNOWN), info(6)],
    ],
  ])('%s', (_, minor, serious) => {
    expect(firstOf(...minor).minor).toBe(true);
    expect(firstOf(...serious).minor).toBe(false);
  });

  it.each([
    'failed',
    'error',
    'unable',
    'cannot',
    "can't",
    'could not',
    'does not',
    'not found',
    'timeout',
    'timed out',
    'refused',
    'denied',
    'forbidden',
    'expired',
    'not ready',
    'not available',
    'Invalid',
    "couldn't",
    'missing',
    'exceeded',
    'insufficient',
    'rejected',
    'lost',
    'unavailable',
    'unreachable',
    'unhealthy',
    'unauthorized',
  ])('is no lasting warning that says "%s"', (word) => {
    expect(firstOf(warnings(`moon ${word}`, 0, 1, 2, 3, 30)).minor).toBe(false);
  });

  it('is no last error, though its stack follows', () => {
    const last = '2025-03-07T09:00:00Z\tERROR\tReconciler error\t{"error": "no moon"}';
    const frame = 'example.org/a/b.(*Controller[...]).Start.func2\n\t/go/pkg/b@v0.1.0/b.go:12';
    expect(firstAsGiven(last, times(9, frame)).minor).toBe(false);
    expect(firstAsGiven(last, times(9, 'all is well')).minor).toBe(true);
  });

  it('is no error of a start that goes on', () => {
    expect(firstOf(START, error(1, REFUSED)).minor).toBe(false);
  });

  it('is a stray error that is over, even among the last entries', () => {
    const line = (second, level) => text(second, 'k3s', `level=${level} msg="${UNKNOWN}"`);
    expect(firstOf(line(0, 'error'), line(900, 'info')).minor).toBe(true);
  });

  it('is never an exit', () => {
    expect(firstOf(info(0, 'Stopped listening on [::]:10250'), fatal(1)).minor).toBe(false);
    expect(firstOf(START, fatal(1), LATER).minor).toBe(false);
  });
});

describe('an error that a program has got past', () => {
  const burst = (body) => times(4, text(0, 'dispatcher', `level=error msg="${body}"`));
  const later = text(900, 'systemd', 'Started a container.');

  it('is over if it is unknown, and its journal goes on without a record', () => {
    expect(firstOf(burst(UNKNOWN))).toMatchObject({ ongoing: true, minor: false });
    expect(firstOf(burst(UNKNOWN), later)).toMatchObject({ ongoing: false, minor: true });
    expect(firstOf(burst(DISK_FULL), later)).toMatchObject({ ongoing: true, minor: false });
  });

  it("is minor if it ended one of a journal's other programs, unless that set up the node", () => {
    const verdictOf = (process, body, end = 900) =>
      reportOf([text(0, process, body), times(20, info(end))]).verdict;
    expect(verdictOf('dispatcher', 'Error: no such device')).toBe('clear');
    expect(verdictOf('dispatcher', 'Error: no such device', 61)).toBe('unknown');
    expect(verdictOf('dispatcher', 'Error: no such device', 60)).toBe('failing');
    expect(verdictOf('containerd', 'Error: no such device')).toBe('failing');
    expect(verdictOf('sh', 'Error: unknown flag: --moon')).toBe('failing');
    expect(verdictOf('cloud-init', 'error execution phase upload-config: no')).toBe('failing');
    expect(verdictOf('cloud-init', '[preflight] Some fatal errors occurred:')).toBe('failing');
    expect(verdictOf('sh', 'ERROR: failed to create cluster: no')).toBe('failing');
    expect(verdictOf('sh', 'Error: no kubeconfig')).toBe('failing');
  });

  it('is minor, but no all-clear, if it was noted once at the info level', () => {
    const refused = 'failed to read: secrets "a" is forbidden: User "b" cannot get resource';
    const verdictOf = (noted, after) => reportOf([noted, times(after, info(1))]).verdict;
    expect(verdictOf(info(0, refused), 30)).toBe('unknown');
    expect(verdictOf(info(0, refused), 10)).toBe('failing');
    expect(verdictOf(times(2, info(0, refused)), 30)).toBe('failing');
    expect(verdictOf(error(0, refused), 30)).toBe('failing');
  });

  it("is over once its Pod's folder is cleaned up, which is logged at any verbosity", () => {
    const cleaned = (uid) => info(5, `"Cleaned up orphaned pod volumes dir" podUID="${uid}"`);
    const crashed = `${backOff(0)} podUID="u1"`;
    expect(firstOf(crashed, cleaned('u1')).ongoing).toBe(false);
    expect(firstOf(crashed, cleaned('u2')).ongoing).toBe(true);
  });

  it("is over once its Pod gives up the account's token, as that of a finished Job does", () => {
    const unmounted = (volume, uid = 'u1') =>
      info(
        5,
        `UnmountVolume.TearDown succeeded for volume "kubernetes.io/projected/${uid}-${volume}" (OuterVolumeSpecName: "${volume}") pod "${uid}" (UID: "${uid}").`,
      );
    const crashed = `${backOff(0)} podUID="u1"`;
    const notStarted = `${syncError(0, 'RunContainerError: no such file')} podUID="u1"`;
    expect(firstOf(crashed, unmounted('kube-api-access-x1')).ongoing).toBe(false);
    expect(firstOf(crashed, unmounted('kube-api-access-x1', 'u2')).ongoing).toBe(true);
    expect(firstOf(crashed, unmounted('data')).ongoing).toBe(true);
    // A Pod that is never restarted also ends when it has failed.
    expect(firstOf(notStarted, unmounted('kube-api-access-x1')).ongoing).toBe(true);
  });
});

it("does not let systemd's later lines end the exit of a unit's program", () => {
  const killed = text(60, 'systemd', "kubelet.service: Failed with result 'oom-kill'.");
  const sessions = during(65, 200, (second) => text(second, 'systemd', 'Started a session.'));
  expect(reportOf([info(0), text(59, 'sshd', 'Closed'), killed, sessions]).verdict).toBe('failing');
  expect(reportOf([info(0), text(59, 'sshd', 'Closed'), killed, info(90), info(101)]).verdict).toBe(
    'recovered',
  );
});

it.each([
  ['kubelet', 'Started a session.', 'failing'],
  ['kubelet', 'Started kubelet.service - the agent.', 'recovered'],
  ['k3s', 'Started Lightweight Kubernetes.', 'recovered'],
  ['crio', 'Started the runtime (CRI-O).', 'recovered'],
  ['containerd', 'Started kubelet.service - the Kubernetes agent.', 'failing'],
  ['snap.microk8s.daemon-kubelite', 'Started snapd.service - the daemon.', 'failing'],
  ['kube-apiserver', 'Started Kubernetes API Server.', 'recovered'],
  ['kube-apiserver', 'Started Kubernetes Scheduler.', 'failing'],
  ['kube-proxy', 'Started Kubernetes Kube-Proxy Server.', 'recovered'],
  ['kube-scheduler', 'Started Lightweight Kubernetes.', 'failing'],
  ['kubelet', 'Started Kubernetes Controller Manager.', 'failing'],
  ['kube-proxy', 'Started Kubernetes Network Proxy.', 'recovered'],
  ['kubelet', 'Started Kubernetes Network Proxy.', 'failing'],
  ['etcd', 'Started Set cdrom symlinks.', 'failing'],
  ['docker', 'Stopped Docker Application Container Engine.', 'unknown'],
  ['etcd', 'Stopped etcd.service - the store.', 'unknown'],
  ['kubelet', 'Stopped kubelet: The Kubernetes Node Agent.', 'failing'],
  ['containerd', 'Stopped cri-containerd-4f2a.scope - libcontainer container 4f2a.', 'failing'],
  ['docker', 'Stopped docker-4f2a.scope.', 'failing'],
  ['etcd-backup', 'Started a session.', 'recovered'],
])('takes a failed %s that never logged, before "%s", as %s', (unit, next, verdict) => {
  const failed = text(60, 'systemd', `${unit}.service: Failed with result 'exit-code'.`);
  const sessions = during(65, 300, (second) => text(second, 'systemd', 'Started a session.'));
  expect(reportOf([failed, text(100, 'systemd', next), sessions]).verdict).toBe(verdict);
});

describe('a unit that failed without a line of its own', () => {
  const failed = text(60, 'systemd', "crio.service: Failed with result 'exit-code'.");
  const timers = during(65, 300, (second) => text(second, 'systemd', 'Finished a timer.'));

  it('runs again once it writes', () => {
    expect(reportOf([failed, timers]).verdict).toBe('failing');
    expect(reportOf([failed, timers, text(100, 'crio', 'Serving')]).verdict).toBe('recovered');
  });

  it('goes under the next exit of its program, where a journal was cut in a restart loop', () => {
    const typesWith = (second, process, host?) =>
      reportOf([failed, text(second, process, 'level=fatal msg=no', host)]).problems.map(
        ({ type }) => type,
      );
    expect(typesWith(65, 'crio')).toEqual(['fatal-error']);
    expect(typesWith(65, 'etcd')).toContain('service-failed');
    expect(typesWith(65, 'crio', 'n2')).toContain('service-failed');
    expect(typesWith(181, 'crio')).toContain('service-failed');
  });

  it("has none of systemd's lines for its last words, under the unit's heading", () => {
    const started = text(60, 'systemd', 'Started CRI-O.');
    const { problems } = reportAsGiven('==> crio <==', started, failed);
    expect(problems).toMatchObject([{ type: 'service-failed' }]);
  });

  it('has not failed if only modprobe could not be run', () => {
    const step = 'containerd.service: Failed at step EXEC spawning /sbin/modprobe: No such file';
    expect(reportOf([text(60, 'systemd', step), timers]).problems).toEqual([]);
  });

  it('stays down in a journal of warnings, which shows no start at all', () => {
    const others = during(65, 300, (second) => text(second, 'systemd', 'a.timer: Unit is slow'));
    expect(reportOf([failed, others]).verdict).toBe('failing');
  });

  it.each([
    ['kubelet', 'hyperkube', 'kubelet_pods.go', 'recovered'],
    ['kubelet', 'hyperkube', 'cacher.go', 'failing'],
    ['kube-controller-manager', 'kube-controller', 'a.go', 'recovered'],
  ])('takes %s, after %s wrote from %s, as %s', (unit, process, file, verdict) => {
    const note = text(60, 'systemd', `${unit}.service: Failed with result 'exit-code'.`);
    const record = text(100, process, `I0307 09:01:40.000000     812 ${file}:1] Up`);
    expect(reportOf([note, timers, record]).verdict).toBe(verdict);
  });

  it('is up a minute after its start, though systemd says no more', () => {
    const started = text(70, 'systemd', 'Started crio.');
    const verdictAt = (second) => reportOf([failed, started, info(second)]).verdict;
    expect([verdictAt(130), verdictAt(131)]).toEqual(['failing', 'recovered']);
  });

  it('stays down after one early step back in time', () => {
    expect(reportAsGiven(text(62, 'systemd', 'Reloading.'), failed, timers).verdict).toBe(
      'failing',
    );
  });

  it('is over only when a start has followed its stop', () => {
    const [stopped, started] = ['Stopped', 'Started'].map((verb, index) =>
      text(70 + index, 'systemd', `${verb} crio.`),
    );
    expect(reportOf([failed, stopped, started, timers]).verdict).toBe('recovered');
  });

  it('stays down if it is stopped again at once, or if the journal ends with its stop', () => {
    const notes = (...verbs) =>
      verbs.map((verb, index) => text(70 + index, 'systemd', `${verb} crio.`));
    expect(reportOf([failed, notes('Started', 'Stopped'), timers]).verdict).toBe('unknown');
    expect(reportOf([failed, notes('Stopped')]).verdict).toBe('failing');
  });

  it('keeps a report from saying that all has recovered, after its stop', () => {
    const lines = [error(0, DISK_FULL), info(300), failed, timers];
    const verdictAfter = (verb) =>
      reportOf([...lines, text(70, 'systemd', `${verb} crio.`)]).verdict;
    expect([verdictAfter('Started'), verdictAfter('Stopped')]).toEqual(['recovered', 'unknown']);
  });

  it("is not hidden under another service's stray failure, after its stop", () => {
    const other = text(55, 'systemd', "motd.service: Failed with result 'exit-code'.");
    const work = during(0, 300, (second) => info(second));
    const lines = [other, failed, text(70, 'systemd', 'Stopped crio.'), timers, work];
    expect(reportOf(lines).verdict).toBe('unknown');
  });

  it("leads, and not another service's failure beside it", () => {
    const others = [50, 55, 58].map((second) =>
      text(second, 'systemd', "motd.service: Failed with result 'exit-code'."),
    );
    expect(firstOf(others, failed, timers).summary).toContain('crio.service');
  });

  it('is neither down nor up in a log that runs backwards', () => {
    const started = [
      text(70, 'systemd', 'Started crio.'),
      failed,
      text(9, 'systemd', 'Started a.'),
    ];
    expect(reportAsGiven(timers.toReversed(), started).verdict).toBe('unknown');
    expect(reportAsGiven(timers.toReversed(), failed).verdict).toBe('unknown');
    expect(reportAsGiven(timers.slice(0, 5).toReversed(), failed).verdict).toBe('failing');
  });
});

it("raises no alarm for the unknown errors of a node's other programs", () => {
  const lines = (process) => during(0, 90, (second) => text(second, process, 'level=error msg=no'));
  const kubelet = during(0, 90, (second) => info(second));
  expect(reportOf([kubelet, lines('mailer')]).verdict).toBe('unknown');
  expect(reportOf([kubelet, lines('containerd')]).verdict).toBe('failing');
  expect(reportOf([lines('mailer')]).verdict).toBe('failing');
});

it('takes a unit to be well that has restarted at once, and then been quiet for long', () => {
  const crio = (second) => text(second, 'crio', 'level=info msg=Starting');
  const killed = text(60, 'systemd', "crio.service: Failed with result 'signal'.");
  const verdictAt = (second) => reportOf([crio(0), killed, crio(65), info(second)]).verdict;
  expect([verdictAt(90), verdictAt(900)]).toEqual(['failing', 'recovered']);
});

it("makes one problem of systemd's two notes on an exit", () => {
  const notes = ['Main process exited, code=killed, status=9/KILL', "Failed with result 'signal'."];
  const lines = notes.map((note) => text(60, 'systemd', `kubelet.service: ${note}`));
  expect(reportOf([info(0), lines]).problems).toMatchObject([{ ongoing: true, related: [{}] }]);
});

it("does not take systemd's own line for the restart of a unit", () => {
  const lines = ["Failed with result 'signal'.", 'Consumed 2s CPU time.'].map((note, index) =>
    JSON.stringify({
      __REALTIME_TIMESTAMP: '1741338000000000',
      _HOSTNAME: 'n1',
      SYSLOG_IDENTIFIER: 'systemd',
      PRIORITY: `${4 + 2 * index}`,
      MESSAGE: `crio.service: ${note}`,
    }),
  );
  expect(reportAsGiven(lines, info(900)).verdict).toBe('failing');
});

it('ends a wait for a driver with the next entry, as such programs then fall silent', () => {
  const waiting = during(0, 60, (second) => record(second, 'W', 'Still connecting to unix:///a'));
  expect(reportOf([waiting]).verdict).toBe('failing');
  expect(reportOf([waiting, info(61)]).verdict).toBe('recovered');
  expect(reportOf([waiting.slice(7), info(61), info(62), info(63), info(64)]).verdict).toBe(
    'clear',
  );
});

it('takes a wait for minor, if its program notes it once and goes on', () => {
  const wait = (second) =>
    info(second, 'Waiting for cri: error: dial unix /run/containerd.sock: no file');
  expect(firstOf(wait(0), times(21, info(5)))).toMatchObject({ ongoing: true, minor: true });
  expect(reportOf([wait(0), times(20, info(5))]).verdict).toBe('failing');
  expect(reportOf([wait(0), wait(1), times(21, info(5))]).verdict).toBe('failing');
});
