// The faults that objects state: unhealthy Pods, conditions of Nodes, and Events that recur.
import type { Finding } from '@kubeparse/report/internal';
import { type Inventory, type KnownEvent, type KnownPod, timeOf } from './inventory.js';
import { evidenceOfCondition, faultyConditions } from './nodes.js';
import type { Timeline } from './now.js';
import type { Explained } from './pod-causes.js';
import { STATED, type StatedProblemType } from './rows.js';

const MINUTE = 60_000;
/** A Pod that is younger, and has no error yet, is only starting. */
const START = 3 * MINUTE;
/** An Event recurs if it was last seen this lately, or within three of its own pauses. */
const RECENT = 10 * MINUTE;
const MIN_REPEATS = 3;
/** How a kubelet words what a status says in other ways. */
const CRASH_LOOP = 'Back-off restarting failed container';
const NOT_READY = 'Node not becoming ready';

const rowOf = (type: StatedProblemType): Finding['fallback'] => ({ type, ...STATED[type] });

export function findingOfPod(
  { pod, status, problem, cause, evidence }: Explained,
  inventory: Inventory,
  now: number,
): Finding {
  const [shown = { ...pod, text: status }] = cause ? [cause] : evidence;
  const { reason = '', exit } = problem ?? {};
  const isCrashLoop =
    reason === 'CrashLoopBackOff' ||
    (exit?.reason === reason && !pod.isFinished && pod.flappedAt > 0);
  const isWaiting =
    !exit &&
    !pod.isFinished &&
    (!cause || /^(?:Unschedulable|NotReady|ContainerCreating)$/.test(reason));
  const due = timeOf(pod.object?.metadata?.deletionTimestamp);
  const isOwnWords = cause?.kind === 'log' || exit?.reason === reason;
  return {
    text: shown.text,
    // What a container says as it exits is its own affair. The problem is that it keeps exiting.
    wordings: [
      ...(isOwnWords && exit?.reason !== 'OOMKilled' ? [] : [shown.text]),
      ...(isCrashLoop ? [CRASH_LOOP] : []),
    ],
    fallback: rowOf(exit?.reason === reason ? 'container-exited' : 'pod-unhealthy'),
    pod: pod.name,
    host: pod.host,
    source: shown.file,
    inputLine: shown.line ?? 1,
    ongoing: !(pod.isFinished && wasReplaced(pod, inventory)),
    minor:
      (isWaiting && now - pod.createdAt < START && !/Insufficient|not found/.test(shown.text)) ||
      now - due < MINUTE,
  };
}

/** A failed Pod stays in the cluster after a later one has done its work. */
function wasReplaced({ family, createdAt }: KnownPod, { pods }: Inventory): boolean {
  return [...pods.values()].some(
    (other) => other.isHealthy && other.family === family && other.readySince >= createdAt,
  );
}

export function findingsOfNodes({ nodes }: Inventory, { momentOf }: Timeline): Finding[] {
  return [...nodes.values()].flatMap((node) =>
    faultyConditions(node).map((condition) => {
      const { text, file, line = 1 } = evidenceOfCondition(node, condition);
      const wordings = condition.type === 'Ready' ? [text, NOT_READY] : [text];
      return {
        text,
        wordings,
        fallback: rowOf('node-pressure'),
        subject: node.name,
        host: node.name,
        source: file,
        inputLine: line,
        first: momentOf(timeOf(condition.lastTransitionTime)),
        ongoing: true,
        minor: false,
      };
    }),
  );
}

/** The warnings about other objects than Pods, and about Pods where the bundle has none of their namespace. */
export function findingsOfEvents(
  { events, pods }: Inventory,
  { now, momentOf }: Timeline,
): Finding[] {
  const namespaces = new Set([...pods.keys()].map((pod) => pod.split('/', 1).join()));
  return [...events.values()].flat().flatMap((event) => {
    const { kind = '', namespace, name = '' } = event.about;
    if (
      !event.isWarning ||
      (kind === 'Pod' && namespaces.has(namespace ?? '')) ||
      !recurs(event, now)
    )
      return [];
    const { message: text, file: source, line: inputLine, count: records, first, last } = event;
    const subject = `${kind} ${[namespace, name].filter(Boolean).join('/')}`;
    const pod = kind === 'Pod' ? `${namespace ?? ''}/${name}` : undefined;
    return {
      text,
      wordings: [text],
      fallback: rowOf('warning-event'),
      subject,
      pod,
      source,
      inputLine,
      records,
      first: momentOf(first),
      last: momentOf(last),
      ongoing: true,
      minor: false,
    };
  });
}

function recurs({ count, first, last }: KnownEvent, now: number): boolean {
  const pause = (last - first) / (count - 1);
  return (
    count >= MIN_REPEATS &&
    last - first >= MINUTE &&
    now - last <= Math.max(RECENT, Math.min(3 * pause, 3 * RECENT))
  );
}
