// Values for the generator, for each kind of field.
import { type Words, words } from './words.js';
import { WORKLOAD_FIELDS, WORKLOAD_NEEDED } from './workload-vocabulary.js';

const a = (length: number) => 'a'.repeat(length);

/** Few names, so that references meet and duplicates happen. */
const NAMES: Words = [
  words('app data cache gpu web db'),
  [
    ...words('App a_b a.b -a a- a-- A- .- 0 a..b a/b é x:y a.b:c:d :a'),
    a(63),
    a(64),
    a(253),
    a(254),
    `${a(62)}-`,
    'a b',
  ],
];
const KEYS: Words = [
  words('app tier example.com/zone kubernetes.io/hostname'),
  [
    ...words(
      'A_b.c /a a/ a/b/c Example.com/a -a a_ a.b/_c metadata.name kubernetes.io/x x.K8s.io/y k8s.io',
    ),
    a(63),
    a(64),
    `${a(253)}/a`,
    `${a(254)}/a`,
  ],
];
const LABEL_VALUES: Words = [
  words('web v1 5'),
  [...words('A_b.c -a a/b a_ -5 node.example'), a(63), a(64), 'a b'],
];
const PATHS: Words = [
  words('a b conf/c d.txt'),
  words('/a .. ../a a/.. a/../b ..a a/..b . a//b a\\..\\b c:\\a'),
];
const ABSOLUTE: Words = [
  words('/data /etc/app /dev/xvda /mnt'),
  words('a /a/../b /.. / /a:b /..a /data/'),
];
const ADDRESSES: Words = [
  words('10.0.0.1 192.168.1.1 fd00::1'),
  words(
    ':: ::1 010.1.1.1 1.2.3 1.2.3.256 1.2.3.4.5 0000000001.2.3.4 ::ffff:1.2.3.4 ::ffff:01.2.3.4 1:2:3:4:5:6:7:8 1:2:3:4:5:6:7:: 1:2:3:4:5:6:7:8:: 1::2::3 00001::1 10000::1 fe80::1%eth0 FD00::A 1:2:3:4:5:6:1.2.3.4 1:2:3:4:5:1.2.3.4 :1 1: ::: 10.0.0.0/8 [::1] localhost 1.2.3.4:: ::g',
  ),
];
const PORTS: Words = [
  [80, 443, 8080],
  [1, 65535, 65536],
];
const MODES: Words = [
  [0o644, 0o400],
  [511, 512, 644],
];
const IMAGES: Words = [
  words('nginx nginx:1.27 example.com/a/b:latest localhost:5000/app'),
  [
    ...words(
      'Nginx Nginx:latest Example/app a:b:latest a__b a___b a@sha256:12 [::1]:5/a a/ http://a/b a_b.c/d a-:latest',
    ),
    ' nginx',
    'nginx\n',
    '\u0085a',
    '\ufeffa',
    `a@sha256:${a(64)}`,
    `a:latest@sha256:${a(64)}`,
    `a:latest@md5:${a(32)}`,
    a(64),
    a(247),
    a(248),
    a(256),
    `a.b/${a(255)}`,
    `a.b/${a(256)}`,
  ],
];
const ISCSI: Words = [
  ['iqn.2001-04.com.example:disk', `eui.${a(16)}`, `naa.${a(32)}`],
  [
    'iqn.2001-04.a:b c',
    ...words(
      'iqn iqn.2001-04.a iqn.2001-04.a: iqn.2001-04.:a iqn.2001-04.a:b:c iqn.2001-04.a:: iqn,iqn.2001-04.a:b iqn.2001-04.a_b:c iqn.01-04.a:b eui.1 naa.1 x',
    ),
    `eui-${a(16)}`,
  ],
];
const OPERATORS = words('In NotIn Exists DoesNotExist');
const RESTARTS: Words = [['Always'], ['Never', 'OnFailure']];
const SIGNERS: Words = [
  ['example.com/signer'],
  [
    ...words(
      'kubernetes.io/a a.kubernetes.io/a example/a example.com a.b/c/d a.b/C a.b/ a.b/c.d A.b/c',
    ),
    `${a(64)}.b/c`,
  ],
];
const IDS: Words = [
  [0, 1000],
  [2 ** 31 - 1, 2 ** 31],
];

