import { type KlogRecord, type KlogTime, type TextEntry, secondsBetween } from '@kubeparse/klog';
import { readStated } from '@kubeparse/klog/internal';

/** A time, and where it lies on the one axis that all of a report's entries share. */
export interface Moment {
  readonly time: KlogTime;
  /** Seconds since the midnight before the first entry. */
  readonly at: number;
}

/** Gives the moment of a time. `isRecord` is whether a klog record has it. */
export type Clock = (time: KlogTime, isRecord: boolean) => Moment;

/** Two times without years can be compared only within six months, so the anchor moves along. */
const MAX_ANCHOR_SECONDS = 7 * 86_400;
/** GitHub Actions and Azure Pipelines stamp each line with seven decimals. So does a runtime on Windows, which names the stream. */
const CI_STAMP = /\.\d{7}Z$/;

/** When an entry was logged. A CI job may print a log long after that, so its stamp does not tell. */
export function timeOf(entry: KlogRecord | TextEntry): KlogTime | undefined {
  if (entry.kind === 'klog' || entry.envelope?.stream) return entry.time;
  const isPrinted = CI_STAMP.test(entry.envelope?.timestamp ?? '');
  return isPrinted && !readStated(entry.text).time ? undefined : entry.time;
}

/**
 * Places times on the axis, which is the wall clock of the records. Offsets count only once a record
 * has one: klog's header has none, so another line's offset says nothing about it.
 */
export function createClock(): Clock {
  let anchor: Moment | undefined;
  const today = { year: 0, month: 0, day: 0, at: 0 };
  let zone: number | undefined;

  function midnightOf(day: KlogTime): number {
    const time = { ...day, hour: 0, minute: 0, second: 0, microsecond: 0, utcOffsetMinutes: 0 };
    const at = anchor ? anchor.at + secondsBetween(anchor.time, time) : 0;
    if (!anchor || Math.abs(at - anchor.at) > MAX_ANCHOR_SECONDS) anchor = { time, at };
    return at;
  }

  return (time, isRecord) => {
    const { day, month, year = 0, hour, minute, second, microsecond, utcOffsetMinutes } = time;
    if (day !== today.day || month !== today.month || year !== today.year) {
      Object.assign(today, { year, month, day, at: midnightOf(time) });
    }
    if (isRecord) zone ??= utcOffsetMinutes;
    const minutes =
      hour * 60 + minute - (zone === undefined ? 0 : (utcOffsetMinutes ?? zone) - zone);
    return { time, at: today.at + minutes * 60 + second + microsecond / 1e6 };
  };
}
