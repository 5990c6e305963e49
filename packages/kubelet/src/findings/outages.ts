import type { Collector } from '@kubeparse/core';
import { collect, copyJson, detach, limitOf } from '@kubeparse/core/internal';
import { type KlogTime, secondsBetween } from '@kubeparse/klog';
import { UNNAMED_HOSTS } from '@kubeparse/klog/internal';
import type { EventBase, EventPlace, KubeletEvent } from '../events/event.js';
import { DEFAULT_MAX_EVIDENCE, type Finding, nodeKeyOf, openingOf, placeOf } from './finding.js';
import { type Sample, createSample } from './sample.js';

/** A stretch of time in which a node could not take Pods. */
export interface Outage extends Finding {
  /**
   * `unregistered` runs from the first attempt to register, if it failed, to the success.
   * `not-ready` runs from the Ready condition turning false to its turning true. A missing network,
   * a stale PLEG and a runtime that is down also start one: a node that was never ready logs no change.
   */
  type: 'unregistered' | 'not-ready';
  /** Absent if the log does not show an end. Turning ready is mostly logged only from `-v=2`. */
  end?: KlogTime;
  /**
   * Present if `end` is the last record that reports the fault, after which the kubelet ran for over
   * a minute without repeating it.
   */
  endInferred?: true;
  /** From `start` to `end`; absent without an end, or if the clock was set back past the start. */
  seconds?: number;
  /** The most frequent of `reasons`; of equally frequent ones, the earliest. */
  reason?: string;
  /** The first ten different errors or condition messages, in order, and how often each came. */
  reasons: { reason: string; records: number }[];
  /** How many times the kubelet started meanwhile. A restart does not end an outage. */
  kubeletRestarts: number;
}

/** How much is kept of each outage. */
export interface FindOutagesOptions {
  /** The most records listed as `evidence`. Default: 20. */
  maxEvidence?: number | undefined;
}

interface OutageDraft {
  outage: Omit<Outage, 'evidence' | 'reason'>;
  evidence: Sample<EventPlace>;
  /** Whether only repeating faults prove it, and no record of the Ready condition. */
  isInferred?: boolean;
  /** The first event since the latest of those faults, or since a start. */
  quietSince?: KlogTime | undefined;
}

interface NodeState extends Partial<Record<Outage['type'], OutageDraft | undefined>> {
  /** An attempt to register whose outcome is not known yet. */
  attempt?: EventPlace | undefined;
}

const MAX_REASONS = 10;
const FAULTS = ['network-not-ready', 'pleg-unhealthy', 'runtime-down'] as const;
const RELEVANT = [
  'kubelet-started',
  'node-registering',
  'node-registration-failed',
  'node-registered',
  'node-not-ready',
  'node-ready',
  ...FAULTS,
] as const;
/** A kubelet repeats the faults that keep it from being ready every 5 seconds or sooner. */
const MAX_SILENT_SECONDS = 60;
/** Faults that began earlier than this before the condition are an outage of their own. */
const MAX_LEAD_SECONDS = 300;

type NodeEvent = KubeletEvent<(typeof RELEVANT)[number]>;

function isRelevant(event: EventBase): event is NodeEvent {
  return (RELEVANT as readonly string[]).includes(event.type);
}

/**
 * Finds when each node was unregistered or not ready, in the order in which the log shows it.
 * Repeated records are one outage, and a registration that succeeds at once is none.
 *
 * @throws RangeError if `maxEvidence` is not a count.
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { findOutages, toEvent } from 'kubeparse/kubelet';
 *
 * const log = `
 * I0307 09:15:00.000000     812 status.go:75] "Attempting to register node" node="node-a"
 * E0307 09:15:00.100000     812 status.go:97] "Unable to register node with API server" err="EOF"
 * I0307 09:15:42.000000     812 status.go:78] "Successfully registered node" node="node-a"
 * `;
 * const events = parseLog(log).flatMap((entry) => toEvent(entry) ?? []);
 * const [outage] = findOutages(events);
 * console.log(outage?.type, outage?.seconds, outage?.reason); // unregistered 42 EOF
 * ```
 * @category Find events in a log
 */
export function findOutages(
  events: Iterable<KubeletEvent | EventBase>,
  options?: FindOutagesOptions,
): Outage[] {
  return collect(createOutageCollector(options), events);
}

/**
 * {@link findOutages} for a stream. Its memory grows with the outages, not with the log.
 *
 * @category Find events in a log
 */
