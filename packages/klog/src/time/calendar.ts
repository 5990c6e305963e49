import type { KlogTime } from '../entry.js';

export const DAY_SECONDS = 86_400;
/** Counted from 1 March of the year 0. */
const DAYS_BEFORE_1970 = 719_468;
const DAYS_IN_400_YEARS = 146_097;

/** Whether the time can be in this year: not every year has a 29 February. */
export const hasDay = ({ month, day }: KlogTime, year: number): boolean =>
  month !== 2 || day !== 29 || (year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0));

/** The days from the start of 1970 to this date in `year`. */
export function dayNumber(time: KlogTime, year: number): number {
  // Counting years from March puts the leap day last. `Date.UTC` is too slow to call per record.
  const years = time.month > 2 ? year : year - 1;
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  const daysSinceMarch = Math.floor((153 * ((time.month + 9) % 12) + 2) / 5) + time.day - 1;
  return years * 365 + leapDays + daysSinceMarch - DAYS_BEFORE_1970;
}

/** The whole seconds from 1970 to this reading of a clock in `year`, as if the clock showed UTC. */
export function clockSeconds(time: KlogTime, year: number): number {
  return ((dayNumber(time, year) * 24 + time.hour) * 60 + time.minute) * 60 + time.second;
}

/** The UTC time that is so many microseconds after the start of 1970. */
export function timeOfEpoch(microseconds: number): KlogTime & { year: number } {
  const seconds = Math.floor(microseconds / 1e6);
  const days = Math.floor(seconds / DAY_SECONDS);
  const ofDay = seconds - days * DAY_SECONDS;
  // The inverse of `dayNumber`, by cycles of 400 years. A `Date` takes several times as long.
  const cycle = Math.floor((days + DAYS_BEFORE_1970) / DAYS_IN_400_YEARS);
  const ofCycle = (days + DAYS_BEFORE_1970 - cycle * DAYS_IN_400_YEARS) | 0;
  const leapDays = quotient(ofCycle, 1460) - quotient(ofCycle, 36_524) + quotient(ofCycle, 146_096);
  const years = quotient(ofCycle - leapDays, 365);
  const sinceMarch = ofCycle - (years * 365 + quotient(years, 4) - quotient(years, 100));
  const months = quotient(5 * sinceMarch + 2, 153);
  return {
    year: (cycle * 400 + years + (months >= 10 ? 1 : 0)) | 0,
    month: ((months + 2) % 12) + 1,
    day: sinceMarch - quotient(153 * months + 2, 5) + 1,
    hour: quotient(ofDay, 3600),
    minute: quotient(ofDay, 60) % 60,
    second: (ofDay | 0) % 60,
    microsecond: (microseconds - seconds * 1e6) | 0,
    utcOffsetMinutes: 0,
  };
}

const quotient = (dividend: number, divisor: number): number => (dividend / divisor) | 0;

/** Gives a time the year and zone that it lacks. A year without its 29 February cannot be right. */
export function completeTime(
  time: KlogTime,
  year: number | undefined,
  utcOffsetMinutes: number | undefined,
): void {
  if (year !== undefined && hasDay(time, year)) time.year ??= year;
  if (utcOffsetMinutes !== undefined) time.utcOffsetMinutes ??= utcOffsetMinutes;
}