export const RESOURCES: Words = [
  words('cpu memory'),
  [
    ...words(
      'ephemeral-storage hugepages-2Mi hugepages-2Mi hugepages-1Gi hugepages-x hugepages-0 hugepages-1.5 hugepages- example.com/gpu example.com/gpu kubernetes.io/x a.kubernetes.io/x requests.a/b requests.cpu requests.hugepages-2Mi limits.storage storage pods services.nodeports CPU gpu a/b/c attachable-volumes-x',
    ),
    `${a(245)}/a`,
  ],
];

export const QUANTITIES: Words = [
  ['1', '2', '500m', '4Mi', '1Gi', 2],
  [
    0,
    0.1,
    1.5,
    ...words(
      '-1 -1m 1m 1n 0.9999 1000m 1k 1000 1Ki 1024 1e3 1E 1.5Gi 2Mi 3Mi +1 001 2097151.5 1.0001Ki 100u 1e-5 1Ti',
    ),
  ],
];

/** By `Struct.field`, or else by the field's name. */
export const FIELDS: Record<string, Words> = {
  ...WORKLOAD_FIELDS,
  name: NAMES,
  key: KEYS,
  topologyKey: KEYS,
  conditionType: KEYS,
  matchLabelKeys: KEYS,
  mismatchLabelKeys: KEYS,
  'PodSchedulingGate.name': KEYS,
  values: LABEL_VALUES,
  'Toleration.value': LABEL_VALUES,
  path: PATHS,
  subPath: PATHS,
  subPathExpr: PATHS,
  directory: PATHS,
  keyPath: PATHS,
  credentialBundlePath: PATHS,
  certificateChainPath: PATHS,
  localhostProfile: [PATHS[0], [...PATHS[1], ' a', a(4095), a(4096)]],
  mountPath: ABSOLUTE,
  devicePath: ABSOLUTE,
  'HostPathVolumeSource.path': ABSOLUTE,
  'NFSVolumeSource.path': ABSOLUTE,
  ip: ADDRESSES,
  nameservers: ADDRESSES,
  hostIP: ADDRESSES,
  containerPort: PORTS,
  hostPort: PORTS,
  'GRPCAction.port': PORTS,
  port: [
    [80, 'http'],
    [0, 65536, '80', 'a--b', 'HTTP', '1-2', '-a', a(15), a(16)],
  ],
  'ContainerPort.name': [words('http grpc'), ['80', 'a--b', 'a1', a(15), a(16), 'A']],
  mode: MODES,
  defaultMode: MODES,
  image: IMAGES,
  reference: IMAGES,
  iqn: ISCSI,
  initiatorName: ISCSI,
  targetPortal: [['10.0.0.1:3260'], [a(59), a(60), a(61)]],
  signerName: SIGNERS,
  keyType: [words('RSA3072 RSA4096 ECDSAP256 ECDSAP384 ECDSAP521 ED25519'), ['RSA2048']],
  maxExpirationSeconds: [[3600], [3599, 86400, 86401, 7862400, 7862401]],
  runAsUser: IDS,
  runAsGroup: IDS,
  fsGroup: IDS,
  supplementalGroups: IDS,
  activeDeadlineSeconds: [[60], IDS[1]],
  expirationSeconds: [[3600], [599, 600, 2 ** 32, 2 ** 32 + 1]],
  seconds: [
    [1, 5],
    [30, 31],
  ],
  weight: [
    [1, 50],
    [100, 101],
  ],
  lun: [
    [0, 1],
    [255, 256],
  ],
  partition: [[1], [255, 256]],
  successThreshold: [[1], [2]],
  'ContainerRestartRuleOnExitCodes.values': [[1, 42], [256]],
  'ContainerRestartRuleOnExitCodes.operator': [['In', 'NotIn'], ['Exists']],
  action: [['Restart'], ['Complete']],
  'LabelSelectorRequirement.operator': [OPERATORS, ['Gt', 'in']],
  'Container.restartPolicy': RESTARTS,
  'EphemeralContainer.restartPolicy': RESTARTS,
  'ContainerResizePolicy.restartPolicy': [['NotRequired', 'RestartContainer'], ['Always']],
  resourceName: [RESOURCES[0], ['storage']],
  recursiveReadOnly: [words('Disabled Enabled IfPossible'), ['enabled']],
  seLinuxChangePolicy: [['Recursive'], ['MountOption']],
  'PodOS.name': [
    ['linux', 'windows'],
    ['Linux', 'darwin'],
  ],
  medium: [['Memory'], ['HugePages', 'disk']],
  'EnvVar.name': [words('PATH LOG_LEVEL'), ['a=b', '1a', 'a b', 'é', '.', '..a', 'a\t', '~']],
  prefix: [['APP_'], ['a=', '1', 'é']],
  'ConfigMapKeySelector.key': [['a.conf'], ['.', '..', '..a', '.a', 'a/b', a(253), a(254)]],
  'SecretKeySelector.key': [['token'], ['.', 'a b']],
  'FileKeySelector.key': [['KEY'], ['a=b', 'é', a(128), a(129)]],
  'HTTPHeader.name': [['X-Probe'], ['a_b', 'a b', 'a:']],
  fieldPath: [
    [
      'metadata.name',
      'metadata.uid',
      'metadata.namespace',
      "metadata.labels['app']",
      "metadata.annotations['A.b/C']",
    ],
    words(
      "metadata.labels metadata.annotations spec.nodeName spec.host spec.serviceAccountName spec.restartPolicy spec.schedulerName status.phase status.hostIP status.hostIPs status.podIP status.podIPs spec.hostNetwork status.nominatedNodeName metadata.labels['A.b/c'] metadata.labels[''] metadata.labels['] metadata.labels[app] metadata.name['a'] metadata.annotations['-'] ['a']",
    ),
  ],
  'ObjectFieldSelector.apiVersion': [['v1'], ['v2', 'apps/v1', 'a/b/c']],
  resource: [
    words('limits.cpu requests.cpu limits.memory requests.ephemeral-storage'),
    words('cpu limits.hugepages-2Mi requests.hugepages- limits.storage limits.example.com/gpu'),
  ],
  divisor: [['1'], QUANTITIES[1]],
  'OwnerReference.apiVersion': [
    ['v1', 'apps/v1'],
    ['a/b/c', 'apps/', '/v1', '/'],
  ],
  'OwnerReference.kind': [['ReplicaSet'], ['Event']],
  kind: [['PersistentVolumeClaim'], ['VolumeSnapshot']],
  'ObjectMeta.namespace': [['shop'], ['Shop', 'a.b', a(64)]],
  generateName: [['web-'], [...NAMES[1], 'a.', `${a(57)}.a`, `${a(58)}.`, `${a(253)}-`]],
  finalizers: [words('example.com/a orphan foregroundDeletion kubernetes'), words('a a/b/c -')],
  searches: [
    words('example.com svc.local.'),
    [...words('. .. _a.b __a a_b a_ A.b a..b _ a._b.'), a(253), `${a(253)}.`, a(254)],
  ],
  hostnameOverride: [['a.b'], [a(64), a(65), 'A']],
  'Sysctl.name': [
    words('net.core.somaxconn kernel.shmmax vm.swappiness'),
    [
      ...words(
        'net/ipv4/conf/a.b net kernel/sem kernel.shm kernel.msg kernel.shm_next_id kernel.msgmni kernel.shm_rmid_forced kernel.shm* kernel.sem* net.* fs.mqueue.a fs.mqueue fs/mqueue.a Net.a a..b a_',
      ),
      a(254),
    ],
  ],
  add: [['NET_ADMIN'], ['CAP_SYS_ADMIN', 'SYS_ADMIN']],
  runAsUserName: [
    ['user', 'CORP\\user'],
    [
      'a\\b\\c',
      '\\a',
      'a\\',
      '. .',
      'a@b',
      'a\tb',
      'a\x7f',
      'a\x85',
      '.a\\b',
      'a:b\\c',
      'a b\\c',
      `${a(16)}\\a`,
      `${a(16)}_\\a`,
      `${a(64)}\\a`,
      `${a(16)}.b-\\a`,
      `${'a.'.repeat(128)}a\\a`,
      a(104),
      a(105),
      'é'.repeat(53),
    ],
  ],
  gmsaCredentialSpec: [['{}'], [a(65536), a(65537)]],
  driver: [['csi.example.com'], ['CSI.Example', 'a_b', 'a/b', a(63), a(64)]],
  diskURI: [['https://a/b.vhd'], ['/subscriptions/a', 'http://a']],
  registry: [['a:7861'], words('a a:1,b:2 a:1,b [::1]:1 ::1:1 : a: [a:1 a]:1 [a]b:1')],
  tenant: [['a'], [a(64), a(65)]],
  creationTimestamp: [['2024-01-02T03:04:05Z'], []],
  deletionTimestamp: [['2024-01-02T03:04:05Z'], []],
};

