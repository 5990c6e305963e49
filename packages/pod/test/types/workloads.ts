// Compiled by `tsc`, never run. A `@ts-expect-error` that finds no error fails it too.
import * as kubeparse from '@kubeparse/pod';
import { workloadArbitrary } from '@kubeparse/pod/arbitraries';
import type * as k8s from '@kubernetes/client-node';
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
declare const client:
  | k8s.V1Deployment
  | k8s.V1StatefulSet
  | k8s.V1DaemonSet
  | k8s.V1ReplicaSet
  | k8s.V1Job
  | k8s.V1CronJob
  | k8s.V1ReplicationController
  | k8s.V1PodTemplate;

for (const workload of [
  ours,
  theirs,
  client,
  { kind: 'Job', spec: { backoffLimit: 1 } },
] as const) {
  kubeparse.validateWorkload(workload);
  kubeparse.applyWorkloadDefaults(workload);
  kubeparse.checkPodSecurity(workload, { level: 'restricted' });
  kubeparse.validateUpdate(workload, workload);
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
