import type { KlogTime } from '@kubeparse/klog';
import type { Moment } from './clock.js';
import type { Program } from './programs.js';

/** When something was logged. */
export interface Period {
  first: Moment | undefined;
  last: Moment | undefined;
  /** The longest pause between two of its records, in seconds. */
  longestPause: number;
  /** Who logged the latest record, and how many entries its log had by then. */
  program: Program;
  position: number;
}

/** What has been silent for less time than this at the end of a long log is still going on. */
const MIN_SILENCE_SECONDS = 30;
/** Kubernetes retries at least every five minutes. Twice that much silence is an end. */
const MAX_SILENCE_SECONDS = 600;
/** Lines without a time are at the end of a log if they are among this many last ones. */
const LAST_ENTRIES = 20;

export function createPeriod(program: Program): Period {
  return { first: undefined, last: undefined, longestPause: 0, program, position: 0 };
}

export function extendPeriod(period: Period, program: Program, moment: Moment | undefined): void {
  const { first, last } = period;
  if (moment && first && last) {
    period.longestPause = Math.max(period.longestPause, moment.at - last.at, first.at - moment.at);
  }
  if (moment && (!first || moment.at < first.at)) period.first = moment;
  if (moment && last && moment.at < last.at) return;
  period.last = moment ?? last;
  period.program = program;
  period.position = program.log.entries;
}

export function secondsOf({ first, last }: Period): number {
  return first && last ? last.at - first.at : 0;
}

/** Whether the next record was not yet overdue when the log ended. */
export function reachesEnd({ last, longestPause, program: { log }, position }: Period): boolean {
  if (!last) return log.entries - position < LAST_ENTRIES;
  const allowed = Math.max(
    Math.min(MIN_SILENCE_SECONDS, (log.last - log.first) / 10),
    Math.min(MAX_SILENCE_SECONDS, 2 * longestPause),
  );
  return Math.abs(log.last - last.at) <= allowed;
}

export function timesOf({ first, last }: Period): { first?: KlogTime; last?: KlogTime } {
  return first && last ? { first: { ...first.time }, last: { ...last.time } } : {};
}
