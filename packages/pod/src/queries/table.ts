import { type Collector, type Diagnostic, maskSecrets, quantityToNumber } from '@kubeparse/core';
import { copyJson } from '@kubeparse/core/internal';
import type { WatchEventType } from '@kubeparse/yaml';
import { releaseFor } from '../defaults/release.js';
import type { PodInput } from '../pod-input.js';
import { type EventFacts, type EventInput, factsOfEvent, identityOfPod } from './events.js';
import { type PodProblem, type PodProblemsOptions, podProblems, withCauses } from './problems.js';
import { podRequests } from './resources.js';
import { type PodSummary, type PodSummaryOptions, isFinished, podSummary } from './summary.js';

/** The columns of one Pod. What the Pod does not say is absent. */
export interface PodRow extends PodSummary {
  /** The Pod's `metadata.namespace`. */
  namespace?: string;
  /** Its name, or its `generateName` followed by `*`. */
  name?: string;
  /** Its CPU request in cores, as `podRequests` counts it. */
  cpu?: number;
  /** Its memory request in bytes, as `podRequests` counts it. */
  memory?: number;
  /** Its first IP address. */
  ip?: string;
  /** The node that it is bound to. */
  node?: string;
  /** Whether it has succeeded or failed, so that its node has the resources back. */
  finished: boolean;
  /** What `podProblems` gives. Present only with the option `problems`, for a Pod with a status. */
  problems?: PodProblem[];
}

/** The Pods of a dump or a watch, each in its latest state. */
export interface PodTable {
  /** In the order in which they first appeared. */
  pods: PodRow[];
  /** The requests of the Pods that have not finished, in cores and bytes. */
  total: { cpu?: number; memory?: number };
  /** How many times a later state of a Pod replaced its row. */
  replaced: number;
  /** How many rows a `DELETED` event removed. */
  deleted: number;
  /** False if the input had an error or text that was dropped, so that Pods, or parts of them, may be missing. */
  complete: boolean;
}

/** The clock and the release of a table, and whether it says what is wrong with each Pod. */
export interface PodTableOptions extends PodSummaryOptions, PodProblemsOptions {
  /**
   * Adds `problems` to each row. Their messages can take much more memory than the columns.
   *
   * @defaultValue false
   */
  problems?: boolean | undefined;
}

/** A result of `parsePodStream`. The collector also takes a Pod alone. */
export interface PodTableInput {
  /** The Pod. */
  value?: PodInput | undefined;
  /** `DELETED` removes the Pod from the table. */
  event?: WatchEventType | undefined;
  /** An Event, which may tell the `cause` of a problem. It may come before or after its Pod. */
  clusterEvent?: EventInput | undefined;
  /** An error among these, or a warning of dropped text, makes the table incomplete. */
  diagnostics?: readonly Diagnostic[] | undefined;
}

/**
 * Builds the table of `kubeparse pods` from one Pod at a time, and keeps only the columns. A Pod
 * that appears again with the same UID and name, as in watch output, replaces its earlier row.
 *
 * @throws RangeError if `version` is not a version.
 * @example
 * ```ts
 * import { createPodTableCollector } from 'kubeparse/pod';
 *
 * const containers = [{ resources: { requests: { cpu: '250m' } } }];
 * const table = createPodTableCollector();
 * for (const uid of ['a', 'b', 'a']) table.push({ value: { metadata: { uid }, spec: { containers } } });
 * const { pods, total } = table.result();
 * console.log(pods.length, total.cpu); // 2 0.5
 * ```
 * @category Ask about a Pod
 */
export function createPodTableCollector({
  events: given = [],
  ...options
}: PodTableOptions = {}): Collector<PodTableInput | PodInput, PodTable> {
  // A bad version is refused even if no Pod comes.
  releaseFor(options.version);
  const rows = new Map<string | number, { row: PodRow; identity: PodInput | undefined }>();
  const eventsByName = new Map<string | undefined, EventFacts[]>();
  const counts = { replaced: 0, deleted: 0, complete: true };
  let withoutUid = 0;

  function addEvent(event: EventInput): void {
    const facts = factsOfEvent(copyJson(event));
    if (facts.about.kind !== 'Pod') return;
    const events = eventsByName.get(facts.about.name) ?? [];
    eventsByName.set(facts.about.name, events);
    events.push(facts);
  }

  function explain(row: PodRow, identity: PodInput | undefined): PodRow {
    const events = eventsByName.get(row.name);
    if (!identity || !events) return row;
    const problems = withCauses(row.problems ?? [], identity, events);
    return { ...row, problems: options.showSecrets ? problems : maskSecrets(problems) };
  }

  given.forEach(addEvent);
  return {
    push(item) {
      const {
        value: pod,
        event,
        clusterEvent,
        diagnostics,
      }: PodTableInput = isBare(item) ? { value: item } : item;
      if (diagnostics?.some(isLoss)) counts.complete = false;
      if (clusterEvent && options.problems) addEvent(clusterEvent);
      if (!pod) return;
      const key = keyOf(pod, event !== undefined) ?? withoutUid++;
      if (event === 'DELETED') {
        if (rows.delete(key)) counts.deleted++;
        return;
      }
      if (rows.has(key)) counts.replaced++;
      const row = rowOf(pod, options);
      rows.set(key, { row, identity: row.problems?.length ? identityOfPod(pod) : undefined });
    },
    result() {
      const pods = Array.from(rows.values(), ({ row, identity }) => explain(row, identity));
      return { pods, total: totalOf(pods.filter(({ finished }) => !finished)), ...counts };
    },
  };
}

/** kubectl also drops the first of two files that were joined without `---`, so that is only a warning. */
function isLoss({ severity, code }: Diagnostic): boolean {
  return severity === 'error' || code === 'yaml/missing-separator' || code === 'yaml/ignored-text';
}

function isBare(item: PodTableInput | PodInput): item is PodInput {
  return !('value' in item || 'diagnostics' in item || 'event' in item || 'clusterEvent' in item);
}

/** The name is part of the key because a redacted dump may give all its Pods the same UID. */
function keyOf({ metadata }: PodInput, isWatched: boolean): string | undefined {
  const { uid, namespace, name } = metadata ?? {};
  // Joining makes a new string, which does not keep the input in memory.
  return uid || (isWatched && name) ? [uid, namespace, name].join('/') : undefined;
}

function rowOf(pod: PodInput, options: PodTableOptions): PodRow {
  const { namespace, name, generateName } = pod.metadata ?? {};
  const { cpu, memory } = podRequests(pod, options);
  const row = {
    namespace,
    name: !name && generateName ? `${generateName}*` : name,
    ...podSummary(pod, options),
    cpu: cpu && quantityToNumber(cpu),
    memory: memory && quantityToNumber(memory),
    ip: pod.status?.podIP,
    node: pod.spec?.nodeName,
    finished: isFinished(pod),
    problems: options.problems ? podProblems(pod, options) : undefined,
  };
  // The copy has no field that is `undefined`, and no slice of the input.
  return copyJson(row) as PodRow;
}

function totalOf(rows: readonly PodRow[]): PodTable['total'] {
  // Requests are whole thousandths, so in those units floating point adds them without error.
  const millicores = rows.flatMap(({ cpu }) => (cpu === undefined ? [] : Math.round(cpu * 1000)));
  const bytes = rows.flatMap(({ memory }) => memory ?? []);
  const sum = (amounts: number[]): number => amounts.reduce((a, b) => a + b);
  return {
    ...(millicores.length > 0 && { cpu: sum(millicores) / 1000 }),
    ...(bytes.length > 0 && { memory: sum(bytes) }),
  };
}
