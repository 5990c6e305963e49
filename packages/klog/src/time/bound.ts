import type { KlogTime } from '../entry.js';
import { secondsBetween } from './instant.js';

/** How many seconds an entry's time is after a bound. */
export type TimeBound = (time: KlogTime) => number;

const TIME =
  /^(?:(?:(\d{4})-)?(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(?:[T ]|$))?(?:([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,9}))?)?(Z|([+-])(0\d|1[0-4])(?::?([0-5]\d))?)?)?$/;

/** Reads a time as people write it. One without a date is a time of any day. */
export function toTimeBound(given: string | Date | KlogTime): TimeBound {
  if (given instanceof Date) return toTimeBound(given.toISOString());
  if (typeof given !== 'string') return (time) => secondsBetween(given, time);
  const [matched, year, month, day, hour = 0, minute = 0, second = 0, fraction = '', ...rest] =
    TIME.exec(given) ?? [];
  const [zone, sign, zoneHours = 0, zoneMinutes = 0] = rest;
  if (!matched || (zone !== undefined && month === undefined)) {
    throw new RangeError(
      `"${given}" is not a time like 09:15, 09:15:21, "03-07 09:15" or 2025-03-07T09:15:21Z.`,
    );
  }
  const offset = Number(zoneHours) * 60 + Number(zoneMinutes);
  const clock = {
    hour: Number(hour),
    minute: Number(minute),
    second: Number(second),
    microsecond: Number(fraction.slice(0, 6).padEnd(6, '0')),
    ...(zone !== undefined && { utcOffsetMinutes: sign === '-' ? -offset : offset }),
  };
  if (month === undefined) return (time) => secondsBetween({ ...time, ...clock }, time);
  const date = { month: Number(month), day: Number(day), ...(year && { year: Number(year) }) };
  return toTimeBound({ ...clock, ...date });
}
