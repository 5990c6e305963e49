import { releaseFor } from '../defaults/release.js';
import type { ContainerState, ContainerStatus } from '../generated/types.js';
import type { Lenient, PodInput } from '../pod-input.js';
import { epochOf, formatAge } from './age.js';
import { podCondition } from './condition.js';
import { isSidecar } from './containers.js';
import { expectPod } from './expect-pod.js';

/** The columns of `kubectl get pods`. */
export interface PodSummary {
  /** Ready containers out of all, such as `1/2`. Sidecars count, other init containers do not. */
  ready: string;
  /** The first number of `ready`. */
  readyContainers: number;
  /** The second number of `ready`. */
  containers: number;
  /** Such as `Running`, `Init:0/2` or `CrashLoopBackOff`. Empty for a Pod without a status. */
  status: string;
  /** Those of plain init containers count only while the Pod is initializing. */
  restarts: number;
  /** The AGE column, such as `3d4h`. Needs the option `now` and a `creationTimestamp`. */
  age?: string;
  /** The same in whole seconds, to sort by. Negative for a Pod that was created after `now`. */
  ageSeconds?: number;
  /** The `5m` of `3 (5m ago)` in the RESTARTS column, where kubectl shows it. Needs `now`. */
  lastRestartAge?: string;
}

/** The clock and the release of `podSummary`. */
export interface PodSummaryOptions {
  /** The moment from which ages are counted back; a number is milliseconds since 1970. */
  now?: Date | number | undefined;
  /**
   * The version of the API server, which computes the columns. From 1.35, STATUS prefers a failed
   * container to a completed one. Before 1.31, a finished Pod is `Terminating` while it is deleted.
   *
   * @defaultValue 1.34
   */
  version?: string | undefined;
}

type Status = Lenient<ContainerStatus>;

/** What some of the containers contribute to the columns. */
interface Tally {
  /** Their word for the STATUS column, if they have one. */
  reason: string | undefined;
  ready: number;
  /** Those whose restarts count. */
  counted: readonly Status[];
}

/**
 * READY, STATUS and RESTARTS as `kubectl get pods` shows them. STATUS is not the phase:
 * it is the most telling reason among the Pod's and its containers'.
 *
 * @throws RangeError if `now` is not a valid time, or `version` is not a version.
 * @example
 * ```ts
 * import { podSummary } from 'kubeparse/pod';
 *
 * const pod = {
 *   metadata: { creationTimestamp: '2025-03-01T08:00:00Z' },
 *   spec: { containers: [{ name: 'app' }] },
 *   status: {
 *     phase: 'Running',
 *     containerStatuses: [{ name: 'app', restartCount: 4, state: { waiting: { reason: 'CrashLoopBackOff' } } }],
 *   },
 * };
 * const { ready, status, restarts, age } = podSummary(pod, { now: new Date('2025-03-04T12:00:00Z') });
 * console.log(`${ready} ${status} ${restarts} ${age}`); // 0/1 CrashLoopBackOff 4 3d4h
 * ```
 * @category Ask about a Pod
 */
export function podSummary(pod: PodInput, { now, version }: PodSummaryOptions = {}): PodSummary {
  expectPod(pod);
  const { minor } = releaseFor(version);
  const sidecars = pod.spec?.initContainers?.filter(isSidecar) ?? [];
  const { reason, ready, counted } = tallyContainers(
    pod,
    new Set(sidecars.map(({ name }) => name)),
    minor,
  );
  const containers = (pod.spec?.containers?.length ?? 0) + sidecars.length;
  const summary: PodSummary = {
    ready: `${ready}/${containers}`,
    readyContainers: ready,
    containers,
    status: deletionReason(pod, minor) ?? reason ?? '',
    restarts: counted.reduce((sum, { restartCount }) => sum + (restartCount ?? 0), 0),
  };
  if (now === undefined) return summary;

  const present = Number(now);
  if (!Number.isFinite(present)) {
    throw new RangeError('`now` must be a valid Date, or milliseconds since 1970');
  }
  const created = epochOf(pod.metadata?.creationTimestamp);
  const restarted = summary.restarts === 0 ? undefined : lastExitOf(counted);
  if (created !== undefined) {
    summary.age = formatAge(present - created);
    summary.ageSeconds = Math.floor((present - created) / 1000);
  }
  if (restarted !== undefined) summary.lastRestartAge = formatAge(present - restarted);
  return summary;
}

type Names = ReadonlySet<string | undefined>;

