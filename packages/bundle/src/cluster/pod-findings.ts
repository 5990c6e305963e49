// What an unhealthy Pod counts as in a report.
import type { Finding } from '@kubeparse/report/internal';
import { type Inventory, type KnownPod, TELLING_REASONS, timeOf } from './inventory.js';
import { isChanging } from './nodes.js';
import { type Explained, eventsOf } from './pod-causes.js';
import { rowOf } from './rows.js';

const MINUTE = 60_000;
/** A Pod that is younger, and has no error yet, is only starting. */
const START = 3 * MINUTE;
const WAITING = /^(?:Unschedulable|NotReady|ContainerCreating|Completed)$/;
/** These reasons name the step that failed, which says more than its error: a refused certificate may be a registry's. */
const FAILED_STEP = /Image|\wError$/;
/** No wait mends these. A selector may still fit a node that has a taint of its start. */
const LASTING =
  /Insufficient|not found|^(?!.*node\.[\w.]*kubernetes\.io\/).*didn't match (?:Pod's )?node /;
/** A Pod that ended longer ago is not what its cluster suffers from now. */
const LONG_AGO = 24 * 60 * MINUTE;

/** `isReplaced` is whether a later Pod has done its work. */
export function findingOfPod(
  explained: Explained,
  isReplaced: boolean,
  inventory: Inventory,
  now: number,
): Finding {
  const { pod, problem, cause, isExplained } = explained;
  const { reason = '', exit } = problem ?? {};
  const hasExited = exit?.reason === reason;
  const isCrashLoop =
    reason === 'CrashLoopBackOff' || (hasExited && !pod.isFinished && pod.flappedAt > 0);
  // What a container says as it exits is its own affair. The problem is that it exits.
  const isOwnWords =
    isExplained &&
    (isCrashLoop || hasExited) &&
    cause.kind !== 'event' &&
    exit?.reason !== 'OOMKilled';
  const wordings = FAILED_STEP.test(reason) ? [`${reason}: ${cause.text}`, reason] : [cause.text];
  return {
    text: cause.text,
    wordings: isOwnWords ? [] : wordings,
    fallback: rowOf(isCrashLoop ? 'crash-loop' : hasExited ? 'container-exited' : 'pod-unhealthy'),
    pod: pod.name,
    host: pod.host,
    source: cause.file,
    inputLine: cause.line ?? 1,
    ongoing: !isReplaced,
    minor: isStarting(explained, inventory, now) || isUsual(explained, inventory, now),
  };
}

function isStarting(
  { pod, problem, cause, isExplained }: Explained,
  inventory: Inventory,
  now: number,
): boolean {
  const isWaiting =
    !problem?.exit?.exitCode &&
    !pod.isFinished &&
    pod.flappedAt < 0 &&
    (!isExplained || WAITING.test(problem?.reason ?? ''));
  // In a list of Pods alone, the newest Pod looks young however long ago it was created.
  const isDated = inventory.nodes.size + inventory.events.size > 0;
  const isYoung =
    now - pod.createdAt < START + startupTimeOf(pod, problem) && (isDated || !isExplained);
  const awaitsNode = eventsOf(pod, inventory).some(({ reason }) =>
    TELLING_REASONS.nodeIsComing.includes(reason),
  );
  return isWaiting && isYoung && (awaitsNode || !LASTING.test(cause.text));
}

/** How long its startup probe lets a running container take, unless it has been restarted. */
function startupTimeOf({ object }: KnownPod, problem: Explained['problem']): number {
  const isIt = ({ name }: { name: string }): boolean => name === problem?.container;
  const probe = object?.spec.containers.find(isIt)?.startupProbe;
  const { started, state } = object?.status?.containerStatuses?.find(isIt) ?? {};
  if (!probe || problem?.exit || !state?.running || started !== false) return 0;
  const { initialDelaySeconds = 0, failureThreshold = 3, periodSeconds = 10 } = probe;
  return 1000 * (initialDelaySeconds + failureThreshold * periodSeconds);
}

/** The other states in which a healthy cluster has Pods that are not ready. */
function isUsual(
  { pod, status, problem, isDoubtful = false }: Explained,
  inventory: Inventory,
  now: number,
): boolean {
  const { metadata, spec } = pod.object ?? {};
  const isStopping = now - timeOf(metadata?.deletionTimestamp) < MINUTE;
  // A pipeline's steps end one after another. In a Job, what runs on is a sidecar that holds it open.
  const hasEnded = status === 'Completed' || (problem?.reason === 'Completed' && !pod.isOfJob);
  const hasJustSucceeded = hasEnded && (spec?.restartPolicy ?? 'Always') !== 'Always';
  return (
    isDoubtful ||
    isStopping ||
    hasJustSucceeded ||
    problem?.reason === 'SchedulingGated' ||
    (pod.isFinished && pod.readySince > 0 && now - pod.readySince > LONG_AGO) ||
    isChanging(inventory.nodes.get(pod.host ?? ''), inventory, now)
  );
}
