// Compiled by `tsc`, never run. A `@ts-expect-error` that finds no error fails it too.
import { validatePod, validateWorkload } from '@kubeparse/pod';
import type {
  Container,
  CronJob,
  Deployment,
  Pod,
  PodSpec,
  Strict,
  Workload,
} from '@kubeparse/pod';
import { expectTypeOf } from 'vitest';

declare function takeSpec(spec: Partial<Strict<PodSpec>>): void;
declare function takeContainer(container: Partial<Strict<Container>>): void;

const pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {
    name: 'web',
    labels: { app: 'web' },
    creationTimestamp: null,
    managedFields: [{ fieldsV1: { 'f:spec': {} } }],
  },
  spec: {
    restartPolicy: 'Never',
    containers: [
      {
        name: 'app',
        ports: [{ containerPort: 80, protocol: 'TCP' }],
        resources: { limits: { cpu: 1, memory: '1Gi' } },
        readinessProbe: { httpGet: { port: 'http' } },
      },
    ],
  },
} satisfies Strict<Pod>;
validatePod(pod);
expectTypeOf<Strict<Pod>>().toExtend<Pod>();
expectTypeOf<Strict<Workload>>().toExtend<Workload>();
expectTypeOf<Strict<PodSpec>['restartPolicy']>().toEqualTypeOf<
  'Always' | 'Never' | 'OnFailure' | undefined
>();

const template = { metadata: {}, spec: pod.spec };
validateWorkload({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: { selector: {}, strategy: { type: 'Recreate' }, template },
} satisfies Strict<Deployment>);

// @ts-expect-error Values are case-sensitive.
takeSpec({ restartPolicy: 'never' });
// @ts-expect-error So they are in the items of a list.
takeContainer({ ports: [{ containerPort: 80, protocol: 'tcp' }] });
// @ts-expect-error So they are in a list of values.
takeContainer({ volumeMounts: [{ name: 'a', mountPath: '/a', bindMountOptions: ['noExec'] }] });
// @ts-expect-error A misspelt field is refused too.
takeContainer({ securitycontext: {} });
// @ts-expect-error A required field stays required.
takeSpec({ containers: [{ image: 'nginx' }] });
// @ts-expect-error A workload's own enums are closed.
export const policy: Strict<CronJob>['spec']['concurrencyPolicy'] = 'forbid';
// @ts-expect-error So are those of its template.
export const dns: Strict<Deployment>['spec']['template']['spec']['dnsPolicy'] = 'none';

// What the server takes beside the listed values still compiles.
takeSpec({ volumes: [{ name: 'a', emptyDir: { medium: 'HugePages-2Mi' } }] });
takeSpec({ tolerations: [{ operator: 'Exists', effect: '' }] });
export const status: Strict<Pod>['status'] = {
  conditions: [{ type: 'example.com/ready', status: 'True' }],
};
// @ts-expect-error Those do not open the rest.
takeSpec({ volumes: [{ name: 'a', emptyDir: { medium: 'memory' } }] });
