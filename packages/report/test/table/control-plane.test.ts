import { expect, it } from 'vitest';
import { CONTROL_PLANE } from '../../src/problems/table/control-plane.js';
import { info, text } from '../support.js';
import { checkTable, failure, problemsOf, typesOf } from './check.js';

const get = (err: string, path = 'api/v1/nodes', host = '192.0.2.1:6443') =>
  `Get "https://${host}/${path}": ${err}`;
const dial = (address: string, err: string) =>
  `grpc: addrConn.createTransport failed to connect: dial tcp ${address}: ${err}`;
const etcd = (msg: string, fields = {}) =>
  text(0, 'etcd', JSON.stringify({ level: 'warn', ts: '2025-03-07T09:00:00Z', msg, ...fields }));
const REFUSED = 'connect: connection refused';
const BOOTSTRAP =
  'part of the existing bootstrap client certificate in /etc/kubernetes/kubelet.conf is expired: 2025-03-01 09:00:00 +0000 UTC';
const NO_NODE = 'node "n1" not found';

checkTable(CONTROL_PLANE, {
  'certificate-expired': [
    get(
      'x509: certificate has expired or is not yet valid: current time 2025-03-07T09:00:00Z is before 2025-03-07T10:00:00Z',
    ),
    BOOTSTRAP,
    get('remote error: tls: expired certificate'),
  ],
  'kubelet-certificate-untrusted': [
    get(
      'tls: failed to verify certificate: x509: certificate is valid for 192.0.2.7, not 192.0.2.1',
      'containerLogs/a/b/c',
      '192.0.2.1:10250',
    ),
  ],
  'certificate-untrusted': [
    get('x509: certificate signed by unknown authority'),
    get("x509: cannot validate certificate for 192.0.2.1 because it doesn't contain any IP SANs"),
  ],
  'etcd-alarm': [
    'etcdserver: alarm NOSPACE raised by peer 1a2b',
    etcd('alarm raised', { alarm: 'NOSPACE', from: '1a2b' }),
  ],
  'etcd-corrupt': ['etcdserver: alarm CORRUPT raised by peer 1a2b', 'alarm raised: CORRUPT'],
  'etcd-full': ['etcdserver: mvcc: database space exceeded'],
  'etcd-cluster-mismatch': [
    'rafthttp: request cluster ID mismatch (got a1 want b2)',
    'request sent was ignored by remote peer due to cluster ID mismatch',
  ],
  'etcd-unavailable': [
    dial('127.0.0.1:2379', REFUSED),
    dial('192.0.2.2:2380', 'i/o timeout'),
    dial('192.0.2.2:21379', 'connect: no route to host'),
    'read tcp 192.0.2.1:40000->192.0.2.2:2379: read: connection reset by peer',
    etcd('retrying of unary invoker failed', { error: 'context deadline exceeded' }),
    'watch chan error: etcdserver: no leader',
    'apiserver received an error that is not an metav1.Status: etcdserver: leader changed',
    'apiserver received an error that is not an metav1.Status: etcdserver: request timed out',
    'etcdserver/api/etcdhttp: /health error; no leader (status code 503)',
    'Failed to check local etcd status for learner management: context deadline exceeded',
    etcd('1a2b stepped down to follower since quorum is not active'),
    etcd('failed to publish local member to cluster through raft'),
    etcd('prober detected unhealthy status', { error: 'EOF' }),
    etcd('failed to reach the peer URL', { error: 'EOF' }),
    etcd('failed to get version', { error: 'Get "http://192.0.2.2:7001/version": EOF' }),
    'failed to get etcd MemberList: rpc error: code = Unavailable',
  ],
  'etcd-clock-drift': [
    etcd('prober found high clock drift', { 'remote-peer-id': '1a2b' }),
    'rafthttp: the clock difference against peer 1a2b is too high [42s > 1s]',
  ],
  'dns-not-ready': [
    '[INFO] plugin/ready: Still waiting on: "kubernetes"',
    '[INFO] plugin/ready: Plugins not ready: "kubernetes"',
  ].map((line) => text(0, 'coredns', line)),
  'dns-query-failed': [
    text(
      0,
      'coredns',
      '[INFO] 192.0.2.7:4021 - 17 "A IN example.com. udp 40 false 512" SERVFAIL qr,rd,ra 40 0.002s',
    ),
  ],
  'etcd-slow': [
    etcd('apply request took too long', { took: '1.6s' }),
    'etcdserver: read-only range request "key:a" with result "size:5" took too long (1.6s) to execute',
    etcd('slow fdatasync', { took: '1.2s' }),
    'wal: sync duration of 1.2s, expected less than 1s',
    etcd('leader failed to send out heartbeat on time; took too long'),
    etcd('timed out waiting for read index response (local node might have slow network)'),
    `${info(0, 'Trace[1]: "Update" (07-Mar-2025 09:00:00.000) (total time: 2000ms):')}\n${text(0, 'kubelet', 'Trace[1]: ["Create etcd3" 1900ms (09:00:01.900)]')}`,
  ],
  'requests-timed-out': [
    'apiserver was unable to write a JSON response: http: Handler timeout',
    '"Post-timeout activity" timeElapsed="2ms" method="GET" path="/api/v1/pods"',
    '"Timeout or abort while handling" method="GET" URI="/api/v1/pods"',
    'Timeout: request did not complete within requested timeout',
    'the server was unable to return a response in the time allotted, but may still be processing the request',
  ],
  'credentials-refused': [
    'failed to list *v1.Node: Unauthorized',
    'Unauthorized',
    'nodes is forbidden: User "system:anonymous" cannot list resource "nodes"',
    'Failed to watch *v1.Pod: the server has asked for the client to provide credentials',
  ],
  'token-refused': [failure('Unable to authenticate the request', '[invalid bearer token]')],
  'access-forbidden': [
    'nodes is forbidden: User "a" cannot list resource "nodes"',
    'Failed to watch *v1.Pod: unknown (get pods)',
  ],
  'control-plane-manifest-invalid': ['kube-apiserver.yaml', 'etcd.yml'].map(
    (file) =>
      `Could not process manifest file: /etc/k/${file}: couldn't parse as pod(yaml: line 4)`,
  ),
  'api-server-unreachable': [
    'Kubernetes API connection failure: Get "https://192.0.2.1:443/version": i/o timeout',
    ...[
      `dial tcp 192.0.2.1:6443: ${REFUSED}`,
      'dial tcp 192.0.2.1:6443: connect: no route to host',
      'dial tcp 192.0.2.1:6443: connect: network is unreachable',
      'dial tcp 192.0.2.1:6443: i/o timeout',
      'read: connection reset by peer',
      'http2: client connection lost',
      'dial tcp: lookup api.example.com: no such host',
      'dial tcp: lookup api.example.com on 192.0.2.53:53: server misbehaving',
      'net/http: TLS handshake timeout',
      'net/http: request canceled (Client.Timeout exceeded while awaiting headers)',
      'context deadline exceeded',
      'EOF',
      'connectex: No connection could be made because the target machine actively refused it.',
    ].map((err) => get(err)),
    ...['apis/apps/v1', 'api?timeout=5s', 'version?a', 'healthz?a', 'readyz?a'].map((path) =>
      get('EOF', path, 'api.example.com'),
    ),
    text(0, 'k3s', 'level=error msg="Failed to connect to proxy" error="bad handshake"'),
    'an error on the server ("apiserver not ready") has prevented the request from succeeding',
    'could not bootstrap the admin user in file admin.conf: unable to create ClusterRoleBinding: client rate limiter Wait returned an error: context deadline exceeded',
  ],
  'ipv6-rules-unavailable': [
    failure(
      'Failed to ensure chain exists',
      "exit status 3: can't initialize ip6tables table `nat'",
    ),
  ],
  'node-not-registered': [
    failure('Unable to register node with API server', 'the server rejected our request'),
    'No valid client certificate is found but the server is not responsive.',
    failure('Error getting node', NO_NODE),
    failure('Error updating node status, will retry', 'error getting node: nodes "n1" not found'),
    failure('Eviction manager: failed to get summary stats', `failed to get node info: ${NO_NODE}`),
    failure('Failed to get node when trying to set owner ref', 'nodes "n1" not found'),
    NO_NODE,
  ],
  'lease-not-renewed': [
    'error retrieving resource lock kube-system/a: the server rejected our request',
    'Failed to update lock: the server rejected our request',
    'failed to renew lease kube-system/a: timed out waiting for the condition',
    failure('Failed to ensure lease exists, will retry', 'the server rejected our request'),
    failure('Will retry updating lease', 'failed 5 attempts to update lease'),
    failure('Unable to update node status', 'update node status exceeds retry count'),
  ],
});

it.each([
  dial('192.0.2.7:5432', REFUSED),
  dial('192.0.2.7:6379', REFUSED),
  dial('192.0.2.7:26379', REFUSED),
  'read tcp 192.0.2.1:52379->192.0.2.7:5432: i/o timeout',
])('blames neither etcd nor the API server for %s', (sample) => {
  expect(typesOf(sample)).toEqual(['other']);
});

it("says that kubeadm does not renew the kubelet's certificate", () => {
  expect(problemsOf(BOOTSTRAP)[0].advice).toMatch(/^kubeadm does not renew/);
});

it("does not take Prometheus's API for that of Kubernetes", () => {
  const sample = 'Get "http://prometheus:9090/api/v1/series": connect: connection refused';
  expect(typesOf(sample)).toEqual(['other']);
});

it("does not take the API server's own end of a broken connection for an outage", () => {
  const reset = 'read tcp 192.0.2.1:6443->192.0.2.9:48404: read: connection reset by peer';
  expect(typesOf(`http2: server: error reading preface: ${reset}`)).toEqual(['other']);
});
