// Compiled by `tsc`, never run. A `@ts-expect-error` that finds no error fails it too.
import { addQuantities } from '@kubeparse/core';
import * as kubeparse from '@kubeparse/pod';
import type { Container, Pod, PodCondition, PodInput } from '@kubeparse/pod';
import type { CoreV1Event, EventsV1Event, V1Deployment, V1Pod } from '@kubernetes/client-node';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Deployment } from 'kubernetes-types/apps/v1.js';
import type { Pod as TheirPod } from 'kubernetes-types/core/v1.js';
import { expectTypeOf } from 'vitest';

declare const ours: Pod;
declare const theirs: TheirPod;
declare const client: V1Pod;
declare const clientDeployment: V1Deployment;
declare const events: (CoreV1Event | EventsV1Event)[];
declare const deployment: Deployment;
declare function takeTheirs(pod: TheirPod): void;

const frozen = {
  spec: { containers: [{ name: 'app', args: ['-v'] }] },
  status: undefined,
} as const;

for (const pod of [ours, theirs, client, frozen] as const) {
  kubeparse.applyDefaults(pod);
  kubeparse.validatePod(pod);
  kubeparse.podSummary(pod);
  kubeparse.podProblems(pod, { events });
  kubeparse.podReferences(pod);
  kubeparse.createPodTableCollector({ events }).push(pod);
  kubeparse.checkPodSecurity(pod, { level: 'restricted' });
  kubeparse.validateUpdate(pod, pod);
  kubeparse.qosClass(pod);
  kubeparse.podRequests(pod);
  kubeparse.podLimits(pod);
  kubeparse.podContainers(pod);
  kubeparse.podCondition(pod, 'Ready');
  kubeparse.podController(pod);
  kubeparse.podNetworks(pod);
  kubeparse.isStaticPod(pod);
  kubeparse.isMirrorPod(pod);
  kubeparse.withoutManagedFields(pod);
}

addQuantities(ours.spec.overhead?.cpu ?? 0, kubeparse.podRequests(ours).cpu ?? 0);

takeTheirs(ours as TheirPod);
// @ts-expect-error The cast is needed: their times are never null, nor their quantities numbers.
takeTheirs(ours);

// The cast hides those two, our `fieldsV1` being any JSON, and one field that only they require.
interface Narrowed {
  sizeLimit: string;
  divisor: string;
  fieldsV1: object;
  scaleIO: kubeparse.ScaleIOVolumeSource & { secretRef: kubeparse.LocalObjectReference };
}
type Narrow<T> = [kubeparse.Timestamp, T] extends [T, kubeparse.Timestamp]
  ? string
  : NarrowParts<T>;
type NarrowParts<T> = T extends string | number | boolean
  ? T
  : string extends keyof T
    ? Record<string, string>
    : {
        [Key in keyof T]: Key extends keyof Narrowed
          ? Narrowed[Key]
          : Narrow<Exclude<T[Key], undefined>>;
      };
declare const narrowed: Narrow<Pod>;
takeTheirs(narrowed);

// @ts-expect-error A workload is no Pod.
kubeparse.podSummary(deployment);
// @ts-expect-error Lenient is not untyped.
kubeparse.podSummary({ spec: { containers: [{ name: 7 }] } });
// @ts-expect-error Nor is a client's workload a Pod.
kubeparse.podSummary(clientDeployment);
// @ts-expect-error Only a time may be a Date.
kubeparse.podSummary({ metadata: { name: new Date() } });

expectTypeOf(kubeparse.withoutManagedFields(theirs)).toEqualTypeOf<TheirPod>();
expectTypeOf(kubeparse.withoutManagedFields(client)).toEqualTypeOf<V1Pod>();
expectTypeOf(kubeparse.podCondition(ours, 'Ready')).toEqualTypeOf<PodCondition | undefined>();
expectTypeOf(kubeparse.podContainers(ours).map(({ spec }) => spec)).toExtend<Container[]>();
expectTypeOf(kubeparse.podController(theirs)?.name).toEqualTypeOf<string | undefined>();

expectTypeOf(kubeparse.createPodSchema()).toExtend<StandardSchemaV1>();
expectTypeOf<StandardSchemaV1.InferInput<kubeparse.PodSchema>>().toEqualTypeOf<PodInput>();
expectTypeOf<StandardSchemaV1.InferOutput<kubeparse.PodSchema>>().toEqualTypeOf<Pod>();
