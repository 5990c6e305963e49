import type { KlogTime } from '../entry.js';
import { DAY_SECONDS, clockSeconds } from './calendar.js';

/** An IANA time zone, by the runtime's own copy of the zone database. */
export class TimeZone {
  readonly #format: { format(milliseconds: number): string };
  /** The offsets before and after the last day that was asked about. A look-up takes microseconds. */
  #around: { readonly day: number; readonly offsets: readonly number[] } | undefined;

  /** @throws RangeError if the runtime knows no such zone. */
  constructor(timeZone: string) {
    // eslint-disable-next-line no-restricted-globals -- with a fixed locale and zone, it reads no setting of the machine
    this.#format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  }

  /** The minutes by which the zone is ahead of UTC, so many seconds after the start of 1970. */
  offsetAt(seconds: number): number {
    const written = this.#format.format(seconds * 1000);
    const [, sign, hours = 0, minutes = 0] = /GMT(.)(\d\d):(\d\d)/.exec(written) ?? [];
    const offset = Number(hours) * 60 + Number(minutes);
    return sign === '+' ? offset : 0 - offset;
  }

  /**
   * The offsets under which the zone's clocks show this time: two, the earlier moment first, in the
   * hour that repeats when they go back. A time that they skip has the offset before the change.
   */
  offsetsOf(time: KlogTime, year: number): readonly number[] {
    const seconds = clockSeconds(time, year);
    const day = Math.floor(seconds / DAY_SECONDS);
    if (this.#around?.day !== day) {
      const offsets = [day - 1, day + 2].map((each) => this.offsetAt(each * DAY_SECONDS));
      this.#around = { day, offsets: [...new Set(offsets)] };
    }
    const { offsets } = this.#around;
    if (offsets.length === 1) return offsets;
    const valid = offsets.filter((offset) => this.offsetAt(seconds - offset * 60) === offset);
    return valid.length > 0 ? valid : offsets.slice(0, 1);
  }
}
