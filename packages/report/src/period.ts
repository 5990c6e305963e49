import type { KlogTime } from '@kubeparse/klog';
import type { Moment } from './clock.js';
import { MINIKUBE, type Program } from './programs.js';

/** When something was logged. */
export interface Period {
  first: Moment | undefined;
  last: Moment | undefined;
  /** The two longest pauses between its records: in seconds, or in entries if it has no times. */
  pauses: readonly [longest: number, second: number];
  /** Who logged the latest record, and how many entries its log had by then. */
  program: Program;
  position: number | undefined;
}

/** What has been silent for less time than this at the end of a long log is still going on. */
const MIN_SILENCE_SECONDS = 30;
/** Kubernetes retries at least every five minutes. Twice that much silence is an end. */
const MAX_SILENCE_SECONDS = 600;
/** Lines without a time are at the end of a log if they are among this many last ones. */
const MIN_SILENCE_ENTRIES = 20;

export function createPeriod(program: Program): Period {
  return { first: undefined, last: undefined, pauses: [0, 0], program, position: undefined };
}

export function extendPeriod(period: Period, program: Program, moment: Moment | undefined): void {
  const { first, last, pauses, position = program.log.entries } = period;
  if (moment && first && last)
    addPause(period, Math.max(moment.at - last.at, first.at - moment.at));
  else if (!moment && !last) addPause(period, program.log.entries - position);
  else if (!last && pauses[0] > 0) period.pauses = [0, 0];
  if (moment && (!first || moment.at < first.at)) period.first = moment;
  if (moment && last && moment.at < last.at) return;
  period.last = moment ?? last;
  period.program = program;
  period.position = program.log.entries;
}

function addPause(period: Period, pause: number): void {
  const [longest, second] = period.pauses;
  if (pause > second) period.pauses = pause > longest ? [pause, longest] : [longest, pause];
}

export function secondsOf({ first, last }: Period): number {
  return first && last ? last.at - first.at : 0;
}

/**
 * Whether the next record was not yet overdue when the log ended. One long pause may be the time
 * between two incidents, so the second longest is taken as the rhythm.
 */
export function reachesEnd({ last, pauses, program, position = 0 }: Period): boolean {
  const { log } = program;
  const overdue = 2 * pauses[1];
  if (!last) return log.entries - position <= Math.max(MIN_SILENCE_ENTRIES, overdue);
  // minikube's own part has its user's clock, and quotes lines that have the cluster's.
  if (program.component === MINIKUBE)
    return log.entries - position <= MIN_SILENCE_ENTRIES * 2 && pauses[1] > 0;
  const allowed = Math.max(
    Math.min(MIN_SILENCE_SECONDS, (log.last - log.first) / 10),
    Math.min(MAX_SILENCE_SECONDS, overdue),
  );
  return log.last - last.at <= allowed;
}

export function timesOf({ first, last }: Period): { first?: KlogTime; last?: KlogTime } {
  return first && last ? { first: { ...first.time }, last: { ...last.time } } : {};
}
