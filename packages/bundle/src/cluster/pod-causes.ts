// The root cause of an unhealthy Pod, which its status often does not have.
import { type Pod, type PodProblem, podProblems, podReferences, podSummary } from '@kubeparse/pod';
import { findCauseEvents, isAboutPod } from '@kubeparse/pod/internal';
import type { Evidence } from '../types.js';
import type { ContainerLogs } from './container-logs.js';
import { type Inventory, type KnownEvent, type KnownPod, keyOf } from './inventory.js';
import { evidenceOfCondition, faultyConditions, isLost } from './nodes.js';
import { relapseOf } from './relapses.js';

/** What is known of why a Pod is unhealthy. */
export interface Explained {
  readonly pod: KnownPod;
  readonly status: string;
  readonly problem: PodProblem | undefined;
  /** The evidence of the root cause, or else its status. */
  readonly cause: Evidence;
  /** Whether anything tells more than that it waits or backs off. */
  readonly isExplained: boolean;
  /** Whether it is ready, and its crashes may have ended. */
  readonly isDoubtful?: boolean;
  readonly evidence: Evidence[];
}

/** What the logs say of a Pod. */
export interface PodLogs extends Pick<ContainerLogs, 'lastWords' | 'wordsOf'> {
  /** The kubelet's latest error about it. */
  kubeletError(pod: string): Evidence | undefined;
}

/** These only say that something is going on, or that an earlier error is still in the way. */
const SAYS_NOTHING =
  /^(?:[Bb]ack-off \S+ restarting|Back-off pulling image "[^"]*"$|it is running, but|containers with |this init container)/;
/** What a container may suffer only because another of its Pod is down. */
const MAY_FOLLOW_NEIGHBOUR = /^(?:Liveness|Startup) probe |(?:127\.0\.0\.1|localhost|::1\]?):\d/;
const FOLLOWS_FROM_NODE =
  /node\.kubernetes\.io\/(?:not-ready|unreachable|[\w-]*(?:pressure|unavailable))|network is not ready|NetworkPluginNotReady/;

/** Gives `undefined` for a Pod that is healthy, on a node that still reports. */
export function explainPod(
  pod: KnownPod,
  inventory: Inventory,
  logs: PodLogs,
  now: number,
): Explained | undefined {
  const { object, file, line } = pod;
  const node = inventory.nodes.get(pod.host ?? '');
  const ofNode = node && faultyConditions(node).map((one) => evidenceOfCondition(node, one))[0];
  if (ofNode && isLost(node) && !pod.isFinished) {
    const stale: Evidence = {
      kind: 'status',
      file,
      line,
      text: 'Its status is from before the node was lost',
    };
    return {
      pod,
      status: 'NodeLost',
      problem: undefined,
      cause: ofNode,
      isExplained: true,
      evidence: [ofNode, stale],
    };
  }
  if (!object) return undefined;
  const events = eventsOf(pod, inventory);
  const stated = podProblems(object, { showSecrets: true }) ?? [];
  const isRunning = !pod.isFinished && stated.every(({ reason }) => reason === 'NotReady');
  const relapse = isRunning ? relapseOf(pod, events, inventory, now) : undefined;
  if (pod.isHealthy && !relapse) return undefined;

  // The restarts of a ready sidecar do not explain why another container is not ready.
  const isRelevant =
    pod.isHealthy || stated.some((one) => one.container === relapse?.problem.container);
  const problems = relapse && isRelevant ? [relapse.problem, ...stated] : stated;
  const explained = problems.map((problem) => ({
    problem,
    causes: causesOf(problem, pod, events, logs, problem === relapse?.problem),
  }));
  // The other containers of a Pod are often not ready only because one has failed.
  const isVague = ({ problem, causes: [cause] }: (typeof explained)[number]): number =>
    Number(!cause) * 4 +
    Number(/^(?:NotReady|Terminating)/.test(problem.reason)) * 2 +
    Number(MAY_FOLLOW_NEIGHBOUR.test(cause?.text ?? ''));
  const { problem, causes = [] } = explained.sort((a, b) => isVague(a) - isVague(b))[0] ?? {};
  const text = causes[0]?.text ?? '';
  const nodes = node ? [node] : [...inventory.nodes.values()];
  const deeper =
    FOLLOWS_FROM_NODE.test(text) && !/Insufficient|didn't match/.test(text)
      ? nodes.flatMap((one) =>
          faultyConditions(one).map((condition) => evidenceOfCondition(one, condition)),
        )
      : /PersistentVolumeClaim|persistentvolumeclaim/.test(text)
        ? eventsOfClaims(object, inventory)
        : [];
  const statuses = problems.map((one): Evidence => ({
    kind: 'status',
    file,
    line,
    text: statusText(one),
  }));
  const found = [
    ...deeper.slice(0, 1),
    ...causes,
    ...(causes.length === 0 && ofNode && !pod.isFinished ? [ofNode] : []),
  ];
  const evidence = [...found, ...(causes.some(({ kind }) => kind === 'status') ? [] : statuses)];
  const { status } = podSummary(object);
  const cause = found[0] ?? {
    kind: 'status',
    file,
    line,
    text: problem ? statusText(problem) : status,
  };
  const isDoubtful = pod.isHealthy && relapse?.isDoubtful === true && !logs.kubeletError(pod.name);
  return { pod, status, problem, cause, isExplained: found.length > 0, isDoubtful, evidence };
}

