// A container that keeps crashing runs for a while each time, and a bundle may be taken just then.
import type { ContainerStatus, PodProblem } from '@kubeparse/pod';
import { toExit } from '@kubeparse/pod/internal';
import {
  type Inventory,
  type KnownEvent,
  type KnownPod,
  oftenRestarted,
  timeOf,
} from './inventory.js';

/** The crash loop of a Pod that is running. */
export interface Relapse {
  readonly problem: PodProblem;
  /** Whether its crashes may as well have ended, as those of a rough start do. */
  readonly isDoubtful: boolean;
}

const MINUTE = 60_000;
/** The kubelet forgets its back-off once a container has run for this long. */
const RESET = 10 * MINUTE;
/** A restart waits 40 s after three crashes in a row, 160 s after five, and at most five minutes. */
const BACK_OFF = { least: 35_000, long: 150_000, most: 5.5 * MINUTE };
/** A container that lasts longer on average is no crash loop. */
const LONGEST_RUN = 120 * MINUTE;
/** A rough start, or a restart of a node, makes fewer restarts and Events. */
const MANY = 10;
const RESTART_EVENT = /^(?:Liveness probe|Back-off restarting)/;
/** The exit code of a container that a reboot has ended, and also that of an old klog's fatal record. */
const LOST = 255;

export function relapseOf(
  { object, createdAt, host }: KnownPod,
  events: readonly KnownEvent[],
  { nodes, upSince }: Inventory,
  now: number,
): Relapse | undefined {
  // Without heartbeats, `now` is known only from the Pods' own last changes.
  const hasHeartbeats = nodes.size > 0;
  const restarts = events.filter(
    ({ message, count, first }) =>
      RESTART_EVENT.test(message) && count >= MANY && now - first > RESET,
  );
  const isTold = restarts.some(({ last }) => now - last <= RESET);
  // The last run may have been a short one, so the pauses between the Events count too.
  const pauses = restarts.map(({ count, first, last }) => (last - first) / count);
  const dueWithin = Math.min(2 * Math.max(...pauses), LONGEST_RUN);

  function relapseIn({ name, state, lastState, restartCount }: ContainerStatus): Relapse | [] {
    const exit = toExit(lastState);
    if (!exit) return [];
    const { reason, exitCode } = exit;
    const { startedAt, finishedAt } = lastState?.terminated ?? {};
    const [ended, resumed] = [timeOf(finishedAt), timeOf(state?.running?.startedAt)];
    const [lastRun, pause] = [ended - timeOf(startedAt), resumed - ended];
    const hasSurvivor = (upSince.get(host) ?? Infinity) < ended;
    const isReboot = reason === 'Unknown' || (exitCode === LOST && !hasSurvivor);
    const mayRecur = !isReboot && now - resumed <= Math.max(2 * lastRun, MINUTE);
    const backOff = mayRecur && lastRun < RESET && pause <= BACK_OFF.most ? pause : 0;
    const isRegular =
      mayRecur &&
      exitCode !== 0 &&
      restartCount >= MANY &&
      Math.max(lastRun, (now - createdAt) / restartCount) <= LONGEST_RUN;
    const isSure = isTold && (mayRecur || now - ended <= RESET);
    const isSuspect = backOff >= BACK_OFF.least || (!isReboot && now - ended <= dueWithin);
    if (!isSure && !isRegular && !isSuspect) return [];
    return {
      problem: {
        container: name,
        reason: 'CrashLoopBackOff',
        message: `it is running, but has restarted ${restartCount} times`,
        exit,
      },
      isDoubtful: !isSure && !(hasHeartbeats && (isRegular || backOff >= BACK_OFF.long)),
    };
  }

  return object && oftenRestarted(object).flatMap(relapseIn)[0];
}
