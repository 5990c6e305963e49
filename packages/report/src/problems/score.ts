import { reachesEnd, secondsOf } from '../period.js';
import { MINIKUBE } from '../programs.js';
import type { Group } from './groups.js';
import type { Impact } from './problem.js';

/** How important a group is. */
export interface Verdict {
  score: number;
  ongoing: boolean;
}

/** Problems that score less than this are minor. */
export const MINOR_BELOW = 25;

const IMPACT_SCORES: Readonly<Record<Impact, number>> = {
  process: 100,
  node: 80,
  pod: 70,
  degraded: 40,
  none: 0,
};
const UNKNOWN_ERROR_SCORE = 42;
const UNKNOWN_WARNING_SCORE = 20;
const ONGOING_BONUS = 35;
const BRIEF_PENALTY = 15;
/** The number of records, or of Pods, only orders problems that are otherwise alike. */
const MAX_COUNT_BONUS = 10;
/** How long a start takes, and how long a problem can last and be called brief. */
const BRIEF_SECONDS = 60;
/** An unknown error that came only this often, and stopped, is minor. */
const MAX_STRAY_RECORDS = 2;
/** minikube retries fewer times than this in a start that works. */
const MIN_MINIKUBE_RETRIES = 10;
/** A process that logs no info later than this after its fatal error did not come back. */
const DYING_SECONDS = 0.25;

/** Judges by consequence: what it stops, and whether it was over when the log ended. */
export function judge(group: Group): Verdict {
  const { known, records, period } = group;
  const ongoing = isOngoing(group);
  const countBonus = Math.min(MAX_COUNT_BONUS, Math.log2(records));
  if (known?.impact === 'none') return { score: countBonus / MAX_COUNT_BONUS, ongoing };
  const base = baseScoreOf(group) + Math.min(MAX_COUNT_BONUS, 2 * Math.log2(group.pods.size || 1));
  if (records < (known?.minRecords ?? 1) || (!ongoing && isPassing(group))) {
    return { score: 1 + base / 10 + countBonus, ongoing };
  }
  // One record near the end does not show that anything goes on.
  const lasting = records > 1 || known ? ONGOING_BONUS : 0;
  // An exit, or an expired certificate, is no better for being logged once.
  const isGrave = baseScoreOf(group) >= IMPACT_SCORES.node && !known?.normalAtStart;
  const brief = secondsOf(period) < BRIEF_SECONDS && !isGrave ? BRIEF_PENALTY : 0;
  return { score: base + countBonus + (ongoing ? lasting : -brief), ongoing };
}

export function impactOf({ isExit, known }: Group): Impact | undefined {
  return isExit ? 'process' : known?.impact;
}

function baseScoreOf(group: Group): number {
  const impact = impactOf(group);
  if (impact) return IMPACT_SCORES[impact];
  return group.severity === 'error' ? UNKNOWN_ERROR_SCORE : UNKNOWN_WARNING_SCORE;
}

function isOngoing({ known, isExit, records, period }: Group): boolean {
  const { last, program } = period;
  if (last && isExit) {
    return program.workingAt - last.at <= DYING_SECONDS || (records > 1 && reachesEnd(period));
  }

  if (program.component === MINIKUBE && records < MIN_MINIKUBE_RETRIES) return false;
  if (last && known?.normalAtStart && program.connectedAt > last.at) return false;
  return reachesEnd(period);
}

/** Whether a healthy program logs such things: now and then, or while something is starting. */
function isPassing({ known, records, sinceStart, period }: Group): boolean {
  const seconds = secondsOf(period);
  if (period.program.component === MINIKUBE) return !known;
  if (!known) return sinceStart <= BRIEF_SECONDS / 2 || records <= MAX_STRAY_RECORDS;
  if (!known.normalAtStart) return false;
  // Pods start at any time, and a log that was cut may lack the start that explains a short burst.
  const mayBeStart = known.impact !== 'node' || sinceStart === Infinity;
  return sinceStart <= BRIEF_SECONDS || (mayBeStart && seconds < BRIEF_SECONDS / 2);
}