export function createOutageCollector(
  options: FindOutagesOptions = {},
): Collector<KubeletEvent | EventBase, Outage[]> {
  const maxEvidence = limitOf('maxEvidence', options.maxEvidence ?? DEFAULT_MAX_EVIDENCE);
  const drafts: OutageDraft[] = [];
  const nodes = new Map<string, NodeState>();

  function open(type: Outage['type'], event: EventPlace, attempt?: EventPlace): OutageDraft {
    const opening = openingOf(attempt ?? event);
    const draft: OutageDraft = {
      outage: { type, ...opening, records: 0, reasons: [], kubeletRestarts: 0 },
      evidence: createSample(maxEvidence),
    };
    if (attempt) draft.evidence.add(attempt);
    drafts.push(draft);
    return draft;
  }

  function update(node: NodeState, event: NodeEvent): void {
    switch (event.type) {
      case 'kubelet-started':
        // Registering runs beside this record and may be logged first, so `attempt` stays.
        for (const draft of [node.unregistered, node['not-ready']]) {
          if (draft) draft.outage.kubeletRestarts++;
        }
        break;
      case 'node-registering':
        node.attempt = placeOf(event);
        break;
      case 'node-registration-failed':
        node.unregistered ??= open('unregistered', event, node.attempt);
        report(node.unregistered, event, event.error);
        break;
      case 'node-registered':
        close(node.unregistered, event);
        node.unregistered = node.attempt = undefined;
        break;
      case 'node-not-ready':
        supersedeInferred(node, event);
        report((node['not-ready'] ??= open('not-ready', event)), event, event.reason);
        break;
      case 'network-not-ready':
      case 'pleg-unhealthy':
      case 'runtime-down': {
        const draft = node['not-ready'] ?? open('not-ready', event);
        draft.isInferred ??= node['not-ready'] === undefined;
        node['not-ready'] = draft;
        if (!draft.isInferred) break;
        report(draft, event, 'reason' in event ? event.reason : withoutAge(event.error));
        break;
      }
      case 'node-ready':
        close(node['not-ready'], event);
        node['not-ready'] = undefined;
    }
  }

  /** The condition says when the node turned, so it replaces the faults just before it. */
  function supersedeInferred(node: NodeState, { time }: EventPlace): void {
    const draft = node['not-ready'];
    if (!draft?.isInferred) return;
    if (secondsBetween(draft.outage.start, time) > MAX_LEAD_SECONDS) endAtLastFault(draft);
    else drafts.splice(drafts.lastIndexOf(draft), 1);
    node['not-ready'] = undefined;
  }

  function takeUnnamed({ host }: EventPlace): NodeState | undefined {
    if (host === undefined) return undefined;
    const key = UNNAMED_HOSTS.map((name) => nodeKeyOf({ host: name })).find((one) =>
      nodes.has(one),
    );
    if (key === undefined) return undefined;
    const node = nodes.get(key);
    nodes.delete(key);
    return node;
  }

  return {
    push(event) {
      if (nodes.size === 0 && !isRelevant(event)) return;
      const key = nodeKeyOf(event);
      // All states have one shape, so that the engine keeps its compiled code.
      const node = nodes.get(key) ??
        takeUnnamed(event) ?? {
          attempt: undefined,
          unregistered: undefined,
          'not-ready': undefined,
        };
      endIfSilent(node, event);
      if (isRelevant(event)) update(node, event);
      if (!(node.attempt ?? node.unregistered ?? node['not-ready'])) nodes.delete(key);
      else if (!nodes.has(key)) nodes.set(detach(key), node);
    },
    result: () => drafts.map(toOutage),
  };
}

function report(
  { outage, evidence }: OutageDraft,
  event: EventPlace,
  reason: string | undefined,
): void {
  const place = placeOf(event);
  evidence.add(place);
  outage.last = place.time;
  outage.records++;
  const known = outage.reasons.find((each) => each.reason === reason);
  if (known) known.records++;
  else if (reason !== undefined && outage.reasons.length < MAX_REASONS) {
    outage.reasons.push({ reason: detach(reason), records: 1 });
  }
}

function close(draft: OutageDraft | undefined, event: EventPlace): void {
  if (!draft) return;
  const place = placeOf(event);
  const seconds = secondsBetween(draft.outage.start, place.time);
  draft.evidence.add(place);
  draft.outage.end = place.time;
  // A clock that was set back meanwhile leaves the length unknown.
  if (seconds >= 0) draft.outage.seconds = seconds;
}

/** Below `-v=2` a kubelet does not log that it turned ready: it only stops logging the fault. */
function endIfSilent(node: NodeState, event: EventBase): void {
  const draft = node['not-ready'];
  if (!draft?.isInferred || event.type === 'node-ready') return;
  const resets = event.type === 'kubelet-started' || FAULTS.some((type) => type === event.type);
  draft.quietSince = resets ? undefined : (draft.quietSince ?? event.time);
  if (!draft.quietSince || secondsBetween(draft.quietSince, event.time) <= MAX_SILENT_SECONDS)
    return;
  endAtLastFault(draft);
  node['not-ready'] = undefined;
}

function endAtLastFault({ outage }: OutageDraft): void {
  outage.end = outage.last;
  outage.endInferred = true;
  outage.seconds = Math.max(0, secondsBetween(outage.start, outage.last));
}

/** A stale PLEG is one reason, although each record gives another age. */
function withoutAge(error: string): string {
  return error.replace(/last seen active \S+ ago/, 'last seen active * ago');
}

function toOutage({ outage, evidence }: OutageDraft): Outage {
  const [commonest] = outage.reasons.toSorted((a, b) => b.records - a.records);
  return copyJson({
    ...outage,
    ...(commonest && { reason: commonest.reason }),
    evidence: evidence.items(),
  });
}
