// Compiled, never run, by ../types.test.ts. A `@ts-expect-error` that finds no error fails it too.
import * as kubeparse from '@kubeparse/pod';
import { workloadArbitrary } from '@kubeparse/pod/arbitraries';
import type { Arbitrary } from 'fast-check';
import type * as apps from 'kubernetes-types/apps/v1.js';
import type * as batch from 'kubernetes-types/batch/v1.js';
import type * as core from 'kubernetes-types/core/v1.js';
import { expectTypeOf } from 'vitest';

declare const ours: kubeparse.Workload;
declare const deployment: apps.Deployment;
declare const theirs:
  | apps.Deployment
  | apps.StatefulSet
  | apps.DaemonSet
  | apps.ReplicaSet
  | batch.Job
  | batch.CronJob
  | core.ReplicationController
  | core.PodTemplate;

for (const workload of [ours, theirs, { kind: 'Job', spec: { backoffLimit: 1 } }] as const) {
  kubeparse.validateWorkload(workload);
  kubeparse.applyWorkloadDefaults(workload);
}

// @ts-expect-error Lenient is not untyped.
kubeparse.validateWorkload({ kind: 'Deployment', spec: { replicas: '2' } });

expectTypeOf(kubeparse.applyWorkloadDefaults(deployment)).toEqualTypeOf<kubeparse.Deployment>();
expectTypeOf(kubeparse.applyWorkloadDefaults(ours)).toEqualTypeOf<kubeparse.Workload>();
expectTypeOf(kubeparse.decodeWorkload({}, { kind: 'Job' }).value).toEqualTypeOf<
  kubeparse.Job | undefined
>();
expectTypeOf(workloadArbitrary({ kind: 'Job' })).toEqualTypeOf<Arbitrary<kubeparse.Job>>();

// `kind` narrows the union, and a template goes wherever a Pod does.
if (ours.kind === 'CronJob') kubeparse.podRequests(ours.spec.jobTemplate.spec.template);
