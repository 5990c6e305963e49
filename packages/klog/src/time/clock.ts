import type { KlogRecord, KlogTime } from '../entry.js';
import type { ParseLogOptions } from '../options.js';
import { assumptionsOf, latestYear } from './assumptions.js';
import { DAY_SECONDS, clockSeconds, completeTime } from './calendar.js';
import { yearStep } from './instant.js';
import {
  type DatedTime,
  differOnlyInFraction,
  hasYear,
  readStamp,
  readTraceDate,
} from './stamp.js';
import type { TimeZone } from './zone.js';

/** What the log has shown of its years and its zone. */
export interface ClockState {
  year?: number | undefined;
  /** The month in which `year` was last known to hold. */
  month?: number | undefined;
  /** Whether a December after a January is a straggler, rather than eleven months on. */
  mayStepBack?: boolean | undefined;
  /** When the journal begins and ends, in seconds on its clock. */
  journal?: readonly [number, number] | undefined;
  preambleZone?: number | undefined;
  provenZone?: number | undefined;
  /** With the option `timeZone`, the seconds from 1970 to the last record. */
  lastMoment?: number | undefined;
  /** The latest record after `referenceTime`, in seconds on its clock. It shows a log that is followed. */
  pastReference?: number | undefined;
}

/** klog's preamble, which minikube prints as an item of a list. */
const PREAMBLE = /^(?:\* )?Log file created at: (.*)/;
const JOURNAL_RANGE = /^-- (?:Logs begin|Journal begins) at ([^,]*)(?:, ends? at (.*))?/;
/** `journalctl -f` names no end. The journal may be years old, so only its first 31 days count. */
const OPEN_JOURNAL_SECONDS = 2_678_400;
/** How long a followed log may be quiet, before its next record counts as one of last year. */
const MAX_QUIET_SECONDS = 2_678_400;
/** Every zone is a whole number of quarter hours from UTC. */
const ZONE_STEP_MINUTES = 15;
const MAX_ZONE_MINUTES = 840;
/** How late a wrapper may stamp a record and still prove a zone that nothing else suggests. */
const MAX_LAG_SECONDS = 2;
/** A longer step back within the repeated hour shows that the clocks have been set back. */
const MAX_DISORDER_SECONDS = 10;

/** Works out the year and zone that headers lack, from what the log has shown so far. */
export class LogClock {
  readonly state: ClockState;
  readonly #options: Pick<ParseLogOptions, 'year' | 'utcOffsetMinutes'>;
  readonly #zone: TimeZone | undefined;
  readonly #referenceSeconds: number | undefined;
  #stampText = '';
  #stamp: DatedTime | undefined;

  constructor(options: ParseLogOptions, saved?: ClockState) {
    const { zone, referenceSeconds } = assumptionsOf(options);
    this.state = saved ?? { year: options.year };
    this.#options = { year: options.year, utcOffsetMinutes: options.utcOffsetMinutes };
    this.#zone = zone;
    this.#referenceSeconds = referenceSeconds;
  }

  /** Learns from a log file's preamble, and from the first line of journalctl's output. */
  noteText(text: string): void {
    const preamble = PREAMBLE.exec(text);
    const created = preamble ? readStamp(preamble[1] ?? '') : undefined;
    if (hasYear(created)) {
      this.#learn(created);
      this.state.preambleZone = created.utcOffsetMinutes;
    }
    const range = JOURNAL_RANGE.exec(text);
    const begin = secondsOf(range?.[1]);
    if (begin === undefined) return;
    this.state.journal = [begin, secondsOf(range?.[2]) ?? begin + OPEN_JOURNAL_SECONDS];
  }

  /** Completes the record's time in place, and learns from it. */
  date({ time, envelope, structured, message }: KlogRecord): void {
    const stamp = this.#readStamp(envelope?.timestamp);
    if (time.year !== undefined) this.#learn({ year: time.year, month: time.month });
    else if (stamp) this.#learn({ year: yearUnder(stamp, time), month: time.month });
    else if (!structured && message.startsWith('Trace[')) this.#learn(readTraceDate(message));

    this.#step(time.month);
    this.#complete(time, stamp);
    this.#follow(time);
    if (this.#zone && time.year !== undefined) {
      this.state.lastMoment = clockSeconds(time, time.year) - (time.utcOffsetMinutes ?? 0) * 60;
    }
  }

  /** Completes a time in place. It learns nothing, since another program's clock may be wrong. */
  complete(time: KlogTime, timestamp: string | undefined): void {
    this.#complete(time, this.#readStamp(timestamp));
  }

