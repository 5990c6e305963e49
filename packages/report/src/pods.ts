import { detach } from '@kubeparse/core/internal';
import type { KlogTime, TextEntry } from '@kubeparse/klog';
import { formatLinks } from '@kubeparse/klog/internal';
import type { KubeletEvent } from '@kubeparse/kubelet';
import type { Moment } from './clock.js';
import { type Period, createPeriod, extendPeriod, reachesEnd, secondsOf } from './period.js';
import type { Diagnosis } from './problems/diagnose.js';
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
  /** Whether the trouble was still being logged when the log ended. */
  ongoing: boolean;
}

type Stop = Pick<TroubledPod, 'restartReason' | 'exitCode'>;
type Trouble = Pick<TroubledPod, 'type' | 'cause' | 'container' | 'source' | 'inputLine'>;

interface Draft {
  pod: string;
  trouble: Trouble;
  stop: Stop;
  restarts: number;
  period: Period;
  /** Whether the Pod has started, or was deleted, since its latest trouble. */
  isOver: boolean;
}

/** Where an event was logged. */
interface Place {
  program: Program;
  moment: Moment;
}

interface PodCollector {
  /** Takes an event, and gives the Pod that it is about, if that is known. */
  push(event: KubeletEvent, place: Place, diagnosis: Diagnosis | undefined): string | undefined;
  /** Takes a line that may be the kernel's or containerd's note of an OOM kill. */
  pushText(entry: TextEntry): void;
  result(): TroubledPod[];
}

const FAILURES: Partial<Record<KubeletEvent['type'], TroubledPod['type']>> = {
  'container-backing-off': 'crash-loop',
  'image-pull-failed': 'image',
  'sandbox-failed': 'sandbox',
  'volume-mount-failed': 'volume',
  'pod-evicted': 'evicted',
  'pod-sync-failed': 'sync',
};
const LIFECYCLE: ReadonlySet<KubeletEvent['type']> = /* @__PURE__ */ new Set([
  'container-restarting',
  'probe-changed',
  'container-died',
  'container-started',
  'pod-started',
] as const);
/** Frequent events that say nothing about trouble. */
const ROUTINE: ReadonlySet<string> = /* @__PURE__ */ new Set([
  'volume-mounted',
  'volume-unmounted',
  'pod-updated',
]);
/** Errors that only say that an earlier one is still in the way. */
const WAITING = /Back-off pulling image "[^"]*"$|unmounted volumes=/;
const OOM_KILL = /oom-kill:.*?task_memcg=(\S+)|TaskOOM event (.{0,100})/;
const CGROUP_ID = /[\da-f]{8}(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}|[\da-f]{64}|[\da-f]{32}/g;
/** The record of a failed mount has the Pod's name, but not its namespace. */
const MOUNTING_POD = / pod \\?"([^"\\]+)\\?" \(UID/;

