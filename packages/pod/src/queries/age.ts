import { timeAsText } from '../decode/client-objects.js';
import type { Timestamp } from '../scalars.js';

const SECONDS_IN = { s: 1, m: 60, h: 3600, d: 86_400, y: 31_536_000 };

type Unit = keyof typeof SECONDS_IN;

/** The units in which kubectl prints an age below so many of `whole`. Greater ages are whole years. */
const SCALES: readonly (readonly [below: number, whole: Unit, rest?: Unit])[] = [
  [120, 's'],
  [10, 'm', 's'],
  [180, 'm'],
  [8, 'h', 'm'],
  [48, 'h'],
  [8, 'd', 'h'],
  [730, 'd'],
  [8, 'y', 'd'],
];

/** The zone is required: without it, `Date` would use that of the machine. */
const TIMESTAMP = /^(\d{4}-\d\d-\d\d)T(\d?\d:\d\d:\d\d)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)$/;
/** The start of the year 1, which is what Go holds for a time that is not set. */
const ZERO_TIME = -62_135_596_800_000;

/** Milliseconds since 1970, cut to the whole second that the API server would store. */
export function epochOf(timestamp: Timestamp | Date | undefined): number | undefined {
  const [matched, date = '', clock = '', zone = ''] =
    TIMESTAMP.exec(String(timeAsText(timestamp))) ?? [];
  if (!matched) return undefined;
  const epoch = new Date(`${date}T${clock.padStart(8, '0')}${zone}`).getTime();
  return epoch > ZERO_TIME ? epoch : undefined;
}

/** Two or three significant digits, as in kubectl's AGE column. */
export function formatAge(milliseconds: number): string {
  const seconds = Math.trunc(milliseconds / 1000);
  // kubectl allows for clocks that are less than two seconds apart.
  if (seconds <= 0) return seconds < -1 ? '<invalid>' : '0s';
  const [, whole = 'y', rest] =
    SCALES.find(([below, unit]) => seconds < below * SECONDS_IN[unit]) ?? [];
  const start = `${Math.floor(seconds / SECONDS_IN[whole])}${whole}`;
  if (rest === undefined) return start;
  const remainder = Math.floor((seconds % SECONDS_IN[whole]) / SECONDS_IN[rest]);
  return remainder === 0 ? start : `${start}${remainder}${rest}`;
}
