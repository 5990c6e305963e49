import type { KlogRecord, KlogTime, Severity } from '@kubeparse/klog';
import type { Moment } from './clock.js';

/** How much a log holds, and when its errors came. */
export interface Activity {
  /** How many klog records there are of each severity. */
  records: Record<Severity, number>;
  /** The earliest time, if there is a record. */
  first?: KlogTime;
  /** The latest time. */
  last?: KlogTime;
  /** Errors and fatal records in equal periods, from the second of `first` on. */
  errorsOverTime: { bucketSeconds: number; counts: number[] };
}

const MAX_BUCKETS = 72;
/** The span is known only at the end, so errors are counted in slots much finer than a bucket. */
const MAX_SLOTS = 100_000;
const DAY = 86_400;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600];

interface ActivityCollector {
  push(record: KlogRecord, moment: Moment): void;
  result(): Activity;
}

export function isError({ severity }: KlogRecord): boolean {
  return severity === 'error' || severity === 'fatal';
}

export function createActivityCollector(): ActivityCollector {
  const records = { info: 0, warning: 0, error: 0, fatal: 0 };
  let span: { first: Moment; last: Moment } | undefined;
  let slots = new Map<number, number>();
  let slotSeconds = 1;

  function countError(offset: number, count: number): void {
    const slot = Math.floor(offset / slotSeconds) * slotSeconds;
    slots.set(slot, (slots.get(slot) ?? 0) + count);
  }

  function widenSlots(): void {
    const narrow = slots;
    slots = new Map();
    slotSeconds *= 2;
    for (const [offset, count] of narrow) countError(offset, count);
  }

  return {
    push(record, moment) {
      records[record.severity]++;
      span ??= { first: moment, last: moment };
      if (moment.at < span.first.at) span.first = moment;
      if (moment.at > span.last.at) span.last = moment;
      if (isError(record)) countError(moment.at, 1);
      if (slots.size > MAX_SLOTS) widenSlots();
    },
    result: () => ({
      records: { ...records },
      ...(span && { first: { ...span.first.time }, last: { ...span.last.time } }),
      errorsOverTime: span
        ? toBuckets(slots, Math.floor(span.first.at), Math.floor(span.last.at))
        : { bucketSeconds: 1, counts: [] },
    }),
  };
}

function toBuckets(
  slots: ReadonlyMap<number, number>,
  first: number,
  last: number,
): Activity['errorsOverTime'] {
  const needed = (last - first + 1) / MAX_BUCKETS;
  const bucketSeconds =
    ROUND_SECONDS.find((seconds) => seconds >= needed) ?? Math.ceil(needed / DAY) * DAY;
  const bucketOf = (offset: number): number =>
    Math.max(0, Math.floor((offset - first) / bucketSeconds));
  const counts = Array.from({ length: bucketOf(last) + 1 }, () => 0);
  for (const [offset, count] of slots) {
    counts[bucketOf(offset)] = (counts[bucketOf(offset)] ?? 0) + count;
  }
  return { bucketSeconds, counts };
}