  #complete(time: KlogTime, stamp: DatedTime | undefined): void {
    const year = time.year ?? this.#yearOf(time, stamp);
    const zone = time.utcOffsetMinutes ?? this.#zoneOf(time, year, stamp);
    if (year !== undefined || zone !== undefined) completeTime(time, year, zone);
  }

  #readStamp(text: string | undefined): DatedTime | undefined {
    if (text === undefined) return undefined;
    if (text !== this.#stampText && !differOnlyInFraction(text, this.#stampText)) {
      const stamp = /\d{4}/.test(text) ? readStamp(text) : undefined;
      this.#stamp = hasYear(stamp) ? stamp : undefined;
    }
    this.#stampText = text;
    return this.#stamp;
  }

  #learn(known: Pick<DatedTime, 'year' | 'month'> | undefined): void {
    if (!known || this.#options.year !== undefined) return;
    this.state.year = known.year;
    this.state.month = known.month;
    this.state.mayStepBack = true;
  }

  /** Moves on to the month of a record, and to the next year at New Year. */
  #step(month: number): void {
    const { state } = this;
    if (state.year === undefined || this.#isStraggler(month)) return;
    const previous = state.month ?? month;
    if (yearStep(previous, month) === 1) state.year++;
    if (month !== previous) state.mayStepBack = month < previous;
    state.month = month;
  }

  /** A followed log outruns its reference time, which must then move on with it. */
  #follow(time: KlogTime): void {
    const reference = this.#referenceSeconds;
    if (reference === undefined || time.year === undefined) return;
    const seconds = clockSeconds(time, time.year);
    if (seconds > (this.state.pastReference ?? reference)) this.state.pastReference = seconds;
  }

  #reference(): number | undefined {
    const reference = this.#referenceSeconds;
    const { pastReference = -Infinity } = this.state;
    if (reference === undefined || pastReference <= reference) return reference;
    return pastReference + MAX_QUIET_SECONDS;
  }

  #isStraggler(month: number): boolean {
    return this.state.mayStepBack === true && this.state.month === 1 && month === 12;
  }

  #yearOf(time: KlogTime, stamp: DatedTime | undefined): number | undefined {
    const { year, month = time.month, journal } = this.state;
    if (stamp && this.#options.year === undefined) return yearUnder(stamp, time);
    if (year !== undefined) {
      return year + (this.#isStraggler(time.month) ? -1 : Math.max(0, yearStep(month, time.month)));
    }
    const reference = this.#reference();
    return (
      (journal && onlyYearWithin(time, journal)) ??
      (reference === undefined ? undefined : latestYear(time, reference))
    );
  }

  #zoneOf(
    time: KlogTime,
    year: number | undefined,
    stamp: DatedTime | undefined,
  ): number | undefined {
    const { utcOffsetMinutes } = this.#options;
    if (utcOffsetMinutes !== undefined) return utcOffsetMinutes;
    const shown = (stamp && this.#gapTo(stamp, time)) ?? this.state.preambleZone;
    if (!this.#zone || year === undefined) return shown;
    const offsets = this.#zone.offsetsOf(time, year);
    if (shown !== undefined && offsets.includes(shown)) return shown;
    const earliest = (this.state.lastMoment ?? -Infinity) - MAX_DISORDER_SECONDS;
    const seconds = clockSeconds(time, year);
    return offsets.find((offset) => seconds - offset * 60 >= earliest) ?? offsets.at(-1);
  }

  /** The writer's zone is the gap between its clock and the wrapper's, not the wrapper's own zone. */
  #gapTo(stamp: DatedTime, time: KlogTime): number | undefined {
    if (stamp.utcOffsetMinutes === undefined) return undefined;
    const gap = clockSeconds(time, yearUnder(stamp, time)) - clockSeconds(stamp, stamp.year);
    const minutes = gap / 60 + stamp.utcOffsetMinutes;
    const zone = Math.round(minutes / ZONE_STEP_MINUTES) * ZONE_STEP_MINUTES || 0;
    if (Math.abs(zone) > MAX_ZONE_MINUTES) return undefined;
    if (Math.abs(minutes - zone) * 60 <= MAX_LAG_SECONDS) return (this.state.provenZone = zone);
    const expected =
      zone === 0 || zone === stamp.utcOffsetMinutes || zone === this.state.provenZone;
    return expected ? zone : undefined;
  }
}

/** A record is written before it is wrapped, so only its zone can put it after the wrapper's date. */
function yearUnder(stamp: DatedTime, { month }: KlogTime): number {
  if (month === 1 && stamp.month === 12 && stamp.day === 31) return stamp.year + 1;
  return month > stamp.month + 1 ? stamp.year - 1 : stamp.year;
}

function secondsOf(text: string | undefined): number | undefined {
  const time = text === undefined ? undefined : readStamp(text);
  return hasYear(time) ? clockSeconds(time, time.year) : undefined;
}

function onlyYearWithin(
  time: KlogTime,
  [begin, end]: readonly [number, number],
): number | undefined {
  const year = latestYear(time, end);
  const isWithin = (candidate: number): boolean =>
    clockSeconds(time, candidate) >= begin - DAY_SECONDS;
  return isWithin(year) && !isWithin(year - 1) ? year : undefined;
}
