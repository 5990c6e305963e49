// Valid objects of the kinds that are checked by their common rules, and each with one field changed.
import type { Loose } from '../scenarios.js';

const RBAC = 'rbac.authorization.k8s.io';
const selector = {
  matchLabels: { app: 'a' },
  matchExpressions: [{ key: 'a', operator: 'In', values: ['b'] }],
};
const volume = { capacity: { storage: '1Gi' }, accessModes: ['ReadWriteOnce', 'ReadOnlyMany'] };
const scaled = {
  scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'a' },
  minReplicas: 2,
  maxReplicas: 3,
};
const metric = { name: 'a' };
const average = { type: 'AverageValue', averageValue: '1' };
const binding = {
  roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'a' },
  subjects: [
    { kind: 'ServiceAccount', apiGroup: '', name: 'a', namespace: 'a' },
    { kind: 'User', apiGroup: RBAC, name: 'a' },
  ],
};
const rule = { apiGroups: [''], resources: ['pods'], verbs: ['get'], nonResourceURLs: [] };
const source = { apiGroup: 'snapshot.storage.k8s.io', kind: 'VolumeSnapshot', name: 'a' };
const claim = { accessModes: volume.accessModes, resources: { requests: { storage: '1Gi' } } };

const VALID: [string, string, Loose][] = [
  [
    'v1',
    'PersistentVolumeClaim',
    {
      spec: { ...claim, storageClassName: 'a', volumeMode: 'Block', selector, dataSource: source },
    },
  ],
  ['v1', 'PersistentVolumeClaim', { spec: { ...claim, dataSourceRef: source } }],
  [
    'v1',
    'PersistentVolume',
    {
      spec: {
        ...volume,
        storageClassName: 'a',
        volumeMode: 'Block',
        persistentVolumeReclaimPolicy: 'Retain',
        hostPath: { path: '/a', type: 'Directory' },
      },
    },
  ],
  [
    'v1',
    'PersistentVolume',
    {
      spec: {
        ...volume,
        nfs: { server: 'a', path: '/a' },
        mountOptions: ['hard'],
        claimRef: { name: 'a' },
      },
    },
  ],
  [
    'v1',
    'PersistentVolume',
    {
      spec: {
        ...volume,
        local: { path: '/a' },
        nodeAffinity: {
          required: { nodeSelectorTerms: [{ matchExpressions: selector.matchExpressions }] },
        },
      },
    },
  ],
  [
    'v1',
    'PersistentVolume',
    { spec: { ...volume, csi: { driver: 'a.example.com', volumeHandle: 'a' } } },
  ],
  [
    'storage.k8s.io/v1',
    'StorageClass',
    { provisioner: 'example.com/a', reclaimPolicy: 'Retain', volumeBindingMode: 'Immediate' },
  ],
  [
    'autoscaling/v1',
    'HorizontalPodAutoscaler',
    { spec: { ...scaled, targetCPUUtilizationPercentage: 50 } },
  ],
  [
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    {
      spec: {
        ...scaled,
        metrics: [
          {
            type: 'Resource',
            resource: { name: 'cpu', target: { type: 'Utilization', averageUtilization: 50 } },
          },
          { type: 'Pods', pods: { metric, target: average } },
          { type: 'External', external: { metric, target: { type: 'Value', value: '1' } } },
          {
            type: 'Object',
            object: {
              metric,
              describedObject: { kind: 'Service', name: 'a' },
              target: { ...average, value: '1' },
            },
          },
        ],
      },
    },
  ],
  [
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    {
      spec: {
        ...scaled,
        behavior: {
          scaleDown: {
            stabilizationWindowSeconds: 60,
            selectPolicy: 'Max',
            policies: [{ type: 'Pods', value: 1, periodSeconds: 60 }],
          },
        },
      },
    },
  ],
  [
    'policy/v1',
    'PodDisruptionBudget',
    { spec: { minAvailable: 1, selector, unhealthyPodEvictionPolicy: 'AlwaysAllow' } },
  ],
  ['policy/v1', 'PodDisruptionBudget', { spec: { maxUnavailable: '50%', minAvailable: null } }],
  [
    'networking.k8s.io/v1',
    'NetworkPolicy',
    {
      spec: {
        podSelector: selector,
        policyTypes: ['Ingress', 'Egress'],
        ingress: [
          { from: [{ podSelector: {} }], ports: [{ port: 80, endPort: 90, protocol: 'TCP' }] },
        ],
        egress: [
          {
            to: [{ ipBlock: { cidr: '10.0.0.0/8', except: ['10.1.0.0/16'] } }],
            ports: [{ port: 'dns' }],
          },
        ],
      },
    },
  ],
  [
    'networking.k8s.io/v1',
    'IngressClass',
    {
      spec: {
        controller: 'example.com/a',
        parameters: {
          apiGroup: 'example.com',
          kind: 'A',
          name: 'a',
          scope: 'Namespace',
          namespace: 'a',
        },
      },
    },
  ],
  [`${RBAC}/v1`, 'RoleBinding', binding],
  [`${RBAC}/v1`, 'ClusterRoleBinding', binding],
  [`${RBAC}/v1`, 'Role', { rules: [rule] }],
  [`${RBAC}/v1`, 'ClusterRole', { rules: [rule, { nonResourceURLs: ['/a'], verbs: ['get'] }] }],
];

