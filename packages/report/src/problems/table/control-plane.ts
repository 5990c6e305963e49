import { table } from './row.js';

const ETCD = ['etcd-crash-loop', 'etcd-full', 'etcd-unavailable', 'etcd-slow'] as const;
const CERTIFICATE = ['certificate-expired', 'certificate-untrusted'] as const;
const FULL_ADVICE = 'Compact and defragment etcd, then clear its alarm with etcdctl alarm disarm.';
const ETCD_ADDRESS = /([\w.-]+:23(?:79|80))\b/;

/** What is wrong with the control plane, or with reaching it. */
export const CONTROL_PLANE = /* @__PURE__ */ table({
  'certificate-expired': {
    summary: 'A certificate has expired, or is not valid yet',
    advice: "Check the node's clock. Then renew the certificate.",
    adviceFor: [
      [/ is before /, 'The certificate is newer than the time. Check the clocks of both sides.'],
      [
        /bootstrap client/,
        "kubeadm does not renew the kubelet's certificate. Make a new kubeconfig.",
      ],
    ],
    impact: 'node',
    pattern: /certificate has expired|certificate.{0,200} is expired|tls: expired certificate/,
    closedBy: ['connected'],
  },
  'kubelet-certificate-untrusted': {
    summary: "A kubelet's certificate fails verification, so logs, exec or metrics fail",
    advice: "Give the kubelet a serving certificate from the cluster's CA that names its address.",
    impact: 'degraded',
    pattern: /:10250\/[^"]{0,400}"?: (?:tls: [\w ]+: )?x509: /,
    // Only a request for logs or exec meets it, so silence shows nothing.
    isLasting: true,
  },
  'certificate-untrusted': {
    summary: 'A certificate fails verification',
    advice: 'Check that both sides use the same CA, and that the certificate names the address.',
    impact: 'node',
    pattern: /x509: (?:certificate|cannot validate)/,
    closedBy: ['connected'],
  },
  'etcd-alarm': {
    summary: 'etcd is over its space quota and refuses writes',
    advice: FULL_ADVICE,
    impact: 'node',
    pattern: /alarm NOSPACE raised|^alarm raised: NOSPACE/,
    closedBy: ['disarmed'],
    isLasting: true,
  },
  'etcd-corrupt': {
    summary: "etcd has found that its members' data differ, and refuses requests",
    advice: 'Replace the member that differs, or restore from a snapshot.',
    impact: 'node',
    pattern: /alarm CORRUPT raised|^alarm raised: CORRUPT/,
    closedBy: ['disarmed'],
    isLasting: true,
  },
  'etcd-full': {
    summary: 'etcd is over its space quota and refuses writes',
    advice: FULL_ADVICE,
    impact: 'node',
    pattern: /database space exceeded/,
    symptomOf: ['etcd-alarm'],
    closedBy: ['disarmed'],
  },
  'etcd-cluster-mismatch': {
    summary: "etcd's members belong to different clusters, and ignore each other",
    advice: 'Remove the member that was set up apart, empty its data folder, and add it again.',
    impact: 'node',
    infoPattern: /^(?:rafthttp: )?request (?:sent was ignored.{0,30})?cluster ID mismatch/,
  },
  'etcd-unavailable': {
    summary: 'etcd cannot be reached, or has no leader',
    adviceFor: [
      [
        /leader|timed out/,
        'Check that most etcd members run and reach each other, and their disks.',
      ],
      [/refused/, 'Check that etcd runs at that address, and read its own log.'],
    ],
    impact: 'node',
    pattern:
      /(?::(?:\d?23(?:79|80)|\d[0-5]379)\b(?!->)|^retrying of unary invoker failed).{0,300}(?:refused|timeout|no route|deadline|reset)|etcdserver: (?:no leader|leader changed|request timed out)|; no leader|quorum is not active|etcd.{0,200}context deadline exceeded$|failed to publish local member|prober detected unhealthy|^failed to (?:reach the peer URL|get version: Get "[^"]+\/version")|failed to get etcd /,
    subject: ETCD_ADDRESS,
    symptomOf: ['etcd-crash-loop', 'etcd-cluster-mismatch', ...CERTIFICATE],
    closedBy: ['serving'],
    normalAtStart: true,
  },
  'etcd-slow': {
    summary: 'etcd is slow',
    advice: "Check the latency of etcd's disk, and the load on its host.",
    impact: 'degraded',
    pattern:
      /^(?:apply request|etcdserver: .{0,900}) took too long|^slow fdatasync|^wal: sync duration|heartbeat on time|^timed out waiting for read index|^Slow request in etcd/,
    symptomOf: ['etcd-unavailable'],
    minRecords: 10,
  },
  'etcd-clock-drift': {
    summary: "The clocks of etcd's members differ",
    advice: 'Check that each host keeps its time with NTP.',
    impact: 'degraded',
    pattern: /^prober found high clock drift|^rafthttp: the clock difference against peer/,
    subject: /peer(?: |-id=")(\w+)/,
    minRecords: 3,
  },
  'requests-timed-out': {
    summary: 'The API server did not finish requests in time',
    advice: 'Check etcd, admission webhooks, and the load on the API server.',
    impact: 'degraded',
    pattern:
      /http: Handler timeout|[Pp]ost-timeout activity|[Tt]imeout or abort while handling|request did not complete within|response in the time allotted/,
    symptomOf: ETCD,
    minRecords: 10,
  },
  'credentials-refused': {
    summary: 'The API server does not accept the credentials',
    advice: "Check the client's certificate or token. A node may have to join the cluster again.",
    impact: 'node',
    pattern:
      /(?:^|: )Unauthorized$|User "system:anonymous"|asked for the client to provide credentials/,
    symptomOf: ['certificate-expired'],
    closedBy: ['connected'],
    normalAtStart: true,
  },
  'token-refused': {
    summary: 'The API server refuses the token of a client',
    impact: 'degraded',
    pattern: /^Unable to authenticate the request: \[?invalid bearer token/,
    minRecords: 20,
  },
  'access-forbidden': {
    summary: 'An account lacks a permission',
    advice: 'This is normal while the API server starts. If it lasts, check the RBAC rules.',
    impact: 'pod',
    pattern: /forbidden: User "|: unknown \(get \w/,
    symptomOf: ['api-server-unreachable'],
    closedBy: ['connected'],
    normalAtStart: true,
  },
  'control-plane-manifest-invalid': {
    summary: 'The kubelet cannot read the manifest of the API server or etcd, so that does not run',
    advice: 'Correct the file that the cause names. kubeparse validate shows the place.',
    impact: 'node',
    pattern: /\/(?:kube-apiserver|etcd)\.ya?ml: couldn't parse/,
  },
  'api-server-unreachable': {
    summary: 'The API server cannot be reached',
    adviceFor: [
      [/refused/, 'Nothing listens at that address. Check that the API server runs there.'],
      [/no such host|misbehaving/, 'Its name does not resolve. Check DNS and /etc/hosts.'],
      [/i\/o timeout|no route|unreachable/, 'Check the route, firewall and load balancer to it.'],
    ],
    impact: 'node',
    pattern:
      /(?:\/api\/v1\/(?!query|series|label|write|push)|\/apis\/|:443\/version"|\/(?:api|version|healthz|readyz)\?|:1?6443\b(?!->)).{0,500}(?:connect: |connection (?:reset|refused)|i\/o timeout|no such host|misbehaving|handshake timeout|Client\.Timeout|deadline exceeded|\bEOF$|actively refused)|client connection lost(?<!:10250\/.{0,300})|^Failed to connect to proxy|apiserver not ready|bootstrap the admin user.{0,200}deadline/,
    symptomOf: [
      'control-plane-manifest-invalid',
      'api-server-crash-loop',
      'etcd-crash-loop',
      'etcd-unavailable',
    ],
    closedBy: ['connected', 'step-passed'],
    normalAtStart: true,
  },
  'dns-not-ready': {
    summary: 'CoreDNS is not ready, because it has not loaded the Services',
    advice:
      'Check that Pods reach the API server at its Service address, as kube-proxy sets it up.',
    impact: 'pod',
    infoPattern: /^plugin\/ready: (?:Still waiting on|Plugins not ready)/,
    symptomOf: ['api-server-unreachable'],
    normalAtStart: true,
    // It never logs that it is ready, so the end of a healthy log has a few of these.
    minRecords: 30,
  },
  'dns-query-failed': {
    summary: 'CoreDNS answers queries with SERVFAIL',
    advice: 'If this is so for most names, check the servers that CoreDNS forwards to.',
    impact: 'degraded',
    infoPattern: /^\S+ - \d+ "[^"]+" SERVFAIL /,
    // The fault may be that of the domain that was asked for.
    isDoubtful: true,
  },
  'ipv6-rules-unavailable': {
    summary: 'kube-proxy cannot set up its rules for IPv6',
    advice: 'If you have IPv6 Services, load the kernel module ip6table_nat. Otherwise ignore it.',
    impact: 'degraded',
    pattern: /^Failed to e.{0,300}can't initialize ip6tables table/,
    // kube-proxy tries both families, whichever the cluster uses.
    isDoubtful: true,
  },
  'node-not-registered': {
    summary: 'The node is not registered with the API server',
    advice: 'This is a symptom. Look for an error about the connection or the credentials.',
    impact: 'node',
    pattern:
      /^Unable to register node|^No valid client certificate is found|^(?:[Ee]rror (?:getting|updating) |[Ee]viction manager|[Ff]ailed to get node|node ").{0,200}(?<=nodes? "[^"]+") not found/,
    events: ['node-not-found'],
    symptomOf: [
      ...CERTIFICATE,
      'credentials-refused',
      'api-server-unreachable',
      'api-server-crash-loop',
      'access-forbidden',
    ],
    closedBy: ['connected'],
    normalAtStart: true,
  },
  'lease-not-renewed': {
    summary: 'A lease or the status of a node cannot be updated',
    advice: 'Check the API server and etcd. If this lasts, the component is taken to be down.',
    impact: 'degraded',
    pattern:
      /[Ee]rror retrieving \w+ lock|[Ff]ailed to (?:update|renew) (?:lock|lease)|lease exists, will retry|retry updating lease|update node status exceeds/,
    symptomOf: [...CERTIFICATE, 'credentials-refused', 'api-server-unreachable', ...ETCD],
    closedBy: ['connected'],
    normalAtStart: true,
    minRecords: 2,
  },
});
