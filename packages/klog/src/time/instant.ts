import type { KlogTime } from '../entry.js';
import { clockSeconds, dayNumber } from './calendar.js';

/** A moment that is the same everywhere. */
export interface Instant {
  /** In UTC with six decimals, such as `2025-03-04T08:00:01.000002Z`; these sort as text. */
  iso: string;
  /** Microseconds since the start of 1970; divide by 1000 for a `Date`. */
  epochMicroseconds: number;
}

/**
 * The moment that a record's time stands for, or `undefined` if its year or zone is unknown or the
 * date does not exist. The options `year` and `utcOffsetMinutes` supply what a log does not.
 *
 * @category Tell the time
 * @example
 * ```ts
 * import { parseLine, toInstant } from 'kubeparse/klog';
 *
 * const line = 'I0304 09:00:01.000002      71 run.go:9] Ready';
 * const record = parseLine(line, { year: 2025, utcOffsetMinutes: 60 });
 * if (record.ok) console.log(toInstant(record.value.time)?.iso); // 2025-03-04T08:00:01.000002Z
 * ```
 */
export function toInstant(time: KlogTime): Instant | undefined {
  const { year, utcOffsetMinutes, microsecond } = time;
  if (year === undefined || utcOffsetMinutes === undefined) return undefined;
  if (new Date(Date.UTC(year, time.month - 1, time.day)).getUTCDate() !== time.day)
    return undefined;
  const seconds = clockSeconds(time, year) - utcOffsetMinutes * 60;
  const upToFraction = new Date(seconds * 1000).toISOString().slice(0, -'000Z'.length);
  return {
    iso: `${upToFraction}${String(microsecond).padStart(6, '0')}Z`,
    epochMicroseconds: seconds * 1e6 + microsecond,
  };
}

const LEAP_YEAR = 2000;
const COMMON_YEAR = 2002;

/**
 * The seconds from one record's time to another's, negative if `to` is earlier. It needs no year or
 * zone: without years the two are taken to be within six months of each other, and February to
 * have 28 days unless one of them is the 29th; without both zones, to be on one clock.
 *
 * @category Tell the time
 * @example
 * ```ts
 * import { secondsBetween } from 'kubeparse/klog';
 *
 * const before = { month: 12, day: 31, hour: 23, minute: 59, second: 59, microsecond: 0 };
 * const after = { month: 1, day: 1, hour: 0, minute: 0, second: 1, microsecond: 500_000 };
 * console.log(secondsBetween(before, after)); // 2.5
 * ```
 */
export function secondsBetween(from: KlogTime, to: KlogTime): number {
  const zones = (to.utcOffsetMinutes ?? NaN) - (from.utcOffsetMinutes ?? NaN) || 0;
  const hours = 24 * daysBetween(from, to) + to.hour - from.hour;
  const seconds = (hours * 60 + to.minute - from.minute - zones) * 60 + to.second - from.second;
  return (seconds * 1e6 + to.microsecond - from.microsecond) / 1e6;
}

function daysBetween(from: KlogTime, to: KlogTime): number {
  if (from.month === to.month && from.year === to.year) return to.day - from.day;
  const step = yearStep(from.month, to.month);
  const assumed = isLeapDay(from) ? LEAP_YEAR : isLeapDay(to) ? LEAP_YEAR - step : COMMON_YEAR;
  const fromYear = from.year ?? (to.year === undefined ? assumed : to.year - step);
  const toYear = to.year ?? fromYear + step;
  return dayNumber(to, toYear) - dayNumber(from, fromYear);
}

/** Whether the nearest such month lies in the next year (1), the last (-1) or the same (0). */
export function yearStep(fromMonth: number, toMonth: number): number {
  return toMonth - fromMonth < -6 ? 1 : toMonth - fromMonth > 6 ? -1 : 0;
}

const isLeapDay = ({ month, day }: KlogTime): boolean => month === 2 && day === 29;
