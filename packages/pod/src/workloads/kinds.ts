import type { JsonObject } from '@kubeparse/core';
import type { Workload } from './workload.js';

/** A kind of object that holds a Pod template. */
export interface WorkloadKind {
  readonly kind: Workload['kind'];
  /** The current version first, then older ones that have the same fields. */
  readonly apiVersions: readonly [string, ...string[]];
  /** The first and the last 1.x release of each version, where not all releases have it. */
  readonly lifetimes?: Readonly<Record<string, readonly [first: number, last: number]>>;
}

/** Every kind of workload. */
export const WORKLOAD_KINDS: readonly WorkloadKind[] = [
  { kind: 'Deployment', apiVersions: ['apps/v1'] },
  { kind: 'StatefulSet', apiVersions: ['apps/v1'] },
  { kind: 'DaemonSet', apiVersions: ['apps/v1'] },
  { kind: 'ReplicaSet', apiVersions: ['apps/v1'] },
  { kind: 'ReplicationController', apiVersions: ['v1'] },
  { kind: 'Job', apiVersions: ['batch/v1'] },
  {
    kind: 'CronJob',
    apiVersions: ['batch/v1', 'batch/v1beta1'],
    lifetimes: { 'batch/v1': [21, Infinity], 'batch/v1beta1': [0, 24] },
  },
  { kind: 'PodTemplate', apiVersions: ['v1'] },
];

/** The steps from a workload to its Pod template. */
export function templateSteps(kind: Workload['kind']): string[] {
  if (kind === 'PodTemplate') return ['template'];
  return kind === 'CronJob' ? ['spec', 'jobTemplate', 'spec', 'template'] : ['spec', 'template'];
}

/** Whether an object belongs to an extension, whose group always has a dot, and may reuse a kind. */
export function isExtension({ apiVersion }: JsonObject): boolean {
  return typeof apiVersion === 'string' && /^[^/.]*\.[^/]*\//.test(apiVersion);
}

/** Which kind of workload an object says that it is, if any. */
export function workloadKindOf(object: JsonObject): WorkloadKind | undefined {
  return isExtension(object) ? undefined : WORKLOAD_KINDS.find(({ kind }) => kind === object.kind);
}