/** The Events of this very Pod, the latest first. */
export function eventsOf({ name, object }: KnownPod, { events }: Inventory): KnownEvent[] {
  const all = events.get(keyOf('Pod', ...name.split('/'))) ?? [];
  return all
    .filter((event) => object && isAboutPod(event, object))
    .sort((a, b) => b.last - a.last || 0);
}

export function evidenceOfEvent({ file, line, message }: KnownEvent): Evidence {
  return { kind: 'event', file, line, text: message };
}

/** What tells why a Pod has one problem, the best first. */
function causesOf(
  problem: PodProblem,
  pod: KnownPod,
  events: readonly KnownEvent[],
  logs: PodLogs,
  isRestarted: boolean,
): Evidence[] {
  const { container, reason, message = '', exit } = problem;
  const status = (text: string): Evidence => ({
    kind: 'status',
    file: pod.file,
    line: pod.line,
    text,
  });
  const { cause, suspect } = findCauseEvents(problem, events);
  const hasEnded = exit !== undefined && (reason === 'CrashLoopBackOff' || reason === exit.reason);
  const final = hasEnded && exit.message && logs.wordsOf(exit.message);
  return [
    hasEnded &&
      exit.reason === 'OOMKilled' &&
      status(`The container ${container ?? ''} reached its memory limit (OOMKilled)`),
    cause && evidenceOfEvent(cause),
    message !== '' && !SAYS_NOTHING.test(message) && status(message),
    final && status(final),
    (hasEnded || reason === 'NotReady' || reason === 'Initializing') &&
      logs.lastWords(
        pod.name,
        container,
        isRestarted ? 'restarted' : hasEnded ? 'ended' : 'running',
      ),
    !hasEnded && logs.kubeletError(pod.name),
    suspect && evidenceOfEvent(suspect),
  ].filter((found) => typeof found === 'object');
}

function statusText({ container, reason, message, exit }: PodProblem): string {
  const ending = exit && `last exit: ${exit.reason} (exit code ${exit.exitCode})`;
  return [container && `container ${container}`, reason, message?.trim(), ending]
    .filter(Boolean)
    .join(': ');
}

function eventsOfClaims(pod: Pod, { events }: Inventory): Evidence[] {
  const claims = podReferences(pod).filter(({ kind }) => kind === 'PersistentVolumeClaim');
  return claims
    .flatMap(({ kind, name }) => events.get(keyOf(kind, pod.metadata.namespace, name)) ?? [])
    .sort((a, b) => Number(b.isWarning) - Number(a.isWarning))
    .map(evidenceOfEvent);
}