const STRINGS = ['', 'a', 'Fast', 'a/b', 'a b', '0'];
const NUMBERS = [0, -1, 1, 4000, 70000];
/** Further values for a field, by its name. */
const OTHERS: Readonly<Record<string, unknown[]>> = {
  accessModes: [['ReadWriteOncePod'], ['ReadWriteOncePod', 'ReadWriteOnce']],
  apiGroup: [RBAC, `${RBAC}/v1`],
  apiVersion: ['v1', 'a/b/c'],
  capacity: [{ size: '1Gi' }],
  except: [['10.0.0.0/8'], ['192.0.2.0/24'], ['10.0.0.1'], ['2001:db8::/32']],
  from: [[{ podSelector: {}, ipBlock: { cidr: '10.0.0.0/8' } }]],
  kind: ['Role', 'Group'],
  maxUnavailable: ['100%', '101%', '1.5%'],
  minAvailable: [1],
  nonResourceURLs: [['/a']],
  path: ['/a/../b'],
  policyTypes: [['Ingress', 'Egress', 'Egress']],
  port: ['80', 'http'],
  scope: ['Cluster'],
  type: ['Pods'],
};

/** The value with each of its parts, in turn, left out or replaced. */
function variantsOf(value: unknown, name = ''): unknown[] {
  const others = OTHERS[name] ?? [];
  if (typeof value === 'string') return [...STRINGS, ...others];
  if (typeof value === 'number') return [...NUMBERS, ...others];
  if (Array.isArray(value)) {
    const changed = value.flatMap((item, index) =>
      variantsOf(item).map((variant) => value.map((one, at) => (at === index ? variant : one))),
    );
    return [[], ...others, ...changed];
  }
  const changed = Object.entries(value ?? {})
    // The terms of a volume's node affinity are not checked.
    .flatMap(([key, part]) =>
      [undefined, ...(key === 'nodeSelectorTerms' ? [[]] : variantsOf(part, key))].map(
        (variant) => ({ ...(value as Loose), [key]: variant }),
      ),
    );
  return [...others, ...changed];
}

/** Every valid object, followed by its variants. */
export function commonObjects(): Loose[] {
  return VALID.flatMap(([apiVersion, kind, body]) =>
    [body, ...variantsOf(body)].map((variant) => ({
      apiVersion,
      kind,
      metadata: { name: 'a' },
      ...(variant as Loose),
    })),
  );
}
