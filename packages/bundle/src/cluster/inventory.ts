// What is kept of a bundle's objects: little of a healthy Pod, and only the Events that can matter.
import {
  type ClusterNode,
  type ContainerStatus,
  type Pod,
  podCondition,
  podProblems,
  withoutManagedFields,
} from '@kubeparse/pod';
import { type EventFacts, factsOfEvent } from '@kubeparse/pod/internal';
import type { FoundCondition, FoundObject } from '../files/types.js';
import { familyOf } from './successors.js';

/** Where an object starts. */
export interface Located {
  readonly file: string;
  readonly line: number;
}

/** A Pod. Times are in milliseconds since 1970, or `NaN`. */
export interface KnownPod extends Located {
  /** `namespace/name`. */
  readonly name: string;
  readonly host: string | undefined;
  /** What it shares with the other Pods of its workload. */
  readonly family: string;
  readonly isOfJob: boolean;
  readonly createdAt: number;
  /** Since when it is ready, or when it ended. */
  readonly readySince: number;
  /** When a container of it last restarted, if it has done so often. */
  readonly flappedAt: number;
  readonly isFinished: boolean;
  /** The whole Pod, if it is unhealthy, has restarted often, or was asked for. */
  readonly object: Pod | undefined;
  readonly isHealthy: boolean;
}

export type KnownEvent = EventFacts & Located;

export interface KnownNode extends Located {
  readonly name: string;
  readonly createdAt: number;
  readonly object: ClusterNode;
}

/** The objects of a bundle. */
export interface Inventory {
  readonly pods: Map<string, KnownPod>;
  readonly nodes: Map<string, KnownNode>;
  /** By {@link keyOf} of the object that they are about. */
  readonly events: Map<string, KnownEvent[]>;
  readonly conditions: FoundCondition[];
  /** By node: since when its oldest ready Pod runs. The node has not rebooted since. */
  readonly upSince: Map<string | undefined, number>;
  /** The latest time that an Event, a heartbeat or a change of a Pod has. */
  newest: number;
}

const MANY_RESTARTS = 3;
/** The reasons of the normal Events that explain a fault or end one. Of the others, only a probe's restart is kept. */
export const TELLING_REASONS = {
  claimWaits: ['FailedBinding', 'ExternalProvisioning'],
  // Those of the cluster autoscaler and of Karpenter.
  nodeIsComing: ['TriggeredScaleUp', 'Nominated'],
  jobSucceeded: ['Completed'],
  provided: ['ProvisioningSucceeded', 'EnsuredLoadBalancer'],
};
const IS_TELLING = new Set(Object.values(TELLING_REASONS).flat());

export const keyOf = (kind = '', namespace = '', name = ''): string =>
  `${kind} ${namespace}/${name}`;
export const timeOf = (time: string | null | undefined): number => new Date(time ?? NaN).getTime();
/** The latest of some times, or `-Infinity`. */
export const latestOf = (times: readonly number[]): number =>
  times.reduce((a, b) => (b > a ? b : a), -Infinity);

export function createInventory(): Inventory {
  return {
    pods: new Map(),
    nodes: new Map(),
    events: new Map(),
    conditions: [],
    upSince: new Map(),
    newest: -Infinity,
  };
}

/** The namespaces of which the bundle has Pods. A Pod that is missing from one of them is gone. */
export const namespacesOf = ({ pods }: Inventory): Set<string> =>
  new Set([...pods.keys()].map((pod) => pod.split('/', 1).join()));

/** `isWanted` says of a Pod's `namespace/name` whether to keep all about it. */
export function addObject(
  inventory: Inventory,
  found: FoundObject,
  isWanted: (pod: string) => boolean,
): void {
  const { file, line } = found;
  const { name = '', namespace = 'default' } = found.object.metadata ?? {};
  let times: number[];
  if (found.kind === 'Node') {
    const { metadata, ...object } = found.object;
    const createdAt = timeOf(metadata?.creationTimestamp);
    inventory.nodes.set(name, { name, createdAt, file, line, object });
    times =
      object.status?.conditions?.map((condition) => timeOf(condition.lastHeartbeatTime)) ?? [];
  } else if (found.kind === 'Event') {
    const event = factsOfEvent(found.object);
    const {
      kind,
      name: subject = '',
      namespace: within = kind === 'Node' ? '' : namespace,
    } = event.about;
    const key = keyOf(kind, within, subject);
    const isTelling = IS_TELLING.has(event.reason) || event.message.includes(' probe');
    if (event.isWarning || isTelling || isWanted(`${within}/${subject}`)) {
      const events = inventory.events.get(key) ?? [];
      inventory.events.set(key, events);
      events.push({ ...event, file, line });
    }
    times = [event.last];
  } else {
    const pod = `${namespace}/${name}`;
    const facts = factsOfPod(found.object, isWanted(pod));
    const { host, readySince, isHealthy, isFinished } = facts;
    inventory.pods.set(pod, { ...facts, name: pod, file, line });
    const upSince = inventory.upSince.get(host) ?? Infinity;
    if (isHealthy && !isFinished && readySince > 0 && readySince < upSince)
      inventory.upSince.set(host, readySince);
    const { conditions = [], containerStatuses = [] } = found.object.status ?? {};
    times = [
      ...conditions.map((one) => one.lastTransitionTime),
      ...containerStatuses.map((one) => one.lastState?.terminated?.finishedAt),
    ].map(timeOf);
  }
  inventory.newest = latestOf([inventory.newest, ...times]);
}

/** The containers that have restarted often. An init container counts if it runs on, as a sidecar does. */
export function oftenRestarted({ status }: Pod): ContainerStatus[] {
  const sidecars = status?.initContainerStatuses?.filter(({ state }) => state?.running) ?? [];
  return [...sidecars, ...(status?.containerStatuses ?? [])].filter(
    ({ restartCount }) => restartCount >= MANY_RESTARTS,
  );
}

function factsOfPod(pod: Pod, isWanted: boolean): Omit<KnownPod, 'name' | keyof Located> {
  const { phase, containerStatuses = [] } = pod.status ?? {};
  const isHealthy = (podProblems(pod, { showSecrets: true }) ?? []).length === 0;
  const starts = containerStatuses.map(({ state }) =>
    timeOf(state?.running?.startedAt ?? state?.terminated?.finishedAt),
  );
  const flaps = oftenRestarted(pod);
  return {
    host: pod.spec.nodeName,
    family: familyOf(pod),
    isOfJob: pod.metadata.ownerReferences?.[0]?.kind === 'Job',
    createdAt: timeOf(pod.metadata.creationTimestamp),
    readySince: latestOf([timeOf(podCondition(pod, 'Ready')?.lastTransitionTime), ...starts]),
    flappedAt: latestOf(flaps.map(({ lastState }) => timeOf(lastState?.terminated?.finishedAt))),
    isFinished: phase === 'Succeeded' || phase === 'Failed',
    object: isHealthy && !isWanted && flaps.length === 0 ? undefined : withoutManagedFields(pod),
    isHealthy,
  };
}
