// Where `kubectl apply` and the server's strict mode could differ, and changes to existing objects.

const map = (rest: string, name = 'name: a') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: { ${name} }\n${rest}\n`;
const object = (apiVersion: string, kind: string) => (rest: string) =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: { name: a }\n${rest}\n`;
const secret = object('v1', 'Secret');
const service = (spec: string) =>
  object('v1', 'Service')(`spec: { ports: [{ port: 80 }], ${spec} }`);
const claim = (spec: string) =>
  object(
    'v1',
    'PersistentVolumeClaim',
  )(`spec: { resources: { requests: { storage: 1Gi } }, ${spec} }`);
const binding = (kind: string, role: string) =>
  object('rbac.authorization.k8s.io/v1', kind)(`roleRef: { kind: ClusterRole, name: ${role} }`);
const storage = object('storage.k8s.io/v1', 'StorageClass');
const priority = object('scheduling.k8s.io/v1', 'PriorityClass');
const runtime = object('node.k8s.io/v1', 'RuntimeClass');
const ingressClass = object('networking.k8s.io/v1', 'IngressClass');

/** Each is applied to an empty cluster. */
export const TEXTS = [
  map('data: { a: b, a: c }'),
  map('data: { <<: { a: b }, a: c }'),
  map('colour: red'),
  map('colour: null'),
  map('data: { a: null }'),
  map('data: { a: 1 }'),
  map('', 'generateName: a-'),
  map('', 'name: a, generateName: a-'),
  map('', 'name: a, labels: { a: 1 }'),
  map('', 'name: a, labels: { a: null }'),
  map('', 'name: a, annotations: { a: true }'),
  map('items: []'),
  map('') + secret(''),
  map('').replace('apiVersion: v1\n', ''),
  map('').replace('kind: ConfigMap\n', ''),
  map('').replace('v1', '/v1'),
  map('').replace('v1', 'core/v1'),
  map('').replace('v1', 'V1'),
  map('').replace('ConfigMap', 'configmap'),
  `%YAML 1.1\n---\n${map('')}`,
  `${map('')}...\nkind: Nothing\n`,
  '--- { apiVersion: v1, kind: ConfigMap, metadata: { name: a } }\n',
  '[{ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "a" } }]',
  '# nothing\n',
  'apiVersion: v1\nkind: List\nitems: []\n',
  `---\n---\n${map('')}---\n`,
  service('type: ClusterIP').replace('80', '80.0'),
  service('type: NodePort').replace('80', '80, nodePort: 8080'),
  service('type: NodePort').replace('80', '80, nodePort: 30080'),
  secret('type: kubernetes.io/basic-auth\ndata: { password: null }'),
  object('v1', 'Namespace')('').replace('name: a', 'name: a, namespace: Not_Valid'),
];

/** The first of a pair is created, and the second is applied to it. */
export const UPDATES: [before: string, after: string][] = [
  [map('data: { a: b }'), map('data: { a: c }\nimmutable: true')],
  [map('data: { a: b }\nimmutable: true'), map('data: { a: c }\nimmutable: true')],
  [map('data: { a: b }\nimmutable: true'), map('data: { a: b }')],
  [
    map('data: { a: b }\nimmutable: true'),
    map('data: { a: b }\nimmutable: true', 'name: a, labels: { a: b }'),
  ],
  [map('immutable: true'), map('binaryData: { a: YQ== }\nimmutable: true')],
  [secret('type: Opaque'), secret('')],
  [secret(''), secret('type: example.com/a')],
  [secret('type: example.com/a'), secret('')],
  [secret('data: { a: YQ== }\nimmutable: true'), secret('stringData: { a: a }\nimmutable: true')],
  [
    secret('stringData: { a: a }\nimmutable: true'),
    secret('stringData: { a: b }\nimmutable: true'),
  ],
  [service('type: ClusterIP'), service('type: NodePort')],
  [service('type: ClusterIP'), service('clusterIP: None')],
  [service('clusterIP: None'), service('type: ClusterIP')],
  [service('clusterIP: None'), service('type: NodePort')],
  [service('clusterIP: 10.96.0.6'), service('clusterIP: 10.96.0.7')],
  [service('clusterIP: 10.96.0.5'), service('type: ExternalName, externalName: a')],
  [service('type: LoadBalancer'), service('type: LoadBalancer, loadBalancerClass: a')],
  [service('type: ClusterIP'), service('type: LoadBalancer, loadBalancerClass: a')],
  [claim('accessModes: [ReadWriteOnce]'), claim('accessModes: [ReadWriteMany]')],
  [
    claim('accessModes: [ReadWriteOnce]'),
    claim('accessModes: [ReadWriteOnce], volumeMode: Filesystem'),
  ],
  [
    claim('accessModes: [ReadWriteOnce], storageClassName: a'),
    claim('accessModes: [ReadWriteOnce], storageClassName: b'),
  ],
  [binding('RoleBinding', 'a'), binding('RoleBinding', 'b')],
  [binding('ClusterRoleBinding', 'a'), binding('ClusterRoleBinding', 'b')],
  [storage('provisioner: a'), storage('provisioner: b')],
  [
    storage('provisioner: a\nparameters: { a: b, c: d }'),
    storage('provisioner: a\nparameters: { c: d, a: b }'),
  ],
  [
    storage('provisioner: a\nparameters: { a: b }'),
    storage('provisioner: a\nparameters: { a: c }'),
  ],
  [
    storage('provisioner: a\nreclaimPolicy: Delete'),
    storage('provisioner: a\nreclaimPolicy: Retain'),
  ],
  [priority('value: 1'), priority('value: 2')],
  [
    priority('value: 1\npreemptionPolicy: Never'),
    priority('value: 1\npreemptionPolicy: PreemptLowerPriority'),
  ],
  [runtime('handler: a'), runtime('handler: b')],
  [
    ingressClass('spec: { controller: example.com/a }'),
    ingressClass('spec: { controller: example.com/b }'),
  ],
];