export function createPodCollector(): PodCollector {
  const drafts = new Map<string, Draft>();
  const namesByUid = new Map<string, string>();
  const exitCodes = new Map<string, number>();
  /** The ids of Pods and containers that the kernel has just killed a process of. */
  const killed = new Map<string, true>();
  /** By Pod: why a container stopped, until one starts again. `undefined` once it is being deleted. */
  const stops = new Map<string, Stop | undefined>();

  const keyOf = (pod: string, { host, log }: Program): string => `${host ?? log.name}\n${pod}`;

  function nameOf({ pod, podUid }: KubeletEvent, program: Program): string | undefined {
    if (podUid === undefined) return pod;
    const known = namesByUid.get(podUid);
    if (pod === undefined || pod === known) return known;
    remember(namesByUid, podUid, detach(pod));
    const unqualified = known === undefined ? undefined : drafts.get(keyOf(known, program));
    if (unqualified && !drafts.has(keyOf(pod, program))) {
      drafts.delete(keyOf(unqualified.pod, program));
      unqualified.pod = detach(pod);
      drafts.set(keyOf(unqualified.pod, program), unqualified);
    }
    return pod;
  }

  function report(pod: string, trouble: Trouble, { program, moment }: Place): Draft {
    const key = keyOf(pod, program);
    let draft = drafts.get(key);
    if (!draft) {
      const period = createPeriod(program);
      draft = { pod: detach(pod), trouble, stop: {}, restarts: 0, period, isOver: false };
      drafts.set(detach(key), draft);
    }
    const isLatest = moment.at >= (draft.period.last?.at ?? -Infinity);
    const saysLess =
      WAITING.test(trouble.cause ?? '') ||
      (trouble.type === 'restarted' && draft.trouble.type === 'crash-loop');
    if (isLatest && !saysLess) draft.trouble = trouble;
    if (isLatest) draft.isOver = false;
    extendPeriod(draft.period, program, moment);
    return draft;
  }

  function wasKilled({ podUid = '', containerId = '' }: KubeletEvent): boolean {
    return [killed.delete(podUid), killed.delete(containerId)].includes(true);
  }

  /** Follows a Pod's containers from stop to start, which is a restart. */
  function follow(pod: string, event: KubeletEvent, place: Place): void {
    if (!LIFECYCLE.has(event.type)) return;
    const key = keyOf(pod, place.program);
    const stop = stops.get(key);
    const isDeleted = !stop && stops.has(key);
    if (failedProbe(event) && !isDeleted) {
      remember(stops, key, { restartReason: 'probe' });
    } else if (event.type === 'container-died' && !isDeleted) {
      const exitCode = exitCodes.get(event.containerId);
      const reason = wasKilled(event) ? 'out-of-memory' : exitCode ? 'exit' : undefined;
      // An init container exits with 0 too, and a sandbox has no exit code.
      const restartReason = stop?.restartReason === 'probe' ? 'probe' : reason;
      if (restartReason)
        remember(stops, key, { restartReason, ...(exitCode !== undefined && { exitCode }) });
    } else if (event.type === 'container-started' && stop) {
      stops.delete(key);
      const draft = report(pod, troubleOf('restarted', event), place);
      draft.restarts++;
      draft.stop = stop;
    } else if (event.type === 'container-started' || event.type === 'pod-started') {
      const draft = drafts.get(key);
      if (draft && !['crash-loop', 'image', 'sync'].includes(draft.trouble.type))
        draft.isOver = true;
      if (draft && event.type === 'pod-started') draft.isOver = true;
    }
  }

  return {
    push(event, place, diagnosis) {
      if (ROUTINE.has(event.type)) return undefined;
      const { program } = place;
      if (event.type === 'container-finished')
        remember(exitCodes, event.containerId, event.exitCode);
      if (
        event.type === 'pod-added' ||
        event.type === 'pod-deleted' ||
        event.type === 'pod-removed'
      ) {
        for (const key of event.pods.map((pod) => keyOf(pod, program))) {
          if (event.type === 'pod-added') stops.delete(key);
          else remember(stops, key, undefined);
          const draft = drafts.get(key);
          if (draft && event.type !== 'pod-added') draft.isOver = true;
        }
      }
      const type = FAILURES[event.type];
      let pod = nameOf(event, program);
      if (pod === undefined && type && event.podUid !== undefined) {
        pod = MOUNTING_POD.exec(diagnosis?.links.join(': ') ?? '')?.[1];
        if (pod !== undefined) remember(namesByUid, event.podUid, pod);
      }
      if (pod === undefined) return undefined;
      if (!type) {
        follow(pod, event, place);
        return pod;
      }
      const draft = report(pod, troubleOf(type, event, diagnosis), place);
      if (type === 'crash-loop') {
        const stop = stops.get(keyOf(pod, program)) ?? draft.stop;
        draft.stop = wasKilled(event) ? { ...stop, restartReason: 'out-of-memory' } : stop;
      }
      return pod;
    },
    pushText({ text }) {
      const [, cgroup, task] = OOM_KILL.exec(text.slice(0, 2000)) ?? [];
      for (const id of (cgroup ?? task)?.match(CGROUP_ID) ?? []) {
        remember(killed, id.replaceAll('_', '-'), true);
      }
    },
    result: () => [...drafts.values()].sort(byImportance).flatMap(toTroubledPod),
  };
}

function failedProbe(event: KubeletEvent): boolean {
  if (event.type === 'container-restarting') return event.reason.includes('probe');
  return event.type === 'probe-changed' && event.probe === 'liveness' && !event.passing;
}

function troubleOf(type: Trouble['type'], event: KubeletEvent, diagnosis?: Diagnosis): Trouble {
  const { container, source, inputLine } = event;
  return {
    type,
    ...(diagnosis && type !== 'evicted' && { cause: formatLinks(diagnosis.links.slice(1)) }),
    ...(container !== undefined && { container: detach(container) }),
    ...(source !== undefined && { source }),
    inputLine,
  };
}

const isOngoing = ({ isOver, period }: Draft): boolean => !isOver && reachesEnd(period);

function byImportance(a: Draft, b: Draft): number {
  return (
    Number(isOngoing(b)) - Number(isOngoing(a)) ||
    b.restarts - a.restarts ||
    secondsOf(b.period) - secondsOf(a.period)
  );
}

function toTroubledPod(draft: Draft): TroubledPod | [] {
  const { pod, trouble, stop, restarts, period } = draft;
  const { first, last, program } = period;
  if (!first || !last) return [];
  return {
    pod,
    ...(program.host !== undefined && { host: program.host }),
    ...trouble,
    restarts,
    ...stop,
    first: { ...first.time },
    last: { ...last.time },
    ongoing: isOngoing(draft),
  };
}
