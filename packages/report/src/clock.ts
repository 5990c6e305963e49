import { type KlogTime, secondsBetween } from '@kubeparse/klog';

/** A time, and where it lies on the one axis that all of a report's entries share. */
export interface Moment {
  readonly time: KlogTime;
  /** Seconds since the midnight before the first entry. */
  readonly at: number;
}

/** Two times without years can be compared only within six months, so the anchor moves along. */
const MAX_ANCHOR_SECONDS = 7 * 86_400;

/** Places times on the axis. The calendar is consulted only when the day changes. */
export function createClock(): (time: KlogTime) => Moment {
  let anchor: Moment | undefined;
  let today: Moment | undefined;

  return (time) => {
    if (!today || !isSameDay(today.time, time)) {
      const midnight = { ...time, hour: 0, minute: 0, second: 0, microsecond: 0 };
      const at = anchor ? anchor.at + secondsBetween(anchor.time, midnight) : 0;
      today = { time: midnight, at };
      if (!anchor || Math.abs(at - anchor.at) > MAX_ANCHOR_SECONDS) anchor = today;
    }
    const { hour, minute, second, microsecond } = time;
    return { time, at: today.at + hour * 3600 + minute * 60 + second + microsecond / 1e6 };
  };
}

function isSameDay(a: KlogTime, b: KlogTime): boolean {
  return (
    a.day === b.day &&
    a.month === b.month &&
    a.year === b.year &&
    a.utcOffsetMinutes === b.utcOffsetMinutes
  );
}
