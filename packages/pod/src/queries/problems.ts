import { maskSecrets } from '@kubeparse/core';
import { timeAsText } from '../decode/client-objects.js';
import type { ContainerState, ContainerStatus, PodCondition } from '../generated/types.js';
import type { Lenient, PodInput } from '../pod-input.js';
import { podCondition } from './condition.js';
import { type PodContainer, podContainers } from './containers.js';
import {
  type EventFacts,
  type EventInput,
  factsOfEvent,
  findCauseEvents,
  isAboutPod,
} from './events.js';
import { exitOf, isFinished } from './summary.js';

/** How a container ended. */
export interface ContainerExit {
  /** Such as `Error` or `OOMKilled`. */
  reason: string;
  /** The exit code of its process. */
  exitCode: number;
  /** Its termination message, which is often the end of its log. */
  message?: string;
}

/** One reason why a Pod is not running and ready. */
export interface PodProblem {
  /** The container concerned. Absent if the problem is that of the whole Pod. */
  container?: string;
  /** Kubernetes' word for it, such as `Unschedulable`, `Evicted` or `CrashLoopBackOff`. */
  reason: string;
  /** The details, if the status has any. */
  message?: string;
  /** The message of the Event that tells why, where the status does not. */
  cause?: string;
  /** How the container last ended, if it has. For a crash loop, this holds the cause. */
  exit?: ContainerExit;
}

/** What `podProblems` shows. */
export interface PodProblemsOptions {
  /** Events of either API. Those of other objects, and of an earlier Pod of this name, are passed over. */
  events?: readonly EventInput[] | undefined;
  /** Whether to leave the credentials in messages as the status has them. Default: `false`. */
  showSecrets?: boolean | undefined;
}

/**
 * Why a Pod is not healthy, from its status: first the problems of the whole Pod, then those of its
 * containers. A Pod is healthy if it has succeeded, or is running and ready, whatever its past
 * restarts. A manifest has no status, so for it the answer is `undefined`.
 *
 * @example
 * ```ts
 * import { podProblems } from 'kubeparse/pod';
 *
 * const state = { waiting: { reason: 'CrashLoopBackOff' } };
 * const lastState = { terminated: { reason: 'OOMKilled', exitCode: 137 } };
 * const [problem] = podProblems({
 *   spec: { containers: [{ name: 'app' }] },
 *   status: { phase: 'Running', containerStatuses: [{ name: 'app', state, lastState }] },
 * }) ?? [];
 * console.log(problem?.container, problem?.reason, problem?.exit?.reason); // app CrashLoopBackOff OOMKilled
 * ```
 * @category Ask about a Pod
 */
export function podProblems(
  pod: PodInput,
  { events = [], showSecrets }: PodProblemsOptions = {},
): PodProblem[] | undefined {
  const stated = statedProblems(pod);
  const problems = stated?.length ? withCauses(stated, pod, events.map(factsOfEvent)) : stated;
  return problems && !showSecrets ? maskSecrets(problems) : problems;
}

/** Adds to each problem what the Pod's own Events give as its cause. It masks nothing. */
export function withCauses(
  problems: readonly PodProblem[],
  pod: PodInput,
  events: readonly EventFacts[],
): PodProblem[] {
  const own = events.filter((event) => isAboutPod(event, pod));
  return problems.map((problem) => {
    const cause = findCauseEvents(problem, own).cause?.message;
    return cause ? { ...problem, cause } : problem;
  });
}

function statedProblems(pod: PodInput): PodProblem[] | undefined {
  const { phase } = pod.status ?? {};
  if (phase === 'Succeeded') return [];
  const problems = [...ownProblems(pod), ...containerProblems(pod)];
  if (problems.length > 0) return problems;
  const ready = podCondition(pod, 'Ready');
  if (ready?.status !== 'True') {
    const ended = pod.status?.containerStatuses?.find(({ state }) => state?.terminated);
    if (ended && phase === 'Running') {
      const problem = problemOf('Completed', 'it has ended, so the Pod is not ready');
      return [{ container: ended.name ?? '', ...problem }];
    }
    if (ready) return [conditionProblem(ready, 'NotReady')];
  }
  if (!phase) return undefined;
  return phase === 'Running' ? [] : [problemOf(phase, pod.status?.message)];
}

function ownProblems(pod: PodInput): PodProblem[] {
  const { metadata, status } = pod;
  const problems: PodProblem[] = [];
  if (status?.reason) problems.push(problemOf(status.reason, status.message));
  const scheduled = podCondition(pod, 'PodScheduled');
  if (scheduled?.status === 'False') problems.push(conditionProblem(scheduled, 'Unschedulable'));
  const disruption = podCondition(pod, 'DisruptionTarget');
  // An eviction by the kubelet is reported in both places, in the same words.
  if (
    disruption?.status === 'True' &&
    problems.every(({ message }) => message !== disruption.message)
  ) {
    problems.push(conditionProblem(disruption, 'DisruptionTarget'));
  }
  if (metadata?.deletionTimestamp) {
    const { deletionTimestamp, finalizers = [] } = metadata;
    const due = String(timeAsText(deletionTimestamp));
    const waiting = finalizers.length > 0 ? `; it waits for ${finalizers.join(', ')}` : '';
    problems.push(problemOf('Terminating', `its deletion is due at ${due}${waiting}`));
  }
  return problems;
}

function containerProblems(pod: PodInput): PodProblem[] {
  const kinds = new Map(podContainers(pod).map(({ spec, kind }) => [spec.name, kind]));
  const { initContainerStatuses = [], containerStatuses = [] } = pod.status ?? {};
  return [...initContainerStatuses, ...containerStatuses].flatMap((status) => {
    const kind = kinds.get(status.name);
    // The kubelet stops the sidecars of a finished Pod, so their exit codes mean nothing.
    const problem = kind === 'sidecar' && isFinished(pod) ? undefined : stateProblem(status, kind);
    if (!problem) return [];
    const exit = toExit(status.state) ?? toExit(status.lastState);
    return { container: status.name ?? '', ...problem, ...(exit && { exit }) };
  });
}

function stateProblem(
  { state, ready, started }: Lenient<ContainerStatus>,
  kind: PodContainer['kind'] | undefined,
): PodProblem | undefined {
  if (state?.terminated)
    return state.terminated.exitCode ? problemOf(exitOf(state) ?? '') : undefined;
  if (state?.waiting) {
    const { reason, message } = state.waiting;
    // It only waits for an init container, which has the problem.
    return reason === 'PodInitializing' ? undefined : problemOf(reason ?? 'Waiting', message);
  }
  if (!state?.running || ready) return undefined;
  if (kind === 'init') return problemOf('Initializing', 'this init container is still running');
  return problemOf(
    'NotReady',
    `it is running, but is not ${started === false ? 'started yet' : 'ready'}`,
  );
}

/** How a container ended, if the state is that of an end. */
export function toExit(state: Lenient<ContainerState> | undefined): ContainerExit | undefined {
  const reason = exitOf(state);
  if (reason === undefined) return undefined;
  const { exitCode = 0, message } = state?.terminated ?? {};
  return { reason, exitCode, ...(message && { message }) };
}

function conditionProblem(
  { reason = '', message }: Lenient<PodCondition>,
  byDefault: string,
): PodProblem {
  return problemOf(reason === '' ? byDefault : reason, message);
}

function problemOf(reason: string, message?: string): PodProblem {
  return { reason, ...(message && { message }) };
}
