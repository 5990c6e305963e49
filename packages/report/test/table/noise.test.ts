import { describe, expect, it } from 'vitest';
import { NOISE } from '../../src/problems/table/noise.js';
import { bare, syncError, text } from '../support.js';
import { failure, problemsOf, typesOf, unsampled } from './check.js';

const etcd = (msg: string, took: string) =>
  text(0, 'etcd', JSON.stringify({ level: 'warn', ts: '2025-03-07T09:00:00Z', msg, took }));
const watch = (err: string) => `watch of *v1.Pod ended with: ${err}`;

const SAMPLES = {
  'The add-on manager has no add-ons of some kind': [
    text(0, 'kube-addon-manager', bare(0, 'E', 'no objects passed to apply')),
  ],
  'Delegated authentication is being set up': [
    'Unable to get configmap/extension-apiserver-authentication in kube-system.',
    'Error looking up in-cluster authentication configuration: configmaps "a" is forbidden: User "b" cannot get',
    'Continuing without authentication configuration. This may treat all requests as anonymous.',
    'To require authentication configuration lookup to succeed, set --authentication-tolerate-lookup-failure=false',
    'No authorization-kubeconfig provided, so SubjectAccessReview of authorization tokens will not work.',
    'Authorization is disabled',
    'AnonymousAuth is not allowed with the AlwaysAllow authorizer.',
    'Neither --kubeconfig nor --master was specified.  Using the inClusterConfig.',
  ],
  'The API server updates its own endpoints': [
    'the ClusterIP [IPv4]: 10.96.0.1 for Service default/kubernetes is not allocated; repairing',
    'Resetting endpoints for master service "kubernetes" to [192.0.2.1]',
    'Unable to remove old endpoints from kubernetes service: StorageError: key not found',
    'Error removing old endpoints from kubernetes service: no API server IP addresses were listed in storage',
    'Found stale data, removed previous endpoints on kubernetes service',
  ],
  'A watch ended, or a client fell back to another way': [
    'Terminating all watchers from cacher pods',
    'The watchlist request for pods ended with an error, falling back to the standard LIST semantics',
    'watch chan error: etcdserver: mvcc: required revision has been compacted',
    watch('The resourceVersion for the provided watch is too old.'),
    watch('too old resource version: 10 (20)'),
    'failed to list *v1.Pod: Timeout: Too large resource version: 20, current: 10',
    watch('very short watch: watch lasted less than a second and no items received'),
    'Failed to update lock optimistically: EOF, falling back to slow path',
  ],
  'A request to etcd took less than a second': [
    etcd('apply request took too long', '120.5ms'),
    'etcdserver: read-only range request "key:a" with result "size:5" took too long (120.5ms) to execute',
    text(0, 'etcd', '{"level":"warn","ts":"2025-03-07T09:00:00Z","msg":"request stats"}'),
  ],
  'A note repeats another record': [
    'interesting pod/web-0 container/app namespace/shop: Readiness probe status=failure',
    '"Failed to stop sandbox" podSandboxID={"Type":"containerd","ID":"s1"}',
    '"Unable to write event (retry limit exceeded!)" event="&Event{}"',
    'Retrying syncing claim "c1", failure 0',
  ],
  'Two writers changed one object': [
    'etcdserver: failed to revoke 2bff6f ("lease not found")',
    'Operation cannot be fulfilled on pods "a": the object has been modified; please apply your changes to the latest version and try again',
    failure('Error syncing endpoint slices', 'EndpointSlice informer cache is out of date'),
    'Precondition failed: UID in precondition: u1, UID in object meta: u2',
    'pods "a" is forbidden: unable to create new content in namespace old because it is being terminated',
  ],
  'A request was cancelled, or a connection was closed': [
    'transport: http2Server.HandleStreams failed to read frame: read: connection reset by peer',
    'grpc: Server.Serve failed to create ServerTransport: EOF',
    'Proxy error: write failed: write tcp 127.0.0.1:6443->127.0.0.1:41000: write: broken pipe',
    'embed: rejected connection from "192.0.2.8:41000" (error "EOF", ServerName "")',
    failure('rejected connection on client endpoint', 'EOF'),
    'v3rpc: failed to receive watch request from gRPC stream ("stream error: stream ID 3; CANCEL")',
    'error while range on /registry/pods/: sql: database is closed',
    text(0, 'sshd', 'error: kex_exchange_identification: Connection closed by remote host'),
    'Error proxying data from client to backend: write: broken pipe',
    'Error on socket receive: read: connection reset by peer',
    'error encountered while streaming results via websocket: write: broken pipe',
    'http: superfluous response.WriteHeader call from a.Write (a.go:1)',
    'no RequestInfo found in the context',
    failure('Unable to write all bytes from execInContainer', 'short write'),
    'Error setting up exec command in container app: Container c1 is restarting',
    'http: TLS handshake error from 192.0.2.9:41000: EOF',
    'http: TLS handshake error from 192.0.2.9:41000: read: connection reset by peer',
    syncError(0, 'context canceled'),
    'dial tcp 127.0.0.1:2379: operation was canceled',
    failure('Unable to record event (will not retry!)', 'broadcaster already stopped'),
    'accept tcp 127.0.0.1:2380: use of closed network connection',
    'transport: loopyWriter.run returning. connection error: desc = "transport is closing"',
  ],
  'A web server was asked for a file that it does not have': [
    '29#29: *1 open() "/html/favicon.ico" failed (2: No such file or directory), client: 192.0.2.1',
  ],
  'Statistics were not available': [
    failure('Unable to fetch pod log stats', 'open /var/log/pods/a: no such file or directory'),
    'ContainerStats resp: {0xc0001 linux}',
    'Failed to get the info of the filesystem with mountpoint "/a": could not find device in cached partitions map',
    'unable to read /sys/devices/system/cpu/cpu0/online: no such file or directory',
    'unable to parse "max 0" as a uint from Cgroup file "/sys/fs/cgroup/a/hugetlb.2MB.events"',
    failure('Failed to get usage for snapshot "s1"', 'lstat /a: no such file or directory'),
    'Cannot read vendor id correctly, set empty.',
    'Nodes topology is not available, providing CPU topology',
    'Factory "systemd" was unable to handle container "/system.slice/a.service"',
    'Error trying to work out if we can handle /kubepods/a: failed to load container',
    'Unable to find network stats for sandbox',
    "Unable to get network stats from pid 812: couldn't read network stats",
    "Unable to get Process Stats: couldn't open cpu cgroup procs file /sys/fs/cgroup/a",
    'Could not get instant cpu stats: cumulative stats decrease',
    "Set backoffDuration to : 1m0s for container ID 'c1'",
    'unable to determine file system type, partition mountpoint does not exist: /run/a/rootfs',
    'error while reading "/proc/812/fd/26" link: no such file or directory',
    'failed to find cgroups of kubelet: cpu and memory cgroup hierarchy not unified',
    'Failed to process watch event {EventType:0 Name:/kubepods/a}: task c1 not found',
    'Error while processing event ("/sys/fs/cgroup/a": 0x40000100 == IN_CREATE|IN_ISDIR): no such file or directory',
    failure(
      'Image garbage collection failed once. Stats initialization may not have completed yet',
      'invalid capacity 0',
    ),
    '"Eviction manager: no observation found for eviction signal" signal="memory.available"',
    '"Eviction manager: failed to construct signal" signal="allocatableMemory.available"',
    'eviction manager: failed to check if we have separate container filesystem. Ignoring.',
    '"Unable to fetch container log stats" containerName="app"',
    'Unable to find cadvisor stats for "c1"',
    failure('Error getting keys', 'empty key: ""'),
    'Error getting volume limit for plugin kubernetes.io/cinder',
    'Failed to create existing container: /kubepods/a: task c1 not found',
    'Failed to update stats for container "/a": no such device',
    '"Failed to get system container stats" containerName="/system.slice/a"',
    'failed to collect filesystem stats - rootDiskErr: could not stat "/a"',
    failure('Failed updating cpu usage nano core', 'zero or negative interval (2 - 1)'),
    failure('loading cgroup for 469', 'cgroups: cannot find cgroup mount destination'),
    failure('Housekeeping took longer than expected', 'housekeeping took too long'),
    'Registration of the crio container factory failed: no such file or directory',
    failure('Failed to get the info of the filesystem', 'unable to find data in memory cache'),
    failure('Failed to get imageFs info', 'no imagefs label for configured runtime'),
  ],
  'A container or a Pod was already gone': [
    '[cpumanager] reconcileState: ignoring terminated container (pod: web-0, container id: c1)',
    failure('copy shim log', 'read /proc/self/fd/9: file already closed'),
    failure('ShouldRestart failed, container will not be restarted', 'restart canceled'),
    '"RemoveStaleState: removing container" podUID="u1" containerName="app"',
    'Container "c1" not found in pod\'s containers',
    'cleaning up after shim disconnected',
    'cleanup warnings time="2025-03-07T09:00:00Z" level=info',
    'shim disconnected',
    failure('Failed to read pod IP from plugin/docker', 'invalid network status for'),
    failure(
      'Failed to read pod IP from plugin/docker',
      'no namespace for the terminated container',
    ),
    'CNI failed to retrieve network namespace path: cannot find network namespace for "c1"',
    'c1 cleanup: failed to delete container from containerd: no such container',
    'stream copy error: reading from a closed fifo',
    'c1 cleanup: failed to unmount IPC: umount /var/lib/docker/c1/shm: no such file or directory',
    'Could not generate persistent MAC address for veth1a2b: No such file or directory',
    failure('ContainerStatus from runtime service failed', 'container "c1": not found'),
    failure('DeleteContainer returned error', 'container with ID starting with c1 does not exist'),
    failure('RemoveContainer from runtime service failed', 'NotFound'),
    failure('StopContainer from runtime service failed', 'container "c1": not found'),
    failure('ExecSync cmd from runtime service failed', 'container is stopping'),
    failure('ExecSync cmd from runtime service failed', 'container is in CONTAINER_EXITED state'),
    'Handler for GET /containers/c1/json returned error: No such container: c1',
    'secrets "db" is forbidden: no relationship found between node \'n1\' and this object',
  ],
  'The controller manager has seen a new node': [
    failure('Failed to update statusUpdateNeeded field', 'nodeName="n2" does not exist'),
    'Missing timestamp for Node n2. Assuming now as a timestamp.',
    "Can't get CPU or zone information for node",
  ],
  'A mirror Pod is being replaced': [
    failure('Failed creating a mirror pod for', 'pods "etcd-n1" already exists'),
    failure('Failed creating a mirror pod for', 'no PriorityClass with name a was found'),
    'Trying to delete pod etcd-n1_kube-system(u1) u2',
    'Deleted mirror pod "etcd-n1_kube-system(u1)" because it is outdated',
  ],
  'A feature is deprecated, or not in use': [
    `failed to sync resource monitors: couldn't start monitor for resource "a/v1, Resource=b": unable to monitor quota for resource "a/v1, Resource=b"`,
    failure('failed to send usage report', 'dial tcp: no such host'),
    'Your kernel does not support cgroup blkio weight',
    'Skipping API batch/v2 because it has no resources.',
    'Setting GA feature gate Moon=true. It will be removed in a future release.',
    'unrecognized feature gate: Moon',
    'Skipping "route"',
    'No files matching import glob pattern: custom/*.server',
    'Failed to check cloud provider has instance for n1: node is not present in aws',
    'Allowed annotations are specified for workload [a.example/b]',
    'Skipping invalid sysctl specified by config {net.a 1}: "net.a" not allowed with host net enabled',
    'loading OpenAPI spec for "v1.a.example.com" failed with: OpenAPI spec does not exist',
    failure('Could not set up iptables canary', 'exit status 3'),
    '"Nameserver limits exceeded"',
    '"Kube-proxy configuration may be incomplete or incorrect"',
    failure('Error cleaning up nftables rules', 'exit status 1'),
    '"Failed to create nfacct runner, nfacct based metrics will not be available"',
    failure("can't open port, skipping it", 'bind: address already in use'),
    'failed to load plugin io.containerd.snapshotter.v1.devmapper',
    'could not use snapshotter devmapper in metadata plugin: devmapper not configured',
    'v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice',
    'WARNING: all flags other than --config, --write-config-to, and --cleanup are deprecated.',
    'Flag --address has been deprecated, see --bind-address instead.',
  ],
  'The API server keeps its earlier limits on requests': [
    failure('Unable to derive new concurrency limits', 'impossible'),
  ],
  'The API server stored an object without noting who set its fields': [
    failure('[SHOULD NOT HAPPEN] failed to update managedFields', 'duplicate entries for key'),
  ],
  'A program describes its start': [
    'Writing clean shutdown supported file: open /var/lib/crio/a: no such file or directory',
    'Failed to sync parent directory of clean shutdown file: open /var/lib/crio: no such file or directory',
    'failed to acquire lease kube-system/kube-scheduler',
    'simple token is not cryptographically signed',
    'auth: simple token is not cryptographically signed',
    'Running http and grpc server on single port. This is not recommended for production.',
    'Failed to load kernel module ip_vs with modprobe. You can ignore this message when kube-proxy runs in a container',
    failure('Failed to read builtin modules file, you can ignore this message', 'no such file'),
    'etcdmain: forgot to set Type=notify in systemd service file?',
    'failed to reload cni configuration after receiving fs change event(WRITE "/etc/cni/net.d/a.temp"): no network config found in /etc/cni/net.d: cni plugin not initialized',
    'failed to load cni during init: cni plugin not initialized',
    'failed to initialize a tracing processor "otlp": no OpenTelemetry endpoint',
    failure('Failed to create registration probe file', 'open /a/registration: no such file'),
    failure('Failed to read data from checkpoint', 'checkpoint is not found'),
    failure('Unable to read config path', 'path does not exist, ignoring'),
    '"Startup probe already exists for container" containerName="etcd"',
    text(0, 'coredns', '[ERROR] plugin/kubernetes: Unhandled Error'),
    text(
      0,
      'coredns',
      '[ERROR] plugin/errors: 2 123.456. HINFO: read udp 192.0.2.9:53: i/o timeout',
    ),
    failure('command failed', 'finished without leader elect'),
    'Failed to start service controller: WARNING: no cloud provider provided, services of type LoadBalancer will fail',
  ],
};

