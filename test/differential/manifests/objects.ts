// Services, Ingresses, ConfigMaps and Secrets whose fields are mostly usual, and sometimes at an edge.
import fc from 'fast-check';
import type { Loose } from '../scenarios.js';

type Any = fc.Arbitrary<unknown>;

const weighted = (...choices: [number, Any][]): Any =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
const word = (usual: unknown[], edgy: unknown[]): Any =>
  weighted([9, fc.constantFrom(...usual)], [1, fc.constantFrom(...edgy)]);
const maybe = (percent: number, value: Any): Any =>
  weighted([100 - percent, fc.constant(undefined)], [percent, value]);
const listOf = (item: Any, maxLength = 2): Any =>
  weighted([1, fc.constant([])], [12, fc.array(item, { minLength: 1, maxLength })]);
const mapOf = (key: Any, value: Any): Any =>
  fc.array(fc.tuple(key.map(String), value), { maxLength: 3 }).map(Object.fromEntries);
const base64 = (text: string) => Buffer.from(text).toString('base64');

const NAME = word(
  ['web', 'a-1'],
  ['', '1st', 'a.b', 'Web', 'a_b', 'a-', 'a'.repeat(63), 'a'.repeat(64)],
);
const PORT = word([80, 443, 53, 8080, 9090], [0, -1, 65535, 65536, 10250, '80', null]);
const PORT_NAME = word(['http', 'dns', 'a-1', 'grpc'], ['', '80', 'a--b', 'HTTP', 'a'.repeat(16)]);
const QUALIFIED = word(['http', 'example.com/a'], ['', 'a b', 'a/b/c']);
const IP = word(
  ['192.0.2.1', '2001:db8::1'],
  [
    '',
    'host',
    '0.0.0.0',
    '::',
    '::1',
    '127.0.0.2',
    '169.254.1.1',
    '224.0.0.9',
    '224.0.1.9',
    'fe80::1',
    'febf::1',
    'fec0::1',
    'ff02::1',
    'ff12::1',
    'ff05::1',
    '::ffff:127.0.0.1',
    '010.0.0.1',
    '192.0.2.1/32',
  ],
);
const RANGE = word(
  ['10.0.0.0/8', '2001:db8::/32', ' 10.0.0.0/8 '],
  [
    '',
    '10.0.0.1',
    '10.0.0.1/8',
    '10.0.0.0/33',
    '::/129',
    '010.0.0.0/8',
    '10.0.0.0/08',
    '::ffff:10.0.0.0/120',
  ],
);
const CLUSTER_IP = word(
  ['None', '10.96.0.50'],
  ['', 'none', 'fd00::5', '10.96.0.51', '10.96.0.300'],
);
const NODE_PORT = word([30000, 30080, 32767], [0, -1, 80, 29999, 32768, 70000]);
const POLICY = word(['Cluster', 'Local'], ['', 'local']);
const HOST = word(
  ['example.com', '*.example.com', 'a'],
  [
    '',
    '*',
    '*.',
    'a.*.com',
    '*a.com',
    'Example.com',
    '10.0.0.1',
    '010.0.0.1',
    '::1',
    'a.com:80',
    'a.com.',
    `*.${'a'.repeat(251)}`,
    `*.${'a'.repeat(252)}`,
  ],
);
const KEY = word(
  ['a', 'B_1', 'app.conf', '.env'],
  ['', '.', '..', '..a', 'a/b', 'a b', 'é', 'a'.repeat(254)],
);
const TEXT = word(
  ['', 'text', '{}', '{"auths":{}}'],
  ['[]', 'null', '{', '\ufeff{}', 5, true, null, {}],
);
const BYTES = word(['', 'text', '{}', '{"a":1}'].map(base64), [
  'text!',
  'YQ',
  'YQ=',
  'YR==',
  'YQ==\n',
  'Y Q==',
  'YQ==YQ==',
  '-_-_',
  base64('[]'),
  base64('null'),
  1234,
  null,
  [1, 2],
  [256],
  ['a'],
]);

const metadata = (annotations: Record<string, Any> = {}): Any =>
  fc.record({
    name: weighted([4, fc.constant('web')], [1, NAME]),
    annotations: fc.record(annotations),
  });

