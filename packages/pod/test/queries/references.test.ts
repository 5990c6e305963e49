import { podReferences } from '@kubeparse/pod';
import { expect, it } from 'vitest';

const listed = (spec) =>
  podReferences({ spec }).map(
    ({ kind, name, key, optional, path }) =>
      `${kind} ${name}${key ? `/${key}` : ''}${optional ? '?' : ''} ${path}`,
  );

it('lists the account, the classes and the claims', () => {
  const claim = { storageClassName: 'fast', dataSource: { kind: 'VolumeSnapshot', name: 'night' } };
  expect(
    listed({
      serviceAccountName: 'web',
      serviceAccount: 'old',
      priorityClassName: 'high',
      runtimeClassName: 'gvisor',
      resourceClaims: [{ name: 'gpu', resourceClaimTemplateName: 'one-gpu' }],
      volumes: [
        { persistentVolumeClaim: { claimName: 'data' } },
        { ephemeral: { volumeClaimTemplate: { spec: claim } } },
      ],
    }),
  ).toEqual([
    'ServiceAccount web spec.serviceAccountName',
    'PriorityClass high spec.priorityClassName',
    'RuntimeClass gvisor spec.runtimeClassName',
    'PersistentVolumeClaim data spec.volumes[0].persistentVolumeClaim.claimName',
    'StorageClass fast spec.volumes[1].ephemeral.volumeClaimTemplate.spec.storageClassName',
    'ResourceClaimTemplate one-gpu spec.resourceClaims[0].resourceClaimTemplateName',
    'VolumeSnapshot night spec.volumes[1].ephemeral.volumeClaimTemplate.spec.dataSource.name',
  ]);
});

it('lists Secrets and ConfigMaps by key, and says which are optional', () => {
  const items = [{ key: 'a' }, { key: 'b' }];
  expect(
    listed({
      imagePullSecrets: [{ name: 'registry' }],
      initContainers: [{ envFrom: [{ configMapRef: { name: 'all', optional: true } }] }],
      containers: [
        { env: [{ value: '1' }, { valueFrom: { secretKeyRef: { name: 'db', key: 'user' } } }] },
      ],
      volumes: [
        { secret: { secretName: 'tls', items: [] } },
        { projected: { sources: [{ configMap: { name: 'app', items } }] } },
        { csi: { nodePublishSecretRef: { name: 'vault' } } },
      ],
    }),
  ).toEqual([
    'Secret registry? spec.imagePullSecrets[0].name',
    'Secret db/user spec.containers[0].env[1].valueFrom.secretKeyRef.name',
    'Secret tls spec.volumes[0].secret.secretName',
    'Secret vault spec.volumes[2].csi.nodePublishSecretRef.name',
    'ConfigMap all? spec.initContainers[0].envFrom[0].configMapRef.name',
    'ConfigMap app/a spec.volumes[1].projected.sources[0].configMap.name',
    'ConfigMap app/b spec.volumes[1].projected.sources[0].configMap.name',
  ]);
});

it('takes the old name of the account, and skips empty names', () => {
  expect(podReferences({ spec: { serviceAccount: 'old', priorityClassName: '' } })).toStrictEqual([
    {
      kind: 'ServiceAccount',
      name: 'old',
      optional: false,
      path: 'spec.serviceAccount',
      steps: ['spec', 'serviceAccount'],
    },
  ]);
  expect(podReferences({})).toEqual([]);
});
