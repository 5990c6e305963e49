import { detach } from '@kubeparse/core/internal';
import type { KlogTime, TextEntry } from '@kubeparse/klog';
import { POD_OR_CONTAINER_ID, formatLinks } from '@kubeparse/klog/internal';
import type { KubeletEvent } from '@kubeparse/kubelet';
import type { Moment } from './clock.js';
import type { Diagnosis } from './problems/diagnose.js';
import type { Fault } from './problems/faults.js';
import { isOngoing } from './problems/judge.js';
import { endsPod } from './problems/signs.js';
import type { Program } from './programs.js';
import { remember } from './recent.js';

/** A Pod that did not run for some time, or whose containers restarted. */
export interface TroubledPod {
  /** `namespace/name`, or the name alone if the log does not give the namespace. */
  pod: string;
  /** The node, if a wrapper names it. */
  host?: string;
  /** Its latest trouble. `restarted` is a restart that did not lead to a back-off. */
  type: 'crash-loop' | 'restarted' | 'image' | 'sandbox' | 'volume' | 'evicted' | 'sync';
  /** The cause of that trouble as logged. A pull's back-off does not replace the pull's error. */
  cause?: string;
  /** The container, if the record names one. */
  container?: string;
  /** How many restarts the log shows. Below `-v=2` it shows none, even in a crash loop. */
  restarts: number;
  /** Why a container last stopped, if the log says so. */
  restartReason?: 'probe' | 'out-of-memory' | 'exit';
  /** The exit code of that container. 137 means that it was killed. */
  exitCode?: number;
  /** The time of its first trouble. */
  first: KlogTime;
  /** The time of its latest trouble. */
  last: KlogTime;
  /** The log that `inputLine` is in, if the parser was given the option `source`. */
  source?: string;
  /** The line of the record that gives the latest trouble. */
  inputLine: number;
  /** Whether nothing shows that its latest trouble ended. */
  ongoing: boolean;
}

type Stop = Pick<TroubledPod, 'restartReason' | 'exitCode'>;

interface Trouble {
  type: TroubledPod['type'];
  diagnosis: Diagnosis | undefined;
  container: string | undefined;
  source: string | undefined;
  inputLine: number;
}

interface PodState {
  pod: string;
  program: Program;
  trouble: Trouble;
  stop: Stop;
  restarts: number;
  first: Moment;
  last: Moment;
  /** Its latest fault. A restart alone is none. */
  fault?: Fault | undefined;
}

/** Where an event was logged. */
interface Place {
  program: Program;
  moment: Moment;
}

interface PodCollector {
  /** The Pod that an event is about, if that is known. Some events have only its UID. */
  nameOf(event: KubeletEvent, program: Program, diagnosis?: Diagnosis): string | undefined;
  push(
    event: KubeletEvent,
    pod: string | undefined,
    place: Place,
    diagnosis?: Diagnosis,
    fault?: Fault,
  ): void;
  /** Takes a line that may be the kernel's or containerd's note of an OOM kill. Gives the Pod of the kill that it reports. */
  pushText(entry: TextEntry): string | undefined;
  result(): TroubledPod[];
}

const FAILURES: ReadonlyMap<KubeletEvent['type'], TroubledPod['type']> = new Map([
  ['container-backing-off', 'crash-loop'],
  ['image-pull-failed', 'image'],
  ['sandbox-failed', 'sandbox'],
  ['volume-mount-failed', 'volume'],
  ['pod-evicted', 'evicted'],
  ['pod-sync-failed', 'sync'],
] as const);
/** Frequent events that say nothing about trouble. */
const ROUTINE: readonly string[] = ['volume-mounted', 'volume-unmounted', 'pod-updated'];
/** Errors that only say that an earlier one is still in the way. */
const WAITING = /Back-off pulling image "[^"]*"$|unmounted volumes=/;
const OOM_KILL =
  /(?:oom-kill:.*?task_memcg=|Task in (?=\S+ killed as))(\S+)|TaskOOM event (.{0,100})/;
/** The kernel names the cgroup on one line, and the process on a later one. */
const KILLED_PROCESS = 'Memory cgroup out of memory';
/** The record of a failed mount has the Pod's name, but not its namespace. */
const MOUNTING_POD = / pod \\?"([^"\\]+)\\?" \(UID/;