describe.each(NOISE)('%s', (summary, pattern) => {
  it.each<string>(SAMPLES[summary])('is found in %s', (sample) => {
    expect(problemsOf(sample)).toMatchObject([{ type: 'noise', summary, minor: true }]);
  });

  it('has a sample for each alternative', () => {
    const missing = unsampled({ summary, impact: 'none', pattern }, SAMPLES[summary]);
    expect(missing, missing.join(' ')).toEqual([]);
  });
});

it.each([
  'failed to load plugin io.containerd.grpc.v1.cri: invalid plugin config',
  'Skipping "orders": the database is corrupt',
  'cannot start web-0: forbidden sysctl: "net.a" not allowed with host net enabled',
  failure('rejected connection on client endpoint', 'remote error: tls: bad certificate'),
  'cannot save: context canceled: the disk is gone',
  syncError(0, 'ErrImagePull: Schema 1 images have been deprecated'),
  syncError(0, 'No such container: c1'),
  failure('command failed', 'context canceled'),
])('does not take %s for noise', (sample) => {
  expect(typesOf(sample)).toEqual([expect.not.stringMatching(/^noise$/)]);
});

it.each([
  'failed to reload cni configuration after fs change event(REMOVE "/a.conflist"): no network config found',
  failure('StopContainer from runtime service failed', 'runc: executable file not found'),
])('does not take %s', (sample) => {
  expect(typesOf(sample)).not.toContain('noise');
});
