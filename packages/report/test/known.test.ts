import { expect, it } from 'vitest';
import { error, info, reportOf, text } from './support.js';

const API = 'Get "https://192.0.2.1:6443/api/v1/nodes"';

it.each([
  ['noise', 'Skipping API batch/v2 because it has no resources.'],
  ['noise', 'apply request took too long (120.5ms)'],
  ['swap-enabled', '"command failed" err="running with swap on is not supported"'],
  ['cgroup-driver-mismatch', 'kubelet cgroup driver: "a" is different from docker cgroup driver'],
  ['cgroup-v1', 'kubelet is configured to not run on a host using cgroup v1'],
  ['cri-unsupported', 'validate service connection: unknown service runtime.v1.RuntimeService'],
  ['invalid-settings', 'failed to parse kubelet flag: unknown flag: --a'],
  ['leader-lease-lost', 'leaderelection lost'],
  ['fatal-error', '"command failed" err="the object has been modified"'],
  ['disk-full', 'Failed to pull image: write /var/lib/a: no space left on device'],
  ['resource-limit', 'inotify_add_watch /sys/a: no space left on device'],
  ['runtime-unavailable', 'dial unix /run/containerd/containerd.sock: connect: connection refused'],
  ['pleg-stale', 'PLEG is not healthy: pleg was last seen active 3m1s ago'],
  ['runtime-starting', 'PLEG is not healthy: pleg has yet to be successful'],
  ['network-not-ready', 'Error syncing pod: network is not ready: NetworkPluginNotReady'],
  ['crash-loop', 'Error syncing pod: back-off 10s restarting failed container=a pod=b'],
  ['image-pull-backing-off', 'ImagePullBackOff: Back-off pulling image "a:1"'],
  [
    'image-pull-failed',
    'Back-off pulling image "a:1": ErrImagePull: x509: certificate has expired',
  ],
  ['registry-failed', 'Not continuing with pull after error: denied'],
  ['object-not-synced', 'MountVolume.SetUp failed: object "a"/"b" not registered'],
  ['missing-secret-or-configmap', 'MountVolume.SetUp failed: secret "a" not found'],
  ['csi-driver-missing', 'driver name a not found in the list of registered CSI drivers'],
  ['volume-wait-failed', 'unmounted volumes=[a]: context deadline exceeded'],
  ['volume-failed', 'MountVolume.SetUp failed for volume "a": exit status 32'],
  ['sandbox-failed', 'CreatePodSandbox for pod failed: no IP addresses available'],
  ['container-start-failed', 'RunContainerError: exec: "a": permission denied'],
  ['pod-unschedulable', '0/3 nodes are available: 3 Insufficient cpu'],
  ['pod-not-created', 'pods "web-" is forbidden: exceeded quota'],
  ['webhook-failed-open', 'Failed calling webhook, failing open a: failed calling webhook "a"'],
  ['webhook-failed-closed', 'Failed calling webhook, failing closed a: x509: certificate is bad'],
  ['webhook-failed', 'failed calling webhook "a": EOF'],
  [
    'aggregated-api-unavailable',
    `v1.a.example failed: failing or missing response from ${API}: EOF`,
  ],
  ['certificate-expired', `${API}: x509: certificate has expired or is not yet valid`],
  ['certificate-untrusted', `${API}: x509: certificate signed by unknown authority`],
  ['etcd-full', 'etcdserver: mvcc: database space exceeded'],
  ['etcd-unavailable', 'dial tcp 127.0.0.1:2379: connect: connection refused'],
  ['etcd-unavailable', 'watch chan error: etcdserver: no leader'],
  ['etcd-slow', 'read-only range request took too long (1.6s) to execute'],
  ['requests-timed-out', 'unable to write a JSON response: http: Handler timeout'],
  ['credentials-refused', 'failed to list *v1.Node: Unauthorized'],
  ['access-forbidden', 'nodes is forbidden: User "a" cannot list resource "nodes"'],
  ['api-server-unreachable', `${API}: dial tcp 192.0.2.1:6443: i/o timeout`],
  ['node-not-registered', 'node "n1" not found'],
  ['lease-not-renewed', 'error retrieving resource lock kube-system/a: the server is sad'],
  ['pod-sync-failed', 'Error syncing pod: something new'],
  ['other', 'dial tcp 192.0.2.7:5432: connect: connection refused'],
])('finds %s in %s', (type, body) => {
  expect(reportOf([error(0, body)]).problems.map((problem) => problem.type)).toEqual([type]);
});

it.each([
  ['out-of-memory', 'kubelet', text(0, 'kernel', 'Out of memory: Killed process 40 (kubelet)')],
  [
    'container-out-of-memory',
    'java',
    text(0, 'kernel', 'Memory cgroup out of memory: Killed process 9 (java)'),
  ],
  [
    'service-failed',
    'k3s.service',
    text(0, 'systemd', "k3s.service: Failed with result 'timeout'."),
  ],
  [
    'other-service-failed',
    'a.service',
    text(0, 'systemd', "a.service: Failed with result 'signal'."),
  ],
  [
    'eviction',
    'memory',
    info(0, '"Eviction manager: must evict pod(s) to reclaim" resourceName="memory"'),
  ],
  [
    'etcd-unavailable',
    '192.0.2.9:2380',
    text(
      0,
      'etcd',
      '{"level":"warn","msg":"prober detected unhealthy status","error":"dial tcp 192.0.2.9:2380: i/o timeout"}',
    ),
  ],
])('finds %s of %s without a klog error', (type, name, line) => {
  const [problem] = reportOf([line]).problems;
  expect([problem.type, problem.summary.split(': ')[1]]).toEqual([type, name]);
});

it('finds warnings that a controller records as events, and nothing in other info records', () => {
  const { problems } = reportOf([
    info(0, '"Event occurred" type="Warning" reason="Odd" message="the moon is full"'),
    info(1, `Event(v1.ObjectReference{Kind:"Job"}): type: 'Warning' reason: 'Late' it is too late`),
    info(2, '"Event occurred" type="Normal" message="scaled up"'),
    info(3, '"Retrying" err="something unknown"'),
    text(4, 'systemd', 'kubelet.service: Main process exited, code=exited, status=0/SUCCESS'),
  ]);
  expect(problems.map(({ cause }) => cause)).toEqual([
    'Event occurred: the moon is full',
    'Late: it is too late',
  ]);
});

it('tries your own rows first, even with a global pattern', () => {
  const knownProblems = [
    { type: 'gpu', summary: 'GPU lost', impact: 'node', pattern: /Xid/g, subject: /GPU (\d)/g },
  ];
  const lines = [0, 1].map((index) =>
    error(index, `Error syncing pod: GPU ${index}: Xid error seen`),
  );
  expect(reportOf(lines, { knownProblems }).problems).toMatchObject([
    { type: 'gpu', summary: 'GPU lost: 0, 1', records: 2 },
  ]);
});