/** For the fields that `FIELDS` does not name, by type. */
export const TYPES: Record<string, Words> = {
  string: NAMES,
  integer: [[1, 5, 30], [2 ** 31 - 1]],
  boolean: [[true, false], []],
  Quantity: QUANTITIES,
};

const PROFILES: Words = [
  words('runtime/default unconfined localhost/a'),
  words('docker/default localhost/ localhost/../a localhost//a localhost/b RuntimeDefault').concat(
    'localhost/ a',
  ),
];

/** The annotations that the server reads, with values for each. */
export const ANNOTATIONS: Record<string, Words> = {
  'kubernetes.io/config.mirror': NAMES,
  'controller.kubernetes.io/pod-deletion-cost': [
    ['0', '-5', '100'],
    words('+1 01 -01 - 1.5 2147483647 2147483648 -2147483648 -2147483649 a'),
  ],
  'scheduler.alpha.kubernetes.io/tolerations': [
    ['[{"key":"a","operator":"Exists"}]', '[]'],
    [
      'null',
      '{}',
      '[',
      '[null]',
      '[1]',
      '[{"key":1}]',
      '[{"key":"-"}]',
      '[{"key":"a","effect":"x"}]',
      '[{"Key":"a","other":1}]',
    ],
  ],
  'seccomp.security.alpha.kubernetes.io/pod': PROFILES,
  'container.seccomp.security.alpha.kubernetes.io/app': PROFILES,
  'container.apparmor.security.beta.kubernetes.io/app': PROFILES,
  'container.apparmor.security.beta.kubernetes.io/web': PROFILES,
  'Example.com/Note': [['text'], [a(262_128), a(262_129), 'é'.repeat(140_000)]],
};

