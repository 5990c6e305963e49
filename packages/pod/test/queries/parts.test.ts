import {
  isMirrorPod,
  isStaticPod,
  podCondition,
  podContainers,
  podController,
  withoutManagedFields,
} from '@kubeparse/pod';
import { expect, it } from 'vitest';

it('joins containers of every kind to their statuses by name', () => {
  const spec = {
    initContainers: [{ name: 'setup' }, { name: 'proxy', restartPolicy: 'Always' }],
    containers: [{ name: 'web', restartPolicy: 'Always' }, { name: 'cache' }],
    ephemeralContainers: [{ name: 'debug' }],
  };
  const status = {
    initContainerStatuses: [{ name: 'proxy', restartCount: 1 }],
    containerStatuses: [{ name: 'cache' }, { name: 'gone' }, { name: 'web' }, { name: 'setup' }],
    ephemeralContainerStatuses: [{ name: 'debug', restartCount: 0 }],
  };
  expect(podContainers({ spec, status })).toStrictEqual([
    { kind: 'init', spec: spec.initContainers[0] },
    { kind: 'sidecar', spec: spec.initContainers[1], status: status.initContainerStatuses[0] },
    { kind: 'regular', spec: spec.containers[0], status: { name: 'web' } },
    { kind: 'regular', spec: spec.containers[1], status: { name: 'cache' } },
    { kind: 'ephemeral', spec: { name: 'debug' }, status: status.ephemeralContainerStatuses[0] },
  ]);
  expect(podContainers({})).toEqual([]);
});

it('finds a condition by its type', () => {
  const conditions = [{ type: 'Ready' }, { type: 'example.com/registered', status: 'False' }];
  expect(podCondition({ status: { conditions } }, 'example.com/registered')).toBe(conditions[1]);
  expect(podCondition({ status: { conditions } }, 'Initialized')).toBeUndefined();
  expect(podCondition({}, 'Ready')).toBeUndefined();
});

it('tells the controller from other owners', () => {
  const [plain, controller] = [
    { name: 'a', controller: false },
    { name: 'b', controller: true },
  ];
  expect(podController({ metadata: { ownerReferences: [plain, controller] } })).toBe(controller);
  expect(podController({ metadata: { ownerReferences: [plain] } })).toBeUndefined();
});

it.each([
  [undefined, false, false],
  [{ 'kubernetes.io/config.source': 'api' }, false, false],
  [{ 'kubernetes.io/config.source': 'http' }, true, false],
  [{ 'kubernetes.io/config.source': 'file', 'kubernetes.io/config.mirror': '' }, true, true],
])('with the annotations %j, static is %s and mirror is %s', (annotations, ...expected) => {
  const pod = { metadata: { annotations } };
  expect([isStaticPod(pod), isMirrorPod(pod)]).toEqual(expected);
});

it('drops managedFields and leaves the argument alone', () => {
  const metadata = Object.freeze({ name: 'web', managedFields: [{ manager: 'kubelet' }] });
  const pod = Object.freeze({ metadata, spec: {} });
  const slim = withoutManagedFields(pod);
  expect(slim).toStrictEqual({ metadata: { name: 'web' }, spec: {} });
  expect(slim.spec).toBe(pod.spec);
  expect(withoutManagedFields(slim)).toBe(slim);
});
