import type { Pod } from '../generated/types.js';
import type {
  CronJob,
  DaemonSet,
  Deployment,
  Job,
  PodTemplate,
  PodTemplateSpec,
  ReplicaSet,
  ReplicationController,
  StatefulSet,
} from '../generated/workload-types.js';
import type { Lenient } from '../pod-input.js';

/** An object that holds a Pod template. Its `kind` tells TypeScript which one it is. */
export type Workload =
  | Deployment
  | StatefulSet
  | DaemonSet
  | ReplicaSet
  | ReplicationController
  | Job
  | CronJob
  | PodTemplate;

/**
 * What every function on workloads accepts: a decoded `Workload`, one of `@kubernetes/client-node` or
 * `kubernetes-types`, or a literal with its `kind` and the fields that matter. Pass anything else
 * through `decodeWorkload` first.
 */
export type WorkloadInput = Lenient<Workload>;

/** The workload of one kind, or any workload if the kind is only known to be a string. */
export type WorkloadOfKind<Kind> = [Kind] extends [Workload['kind']]
  ? Extract<Workload, { kind: Kind }>
  : Workload;

/** The Pod template of a decoded workload. Only a ReplicationController can be without one. */
export function templateOf(workload: Workload): PodTemplateSpec | undefined {
  if (workload.kind === 'PodTemplate') return workload.template;
  return (workload.kind === 'CronJob' ? workload.spec.jobTemplate : workload).spec.template;
}

/** Tells a decoded workload from a decoded Pod, which may lack its `kind`. */
export function isWorkload(object: Pod | Workload): object is Workload {
  return (object.kind ?? 'Pod') !== 'Pod';
}
