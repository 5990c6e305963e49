import type { KnownProblem, ProblemType } from '../problem.js';

const ETCD_ADDRESS = /([\w.-]+:23(?:79|80))\b/;
const ETCD = ['etcd-unavailable', 'etcd-slow'];
const NO_ACCESS = [
  'certificate-expired',
  'certificate-untrusted',
  'credentials-refused',
  'api-server-unreachable',
];

/** What is wrong with the control plane, or with reaching it. */
export function controlPlaneProblems(): KnownProblem<ProblemType>[] {
  return [
    {
      type: 'webhook-failed-open',
      summary: 'An admission webhook does not answer, and requests skip it',
      advice: "Check the webhook's Pods and Service. Its rules are not applied meanwhile.",
      impact: 'degraded',
      pattern: /failing open/,
      subject: /webhook "([^"]+)"/,
    },
    {
      type: 'webhook-failed-closed',
      summary: 'An admission webhook does not answer, and requests are refused (it fails closed)',
      advice: "Check the webhook's Pods and Service, or delete its configuration if it is gone.",
      impact: 'pod',
      pattern: /failing closed|Internal error occurred: failed calling (?:admission )?webhook/,
      subject: /webhook "([^"]+)"/,
    },
    {
      type: 'webhook-failed',
      summary: 'A call to a webhook failed',
      advice: "Check the webhook's Pods and Service.",
      impact: 'degraded',
      pattern: /failed calling (?:admission )?webhook|conversion webhook for/,
      subject: /webhook "([^"]+)"/,
      symptomOf: ['webhook-failed-closed', 'webhook-failed-open'],
    },
    {
      type: 'aggregated-api-unavailable',
      summary: 'An aggregated API is unavailable',
      advice: 'Find it with kubectl get apiservices, and check the Pods behind its Service.',
      impact: 'degraded',
      pattern:
        /failing or missing response from|[Oo]pen[Aa][Pp][Ii] spec|stale GroupVersion discovery|complete list of server APIs: \S+\/v|failed to discover some groups|couldn't get resource list for|metrics API: the server|could not get list of group versions/,
      subject: /\b(v\d\w*\.[\w.-]+\w)|(?:APIs:|list for) ([\w./-]+)/,
      normalAtStart: true,
    },
    {
      type: 'certificate-expired',
      summary: 'A certificate has expired, or is not valid yet',
      advice: "Check the node's clock. Then renew the certificate, as with kubeadm certs renew.",
      impact: 'node',
      pattern: /certificate has expired|certificate.{0,200} is expired|tls: expired certificate/,
    },
    {
      type: 'certificate-untrusted',
      summary: 'A certificate fails verification',
      advice: 'Check that both sides use the same CA, and that the certificate names the address.',
      impact: 'node',
      pattern: /x509: (?:certificate|cannot validate)/,
    },
    {
      type: 'etcd-full',
      summary: 'etcd is over its space quota and refuses writes',
      advice: 'Compact and defragment etcd, then clear its alarm with etcdctl alarm disarm.',
      impact: 'node',
      pattern: /database space exceeded|NOSPACE/,
    },
    {
      type: 'etcd-unavailable',
      summary: 'etcd cannot be reached',
      advice: 'Check that etcd runs at that address, and read its own log.',
      impact: 'node',
      pattern: /:23(?:79|80)\b.{0,300}(?:refused|timeout|no route|deadline|reset|canceled)/,
      subject: ETCD_ADDRESS,
      normalAtStart: true,
    },
    {
      type: 'etcd-unavailable',
      summary: 'etcd has no leader, or its requests time out',
      advice:
        'Check that most etcd members run and reach each other, and how fast their disks are.',
      impact: 'node',
      pattern:
        /etcdserver: (?:no leader|leader changed|request timed out)|; no leader|etcd.{0,200}(?:connection error|context deadline exceeded)$|failed to publish local member|prober detected unhealthy|failed to get etcd /,
      subject: ETCD_ADDRESS,
    },
    {
      type: 'etcd-slow',
      summary: 'etcd is slow',
      advice: "Check the latency of etcd's disk, and the load on its host.",
      impact: 'degraded',
      pattern:
        /took too long|slow fdatasync|sync duration of|(?:send out heartbeat|heartbeat) on time|likely overloaded|read index response|^Slow request in etcd|retrying of unary invoker failed/,
      subject: ETCD_ADDRESS,
      symptomOf: ['etcd-unavailable'],
      minRecords: 5,
    },
    {
      type: 'requests-timed-out',
      summary: 'The API server did not finish requests in time',
      advice: 'Check etcd, admission webhooks, and the load on the API server.',
      impact: 'degraded',
      pattern:
        /Handler timeout|[Pp]ost-timeout activity|[Tt]imeout or abort while handling|request did not complete within/,
      symptomOf: ETCD,
      minRecords: 3,
    },
    {
      type: 'credentials-refused',
      summary: 'The API server does not accept the credentials',
      advice: "Check the client's certificate or token. A node may have to join the cluster again.",
      impact: 'node',
      pattern:
        /(?:^|: )Unauthorized$|User "system:anonymous"|asked for the client to provide credentials/,
      symptomOf: ['certificate-expired'],
      normalAtStart: true,
    },
    {
      type: 'access-forbidden',
      summary: 'An account lacks a permission',
      advice: 'This is normal while the API server starts. If it lasts, check the RBAC rules.',
      impact: 'pod',
      pattern: /forbidden: User "|: unknown \(get \w/,
      normalAtStart: true,
    },
    {
      type: 'api-server-unreachable',
      summary: 'The API server cannot be reached',
      advice: 'Check that it runs, and the route, firewall and load balancer in front of it.',
      impact: 'node',
      pattern:
        /(?:\/api\/v1\/|\/apis\/|\/(?:api|version|healthz|readyz)\?|:1?[68]443\b).{0,500}(?:connection (?:refused|reset|lost)|i\/o timeout|no route to host|unreachable|no such host|misbehaving|handshake timeout|Client\.Timeout|deadline exceeded|\bEOF$|actively refused)|client connection lost/,
      symptomOf: ['etcd-unavailable'],
      normalAtStart: true,
    },
    {
      type: 'node-not-registered',
      summary: 'The node is not registered with the API server',
      advice: 'This is a symptom. Look for an error about the connection or the credentials.',
      impact: 'node',
      pattern: /\bnodes? ["'][^"']+["'] not found|^Unable to register node/,
      symptomOf: [...NO_ACCESS, 'access-forbidden'],
      normalAtStart: true,
    },
    {
      type: 'lease-not-renewed',
      summary: 'A lease or the status of a node cannot be updated',
      advice: 'Check the API server and etcd. If this lasts, the component is taken to be down.',
      impact: 'degraded',
      pattern:
        /error retrieving resource lock|[Ff]ailed to (?:update|renew) (?:lock|lease)|lease exists, will retry|update node status exceeds/,
      symptomOf: [...NO_ACCESS, ...ETCD],
      normalAtStart: true,
    },
  ];
}
