import type { KlogTime } from '../entry.js';
import { joinPatterns } from '../patterns.js';
import { timeOfEpoch } from './calendar.js';

/** A time that is known to have its year. */
export type DatedTime = KlogTime & { year: number };

const ZERO = 0x30;
const NINE = 0x39;
const MONTHS = 'janfebmaraprmayjunjulaugsepoctnovdec';
// prettier-ignore
const TIME = /* @__PURE__ */ joinPatterns([
  '^(?:(?:[^\\s\\d]{1,12} (?=\\d{4}-))?(?:(\\d{4})[-/])?(\\d\\d)[-/](\\d\\d)[T ]', // Tue 2025-03-04, 03-04
  '|(?:[A-Z][a-z][a-z] )?([A-Za-z]{3}|\\d\\d?[^\\0-\\x7f])\\.? {1,2}(\\d\\d?) ', // Mar  4, Tue Mar  4, 3月 04
  '|(\\d\\d)/([A-Z][a-z]{2})/(\\d{4}):)', // 04/Mar/2025:
  '(\\d\\d):(\\d\\d):(\\d\\d)(?:[.,](\\d+))?',
  '(?: ?(?:(Z|UTC|GMT)|([+-])(\\d\\d)(?::?(\\d\\d))?)\\b| (\\d{4})$)?', // the zone, or the year as C's ctime puts it
]);
/** Seconds since 1970, perhaps with a fraction or an exponent; or milli-, micro- or nanoseconds. */
const EPOCH = /^(?:(\d{10})(?:\.(\d+)|((?:\d{3}){1,3}))?|(\d\.\d+e\+0?9))(?![\d.])/;
const TRACE_DATE = /\(\d\d-([A-Z][a-z]{2})-(\d{4}) \d\d:\d\d:\d\d\.\d{3}\)/;

/** Reads a time as wrappers and other loggers write it. A month must be English, or a number as in Chinese, Japanese and Korean. */
export function readStamp(text: string): KlogTime | undefined {
  return readDateAndClock(text)?.time ?? readEpoch(text)?.time;
}

/** Reads the time that a line starts with. A number is one only with a fraction, before a tab or a space. */
export function readLeadingTime(text: string): { time: KlogTime; length: number } | undefined {
  return /^\d+\.[\de+]+\s/.test(text) ? readEpoch(text) : readDateAndClock(text);
}

function readDateAndClock(text: string): ReturnType<typeof readLeadingTime> {
  const match = TIME.exec(text);
  if (!match) return undefined;
  const [whole, isoYear, isoMonth, isoDay, name, dayAfterName, logDay, logName, logYear] = match;
  const [hour, minute, second, fraction, utc, sign, zoneHours, zoneMinutes, lastYear] =
    match.slice(9);
  const year = isoYear ?? logYear ?? lastYear;
  const time: KlogTime = {
    month: isoMonth ? Number(isoMonth) : monthOf(name ?? logName),
    day: Number(isoDay ?? dayAfterName ?? logDay),
    hour: Number(hour),
    minute: Number(minute),
    second: Number(second),
    microsecond: microsecondsOf(fraction),
  };
  if (year) time.year = Number(year);
  if (utc ?? sign) {
    const minutes = Number(zoneHours ?? 0) * 60 + Number(zoneMinutes ?? 0);
    time.utcOffsetMinutes = sign === '-' ? 0 - minutes : minutes;
  }
  const isDate = time.month > 0 && time.month <= 12 && time.day > 0 && time.day <= 31;
  const isClock = time.hour <= 23 && time.minute <= 59 && time.second <= 60;
  return isDate && isClock ? { time, length: whole.length } : undefined;
}

function readEpoch(text: string): ReturnType<typeof readLeadingTime> {
  const [whole, seconds, fraction, digits, scientific] = EPOCH.exec(text) ?? [];
  if (!whole) return undefined;
  const microseconds = scientific
    ? Math.round(Number(scientific) * 1e6)
    : Number(seconds) * 1e6 + microsecondsOf(fraction ?? digits);
  return { time: timeOfEpoch(microseconds), length: whole.length };
}

const microsecondsOf = (fraction = ''): number => Number(fraction.slice(0, 6).padEnd(6, '0'));

/** The number of a month, or NaN for what is not the name of one. */
function monthOf(name = '?'): number {
  const index = MONTHS.indexOf(name.toLowerCase());
  return index % 3 === 0 ? index / 3 + 1 : parseInt(name);
}

export const hasYear = (time: KlogTime | undefined): time is DatedTime => time?.year !== undefined;

/** Whether two RFC 3339 times are in the same second, as most neighbours in a container's log are. */
export function differOnlyInFraction(a: string, b: string): boolean {
  if (a[19] !== '.' || a.slice(0, 20) !== b.slice(0, 20)) return false;
  return a.slice(fractionEnd(a)) === b.slice(fractionEnd(b));
}

/** Where the zone of an RFC 3339 time starts. A dot without digits is no fraction. */
function fractionEnd(text: string): number {
  let end = 20;
  while (text.charCodeAt(end) >= ZERO && text.charCodeAt(end) <= NINE) end++;
  return end === 20 ? 19 : end;
}

/** Reads the year and month of a trace's start, `(02-Jan-2006 15:04:05.000)`, wherever it stands. */
export function readTraceDate(text: string): Pick<DatedTime, 'year' | 'month'> | undefined {
  const [, name, year] = TRACE_DATE.exec(text) ?? [];
  const month = monthOf(name);
  return month > 0 ? { year: Number(year), month } : undefined;
}