export const LABELS = { keys: KEYS, values: LABEL_VALUES };

/** Members that the schema calls optional, though the server wants them, or one of those with `|`. */
export const NEEDED: Record<string, string> = {
  ...WORKLOAD_NEEDED,
  Container: 'image',
  EphemeralContainer: 'image',
  Probe: 'exec|httpGet|tcpSocket|grpc',
  LifecycleHandler: 'exec|httpGet|tcpSocket|sleep',
  ExecAction: 'command',
  EnvVarSource: 'fieldRef|resourceFieldRef|configMapKeyRef|secretKeyRef',
  EnvFromSource: 'configMapRef|secretRef',
  ConfigMapKeySelector: 'name',
  SecretKeySelector: 'name',
  ConfigMapEnvSource: 'name',
  SecretEnvSource: 'name',
  ConfigMapVolumeSource: 'name',
  SecretVolumeSource: 'secretName',
  ConfigMapProjection: 'name',
  SecretProjection: 'name',
  LocalObjectReference: 'name',
  DownwardAPIVolumeFile: 'fieldRef|resourceFieldRef',
  ResourceFieldSelector: 'containerName',
  EphemeralVolumeSource: 'volumeClaimTemplate',
  PersistentVolumeClaimSpec: 'accessModes resources',
  VolumeResourceRequirements: 'requests',
  FCVolumeSource: 'targetWWNs|wwids lun',
  FlockerVolumeSource: 'datasetName|datasetUUID',
  ScaleIOVolumeSource: 'volumeName',
  StorageOSVolumeSource: 'volumeName',
  ImageVolumeSource: 'reference',
  ClusterTrustBundleProjection: 'name|signerName',
  PodCertificateProjection: 'keyPath|credentialBundlePath',
  PodResourceClaim: 'resourceClaimName|resourceClaimTemplateName',
  Toleration: 'key',
  PodDNSConfigOption: 'name',
  PodAffinityTerm: 'labelSelector',
  TopologySpreadConstraint: 'labelSelector',
  LabelSelectorRequirement: 'values',
  NodeSelectorRequirement: 'values',
  ContainerRestartRule: 'exitCodes',
};
