import type { Collector } from '@kubeparse/core';
import { collect, copyJson, detach, limitOf } from '@kubeparse/core/internal';
import type { EventBase, KubeletEvent } from '../events/event.js';
import { nodeKeyOf } from './finding.js';
import { type PodLike, namesOf } from './pod-names.js';
import { type Sample, createSample } from './sample.js';
import { createPendingItems } from './pending-items.js';

/** What happened to the Pods of one name on one node. */
export interface PodTimeline<Event extends EventBase = KubeletEvent> {
  /** `namespace/name`. */
  pod: string;
  /** The node, if a wrapper names it. */
  host?: string;
  /** The log of the first event, if the parser was given the option `source`. */
  source?: string;
  /** The UIDs in its events. There are several if the Pod was created again, or is static. */
  podUids: string[];
  /** In the order of the log, each with `pod`, and with `container` wherever its id is known. */
  events: Event[];
  /** How many events in the middle were left out for `maxEvents`. */
  omitted: number;
}

/** What else is known of the Pod, and how much is kept. */
export interface FindPodTimelinesOptions {
  /** Pod objects, which name containers that the log knows only by id. Others are ignored. */
  pods?: Iterable<PodLike> | undefined;
  /** The most events in a timeline: the first and the last ones. Default: 10,000. */
  maxEvents?: number | undefined;
  /**
   * How many events that have only a UID or a container id are held, in case a later one ties that
   * to the Pod's name. Past it the oldest are forgotten. Default: 10,000.
   */
  maxUnnamed?: number | undefined;
}

interface Numbered<Event> {
  order: number;
  event: Event;
}

interface TimelineDraft<Event> {
  heading: Pick<PodTimeline, 'pod' | 'host' | 'source'>;
  podUids: Set<string>;
  events: Sample<Numbered<Event>>;
}

/**
 * Gathers the events of one Pod, also those that have only its UID or the id of a container. There
 * is a timeline for each node that had the Pod.
 *
 * @param pod `namespace/name`, or a name alone, which gives a timeline for each namespace.
 * @throws RangeError if a limit is not a count.
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { findPodTimelines, toEvent } from 'kubeparse/kubelet';
 *
 * const log = `
 * I0307 09:15:30.000000     812 generic.go:35] "Generic (PLEG): container finished" podID="7d1e" containerID="c4f0" exitCode=137
 * `;
 * const events = parseLog(log).flatMap((entry) => toEvent(entry) ?? []);
 * const pod = {
 *   metadata: { namespace: 'shop', name: 'cart-0', uid: '7d1e' },
 *   status: { containerStatuses: [{ name: 'cart', containerID: 'containerd://c4f0' }] },
 * };
 * const [timeline] = findPodTimelines(events, 'shop/cart-0', { pods: [pod] });
 * console.log(timeline?.events[0]?.type, timeline?.events[0]?.container); // container-finished cart
 * ```
 * @category Find events in a log
 */
export function findPodTimelines<Event extends EventBase = KubeletEvent>(
  events: Iterable<Event>,
  pod: string,
  options?: FindPodTimelinesOptions,
): PodTimeline<Event>[] {
  return collect(createPodTimelineCollector<Event>(pod, options), events);
}

/**
 * {@link findPodTimelines} for a stream. Its memory grows with that Pod's history only.
 *
 * @category Find events in a log
 */
export function createPodTimelineCollector<Event extends EventBase = KubeletEvent>(
  pod: string,
  options: FindPodTimelinesOptions = {},
): Collector<Event, PodTimeline<Event>[]> {
  const maxEvents = limitOf('maxEvents', options.maxEvents ?? 10_000);
  const unnamed = createPendingItems<Numbered<Event>>(
    limitOf('maxUnnamed', options.maxUnnamed ?? 10_000),
  );
  const isWanted = (name: string): boolean => name === pod || name.endsWith(`/${pod}`);
  /** The Pod's name by UID and by container id, both of which are unique across nodes. */
  const owners = new Map<string, string>();
  const containers = new Map<string, string>();
  const drafts = new Map<string, TimelineDraft<Event>>();
  let order = 0;

  for (const names of Array.from(options.pods ?? [], namesOf)) {
    if (!isWanted(names.pod)) continue;
    for (const uid of names.uids) owners.set(uid, names.pod);
    for (const { containerId, container } of names.containers) {
      owners.set(containerId, names.pod);
      containers.set(containerId, container);
    }
  }

  /** Adds an event, and those that were waiting for the ids that it reveals. */
  function claim(name: string, first: Numbered<Event>): void {
    const claimed = [first];
    for (const { event } of claimed) {
      const { containerId, container } = event;
      if (containerId !== undefined && container !== undefined) {
        containers.set(containerId, container);
      }
      for (const id of idsOf(event)) {
        owners.set(id, name);
        for (const waiting of unnamed.take(id)) claimed.push(waiting);
      }
    }
    for (const numbered of claimed.sort(byOrder)) {
      const key = JSON.stringify([nodeKeyOf(numbered.event), name]);
      const draft = drafts.get(key) ?? openDraft(name, numbered.event, maxEvents);
      drafts.set(key, draft);
      draft.events.add(numbered);
      if (numbered.event.podUid !== undefined) draft.podUids.add(numbered.event.podUid);
    }
  }

  function toTimeline({ heading, podUids, events }: TimelineDraft<Event>): PodTimeline<Event> {
    const named = events
      .items()
      .sort(byOrder)
      .map(({ event }) => {
        const container = event.container ?? containers.get(event.containerId ?? '');
        return copyJson({ ...event, pod: heading.pod, container });
      });
    return { ...heading, podUids: [...podUids], events: named, omitted: events.omitted() };
  }

  return {
    push(event) {
      order++;
      const names = podsNamedBy(event);
      const ids = idsOf(event);
      const owner = ids.map((id) => owners.get(id)).find(Boolean);
      if (names.length > 0) {
        for (const name of new Set(names.filter(isWanted))) {
          claim(detach(name), { order, event: copyJson(event) });
        }
      } else if (owner !== undefined) {
        claim(owner, { order, event: copyJson(event) });
      } else if (ids.length > 0) {
        const copy = copyJson(event);
        unnamed.add(idsOf(copy), { order, event: copy });
      }
    },
    result: () => Array.from(drafts.values(), toTimeline),
  };
}

function openDraft<Event>(
  pod: string,
  { host, source }: EventBase,
  size: number,
): TimelineDraft<Event> {
  return {
    heading: { pod, ...(host !== undefined && { host }), ...(source !== undefined && { source }) },
    podUids: new Set(),
    events: createSample(size),
  };
}

function podsNamedBy(event: EventBase & { pods?: unknown }): string[] {
  if (event.pod !== undefined) return [event.pod];
  const pods: unknown[] = Array.isArray(event.pods) ? event.pods : [];
  return pods.filter((name) => typeof name === 'string');
}

function idsOf({ podUid, containerId }: EventBase): string[] {
  return [podUid, containerId].filter((id) => id !== undefined);
}

function byOrder(a: Numbered<unknown>, b: Numbered<unknown>): number {
  return a.order - b.order;
}