const SERVICE = fc.record({
  apiVersion: fc.constant('v1'),
  kind: fc.constant('Service'),
  metadata: metadata({
    'service.beta.kubernetes.io/load-balancer-source-ranges': maybe(4, listOf(RANGE).map(String)),
    'service.kubernetes.io/topology-mode': maybe(15, word(['Auto'], ['auto', ''])),
    'service.kubernetes.io/topology-aware-hints': maybe(15, word(['Auto'], ['auto'])),
  }),
  spec: fc.record({
    type: maybe(
      85,
      word(
        ['ClusterIP', 'NodePort', 'LoadBalancer', 'LoadBalancer', 'ExternalName'],
        ['', 'nodePort'],
      ),
    ),
    ports: maybe(
      95,
      listOf(
        fc.record({
          name: maybe(85, PORT_NAME),
          port: maybe(98, PORT),
          protocol: maybe(40, word(['TCP', 'UDP', 'SCTP'], ['', 'HTTP'])),
          targetPort: maybe(30, fc.oneof(PORT, PORT_NAME)),
          nodePort: maybe(25, NODE_PORT),
          appProtocol: maybe(10, QUALIFIED),
        }),
        3,
      ),
    ),
    selector: maybe(60, mapOf(QUALIFIED, word(['a', ''], ['a b', 1]))),
    clusterIP: maybe(20, CLUSTER_IP),
    clusterIPs: maybe(5, listOf(CLUSTER_IP, 3)),
    ipFamilies: maybe(10, listOf(word(['IPv4', 'IPv4', 'IPv6'], ['', 'ipv4']), 3)),
    ipFamilyPolicy: maybe(
      10,
      word(['SingleStack', 'PreferDualStack'], ['', 'RequireDualStack', 'Dual']),
    ),
    externalIPs: maybe(25, listOf(IP)),
    externalName: maybe(
      60,
      word(['db.example.com', 'example.com.'], ['', '.', 'DB', 'a..', 'http://a']),
    ),
    externalTrafficPolicy: maybe(20, POLICY),
    internalTrafficPolicy: maybe(15, POLICY),
    healthCheckNodePort: maybe(6, NODE_PORT),
    loadBalancerIP: maybe(5, IP),
    loadBalancerClass: maybe(6, QUALIFIED),
    loadBalancerSourceRanges: maybe(12, listOf(RANGE)),
    allocateLoadBalancerNodePorts: maybe(6, fc.boolean()),
    sessionAffinity: maybe(25, word(['None', 'ClientIP'], ['', 'Cookie'])),
    sessionAffinityConfig: maybe(
      25,
      fc.record({
        clientIP: maybe(90, fc.record({ timeoutSeconds: maybe(90, word([1, 86400], [0, 86401])) })),
      }),
    ),
    trafficDistribution: maybe(
      10,
      word(['PreferClose', 'PreferSameZone', 'PreferSameNode'], ['', 'Close']),
    ),
  }),
});

const service = fc.record({
  name: maybe(97, NAME),
  port: maybe(
    97,
    weighted(
      [6, fc.record({ number: PORT })],
      [6, fc.record({ name: PORT_NAME })],
      [1, fc.record({ name: maybe(50, PORT_NAME), number: maybe(50, PORT) })],
    ),
  ),
});
const segment = maybe(95, word(['Bucket', 'a b'], ['', '.', '..', 'a/b', 'a%b']));
const resource = fc.record({
  apiGroup: maybe(50, word(['example.com'], ['', 'A'])),
  kind: segment,
  name: segment,
});
const backend = weighted(
  [12, fc.record({ service })],
  [4, fc.record({ resource })],
  [1, fc.record({ service: maybe(50, service), resource: maybe(50, resource) })],
);
const path = fc.record({
  path: maybe(
    95,
    word(
      ['/', '/a', '/a/', '/a(.*)', '/..a'],
      ['', 'a', '//', '/./', '/a/../b', '/a/..', '/.', '/%2f', '/%2F'],
    ),
  ),
  pathType: maybe(97, word(['Exact', 'Prefix', 'ImplementationSpecific'], ['', 'prefix'])),
  backend: maybe(98, backend),
});

const INGRESS = fc.record({
  apiVersion: fc.constant('networking.k8s.io/v1'),
  kind: fc.constant('Ingress'),
  metadata: metadata({ 'kubernetes.io/ingress.class': maybe(15, word(['web'], ['', 'other'])) }),
  spec: fc.record({
    ingressClassName: maybe(30, NAME),
    defaultBackend: maybe(25, backend),
    rules: maybe(
      85,
      listOf(
        fc.record({
          host: maybe(70, HOST),
          http: maybe(70, fc.record({ paths: maybe(97, listOf(path)) })),
        }),
      ),
    ),
    tls: maybe(
      30,
      listOf(fc.record({ hosts: maybe(80, listOf(HOST)), secretName: maybe(80, NAME) })),
    ),
  }),
});

/** Two of these are exactly the most that fits, and one more byte is too much. */
const half = 'é'.repeat(2 ** 18);
const LARGE = fc.constantFrom({ a: half, b: half }, { a: half, b: `${half}x` });

const CONFIG_MAP = fc.record({
  apiVersion: fc.constant('v1'),
  kind: fc.constant('ConfigMap'),
  metadata: metadata(),
  data: maybe(80, weighted([99, mapOf(KEY, TEXT)], [1, LARGE])),
  binaryData: maybe(30, mapOf(KEY, BYTES)),
  immutable: maybe(10, word([true, false], ['true'])),
});

const TYPES = [
  'basic-auth',
  'dockercfg',
  'dockerconfigjson',
  'service-account-token',
  'ssh-auth',
  'tls',
];
const SECRET_KEY = weighted(
  [1, KEY],
  [
    4,
    fc.constantFrom(
      'username',
      'password',
      '.dockercfg',
      '.dockerconfigjson',
      'ssh-privatekey',
      'tls.crt',
      'tls.key',
    ),
  ],
);
const SECRET = fc.record({
  apiVersion: fc.constant('v1'),
  kind: fc.constant('Secret'),
  metadata: metadata({ 'kubernetes.io/service-account.name': maybe(40, word(['default'], [''])) }),
  type: maybe(
    75,
    word(['Opaque', ...TYPES.map((type) => `kubernetes.io/${type}`)], ['', 'tls', 'a b']),
  ),
  data: maybe(80, mapOf(SECRET_KEY, BYTES)),
  stringData: maybe(60, weighted([99, mapOf(SECRET_KEY, TEXT)], [1, LARGE])),
});

export function generateObjects(count: number, seed: number): Loose[] {
  const all = fc.noBias(weighted([4, SERVICE], [3, INGRESS], [1, CONFIG_MAP], [2, SECRET]));
  return JSON.parse(JSON.stringify(fc.sample(all, { seed, numRuns: count })));
}