export function createPodCollector(): PodCollector {
  const states = new Map<string, PodState>();
  const namesByUid = new Map<string, string>();
  const exitCodes = new Map<string, number>();
  /** The ids of Pods and containers that the kernel has just killed a process of. */
  const killed = new Map<string, true>();
  /** By Pod: why a container stopped, until one starts again. `undefined` once it is being deleted. */
  const stops = new Map<string, Stop | undefined>();
  let lastKilled: string | undefined;

  const keyOf = (pod: string, { host, log }: Program): string => `${host ?? log.name}\n${pod}`;

  function nameOf(
    event: KubeletEvent,
    program: Program,
    diagnosis?: Diagnosis,
  ): string | undefined {
    const { podUid } = event;
    if (podUid === undefined || (ROUTINE.includes(event.type) && !endsPod(event))) return event.pod;
    const known = namesByUid.get(podUid);
    const pod = event.pod ?? known ?? MOUNTING_POD.exec(diagnosis?.text ?? '')?.[1];
    if (pod === undefined || pod === known) return known;
    remember(namesByUid, podUid, detach(pod));
    const unqualified = known === undefined ? undefined : states.get(keyOf(known, program));
    if (unqualified && !states.has(keyOf(pod, program))) {
      states.delete(keyOf(unqualified.pod, program));
      unqualified.pod = detach(pod);
      states.set(keyOf(unqualified.pod, program), unqualified);
    }
    return pod;
  }

  function report(pod: string, trouble: Trouble, { program, moment }: Place): PodState {
    const key = keyOf(pod, program);
    const known = states.get(key);
    const state = known ?? {
      pod: detach(pod),
      program,
      trouble,
      stop: {},
      restarts: 0,
      first: moment,
      last: moment,
    };
    if (!known) states.set(detach(key), state);
    const isLatest = moment.at >= state.last.at;
    const saysLess =
      WAITING.test(trouble.diagnosis?.text ?? '') ||
      (trouble.type === 'restarted' && state.trouble.type === 'crash-loop');
    if (isLatest && !saysLess) state.trouble = trouble;
    if (isLatest) state.last = moment;
    if (moment.at < state.first.at) state.first = moment;
    return state;
  }

  function wasKilled({ podUid = '', containerId = '' }: KubeletEvent): boolean {
    return [killed.delete(podUid), killed.delete(containerId)].includes(true);
  }

  /** Follows a Pod's containers from stop to start, which is a restart. */
  function follow(pod: string, event: KubeletEvent, place: Place): void {
    const { type } = event;
    const isProbe = failedProbe(event);
    if (type !== 'container-died' && type !== 'container-started' && !isProbe) return;
    const key = keyOf(pod, place.program);
    const stop = stops.get(key);
    const isDeleted = !stop && stops.has(key);
    if (isProbe && !isDeleted) {
      remember(stops, key, { restartReason: 'probe' });
    } else if (type === 'container-died' && !isDeleted) {
      const exitCode = exitCodes.get(event.containerId);
      const reason = wasKilled(event) ? 'out-of-memory' : exitCode ? 'exit' : undefined;
      // An init container exits with 0 too, and a sandbox has no exit code.
      const restartReason = stop?.restartReason === 'probe' ? 'probe' : reason;
      if (restartReason)
        remember(stops, key, { restartReason, ...(exitCode !== undefined && { exitCode }) });
    } else if (type === 'container-started' && stop) {
      stops.delete(key);
      const state = report(pod, troubleOf('restarted', event), place);
      state.restarts++;
      state.stop = stop;
    }
  }

  function fail(
    pod: string,
    event: KubeletEvent,
    place: Place,
    diagnosis?: Diagnosis,
    fault?: Fault,
  ): void {
    const type = FAILURES.get(event.type);
    if (!type) return;
    const state = report(pod, troubleOf(type, event, diagnosis), place);
    if (state.last === place.moment) state.fault = fault;
    if (type !== 'crash-loop') return;
    const stop = stops.get(keyOf(pod, place.program)) ?? state.stop;
    state.stop = wasKilled(event) ? { ...stop, restartReason: 'out-of-memory' } : stop;
  }

  return {
    nameOf,
    push(event, pod, place, diagnosis, fault) {
      switch (event.type) {
        case 'container-finished':
          remember(exitCodes, event.containerId, event.exitCode);
          break;
        case 'pod-added':
          for (const one of event.pods) stops.delete(keyOf(one, place.program));
          break;
        case 'pod-deleted':
        case 'pod-removed':
          for (const one of event.pods) remember(stops, keyOf(one, place.program), undefined);
          break;
        case 'container-died':
        case 'container-started':
        case 'container-restarting':
        case 'probe-changed':
          if (pod !== undefined) follow(pod, event, place);
          break;
        default:
          if (pod !== undefined) fail(pod, event, place, diagnosis, fault);
      }
    },
    pushText({ text }) {
      const [, cgroup, task] = OOM_KILL.exec(text.slice(0, 2000)) ?? [];
      const ids = (cgroup ?? task)?.replaceAll('_', '-').match(POD_OR_CONTAINER_ID) ?? [];
      for (const id of ids) remember(killed, id, true);
      if (cgroup) lastKilled = namesByUid.get(ids[0] ?? '');
      return text.includes(KILLED_PROCESS) ? lastKilled : undefined;
    },
    result: () =>
      [...states.values()]
        .sort((a, b) => b.restarts - a.restarts || b.last.at - b.first.at - a.last.at + a.first.at)
        .map(toTroubledPod)
        .sort((a, b) => Number(b.ongoing) - Number(a.ongoing)),
  };
}

function failedProbe(event: KubeletEvent): boolean {
  if (event.type === 'container-restarting') return event.reason.includes('probe');
  return event.type === 'probe-changed' && event.probe === 'liveness' && !event.passing;
}

function troubleOf(type: Trouble['type'], event: KubeletEvent, diagnosis?: Diagnosis): Trouble {
  const { container, source, inputLine } = event;
  return { type, diagnosis, container: container && detach(container), source, inputLine };
}

function toTroubledPod(state: PodState): TroubledPod {
  const { pod, program, trouble, stop, restarts, first, last, fault } = state;
  const { type, diagnosis, container, source, inputLine } = trouble;
  return {
    pod,
    ...(program.host !== undefined && { host: program.host }),
    type,
    ...(diagnosis && type !== 'evicted' && { cause: formatLinks(diagnosis.links.slice(1)) }),
    ...(container !== undefined && { container }),
    ...(source !== undefined && { source }),
    inputLine,
    restarts,
    ...stop,
    first: { ...first.time },
    last: { ...last.time },
    ongoing: fault !== undefined && isOngoing(fault),
  };
}