/** Follows `printPod` of `pkg/printers/internalversion/printers.go`. */
function tallyContainers(pod: PodInput, sidecars: Names, minor: number): Tally {
  const init = tallyInitContainers(pod, sidecars);
  // A sidecar that crashes later blocks the init sequence again, but the Pod stays initialized.
  if (init.reason !== undefined && podCondition(pod, 'Initialized')?.status !== 'True') return init;

  const statuses = pod.status?.containerStatuses ?? [];
  const reasons = statuses.map(({ state }) => troubleOf(state));
  const running = statuses.filter(
    ({ ready, state }, index) => ready && state?.running && reasons[index] === undefined,
  );
  const reason = reasons.find((found) => found !== undefined) ?? init.reason ?? ownReason(pod);
  return {
    reason: reason === 'Completed' ? insteadOfCompleted(pod, running.length > 0, minor) : reason,
    ready: init.ready + running.length,
    counted: [...init.counted.filter(({ name }) => sidecars.has(name)), ...statuses],
  };
}

/** Reads up to the first init container that holds up the rest; kubectl never sees those after it. */
function tallyInitContainers({ spec, status }: PodInput, sidecars: Names): Tally {
  const statuses = status?.initContainerStatuses ?? [];
  let readySidecars = 0;
  for (const [index, { name, state, started, ready }] of statuses.entries()) {
    if (state?.terminated && !state.terminated.exitCode) continue;
    if (started && sidecars.has(name)) {
      if (ready) readySidecars++;
      continue;
    }
    const progress = `${index}/${spec?.initContainers?.length ?? 0}`;
    const reason = `Init:${initTroubleOf(state) ?? progress}`;
    return { reason, ready: readySidecars, counted: statuses.slice(0, index + 1) };
  }
  return { reason: undefined, ready: readySidecars, counted: statuses };
}

type State = Lenient<ContainerState> | undefined;

function troubleOf(state: State): string | undefined {
  return nonEmpty(state?.waiting?.reason) ?? exitOf(state);
}

function initTroubleOf(state: State): string | undefined {
  const waiting = nonEmpty(state?.waiting?.reason);
  return exitOf(state) ?? (waiting === 'PodInitializing' ? undefined : waiting);
}

/** The word for a container that has ended: its reason, or else its signal or exit code. */
export function exitOf(state: State): string | undefined {
  if (!state?.terminated) return undefined;
  const { reason, signal, exitCode } = state.terminated;
  return nonEmpty(reason) ?? (signal ? `Signal:${signal}` : `ExitCode:${exitCode ?? 0}`);
}

function ownReason({ status }: PodInput): string | undefined {
  const isGated = status?.conditions?.some(
    ({ type, reason }) => type === 'PodScheduled' && reason === 'SchedulingGated',
  );
  return isGated ? 'SchedulingGated' : (nonEmpty(status?.reason) ?? status?.phase);
}

/** One completed container does not speak for a Pod in which others run, or have failed. */
function insteadOfCompleted({ status }: PodInput, hasRunning: boolean, minor: number): string {
  const isReady = status?.conditions?.some(
    (condition) => condition.type === 'Ready' && condition.status === 'True',
  );
  if (hasRunning && isReady) return 'Running';
  const failed = status?.containerStatuses?.find(
    ({ state }) => !state?.waiting?.reason && state?.terminated?.exitCode,
  );
  const failure = minor >= 35 ? exitOf(failed?.state) : undefined;
  return failure ?? (hasRunning ? 'NotReady' : 'Completed');
}

function deletionReason(pod: PodInput, minor: number): string | undefined {
  if (!pod.metadata?.deletionTimestamp) return undefined;
  if (pod.status?.reason === 'NodeLost') return 'Unknown';
  return isFinished(pod) && minor >= 31 ? undefined : 'Terminating';
}

/** Whether all containers of a Pod have ended for good. */
export function isFinished({ status }: PodInput): boolean {
  return status?.phase === 'Succeeded' || status?.phase === 'Failed';
}

function lastExitOf(statuses: readonly Status[]): number | undefined {
  const exits = statuses.flatMap(
    ({ lastState }) => epochOf(lastState?.terminated?.finishedAt) ?? [],
  );
  return exits.length === 0 ? undefined : exits.reduce((a, b) => Math.max(a, b));
}

/** Go cannot tell an empty string from an absent one. */
function nonEmpty(text: string | undefined): string | undefined {
  return text === '' ? undefined : text;
}
