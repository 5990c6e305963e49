import type { KlogTime } from '../entry.js';
import type { ParseLineOptions } from '../options.js';
import { DAY_SECONDS, clockSeconds, hasDay, timeOfEpoch } from './calendar.js';
import { TimeZone } from './zone.js';

/** A zone, and a moment in it. */
interface Assumptions {
  readonly zone: TimeZone | undefined;
  /** The option `referenceTime`, as the writer's clock would show it. */
  readonly referenceSeconds: number | undefined;
}

/** Checks and prepares the options `timeZone` and `referenceTime`. */
export function assumptionsOf(options: ParseLineOptions): Assumptions {
  const { timeZone, referenceTime, utcOffsetMinutes } = options;
  const zone = timeZone === undefined ? undefined : new TimeZone(timeZone);
  if (referenceTime === undefined) return { zone, referenceSeconds: undefined };
  // Without a zone, `Date` would read the text on this machine's clock.
  const lacksZone =
    typeof referenceTime === 'string' &&
    /:[\d.]+$/.test(referenceTime) &&
    !/[+-]\d\d:\d\d$/.test(referenceTime);
  const seconds = new Date(lacksZone ? `${referenceTime}Z` : referenceTime).getTime() / 1000;
  if (!(seconds >= 0 && seconds < 1e11)) {
    throw new RangeError(
      `referenceTime must be a time from 1970 on, but is ${String(referenceTime)}`,
    );
  }
  const offset = utcOffsetMinutes ?? zone?.offsetAt(seconds) ?? 0;
  return { zone, referenceSeconds: seconds + offset * 60 };
}

/** The latest year that puts the time no more than a day after `limit`, a reading of the same clock. */
export function latestYear(time: KlogTime, limit: number): number {
  const latest = limit + DAY_SECONDS;
  let { year } = timeOfEpoch(Math.floor(latest) * 1e6);
  while (clockSeconds(time, year) > latest || !hasDay(time, year)) year--;
  return year;
}
