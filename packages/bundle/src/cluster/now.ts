import type { KlogTime, LogEntry } from '@kubeparse/klog';
import type { Clock, Moment } from '@kubeparse/report/internal';
import { type Inventory, latestOf, timeOf } from './inventory.js';
import { readyOf } from './nodes.js';

/** Finds out when a bundle was taken, in milliseconds since 1970. */
export interface NowFinder {
  /** Takes the time that a collector states. */
  state(at: string): void;
  /** Takes the latest entry of a container that has a time. */
  see(entry: LogEntry | undefined): void;
  /** `-Infinity` if nothing tells. */
  result(inventory: Inventory): number;
}

/** Heartbeats lag by at most five minutes, so a log that ends much later keeps another zone. */
const MAX_LAG = 20 * 60_000;

export function createNowFinder(): NowFinder {
  const stated: number[] = [];
  const ends = new Map<string | undefined, KlogTime>();
  return {
    state: (at) => void stated.push(new Date(at).getTime()),
    see(entry) {
      if (entry?.kind !== 'refused' && entry?.time)
        ends.set(entry.envelope?.pod ?? entry.source, entry.time);
    },
    result(inventory) {
      const { nodes } = inventory;
      const known = latestOf([newestOf(inventory), ...stated]);
      const year = new Date(known).getUTCFullYear();
      const limit = nodes.size + stated.length > 0 && known > 0 ? known + MAX_LAG : Infinity;
      const logged = [...ends.values()].map((time) => millisecondsOf(time, year));
      return latestOf([known, ...logged.filter((time) => time <= limit)]);
    },
  };
}

/** A time that is far ahead of most heartbeats comes from a wrong clock, and would make all faults look old. */
function newestOf({ newest, nodes, pods }: Inventory): number {
  const heartbeats = [...nodes.values()]
    .map(readyOf)
    .map((ready) => (ready?.status === 'True' ? timeOf(ready.lastHeartbeatTime) : NaN))
    .filter((time) => time > 0)
    .sort((a, b) => a - b);
  const median = heartbeats[(heartbeats.length - 1) >> 1] ?? Infinity;
  // The API server dates a Pod's creation, so that counts even where the heartbeats are old.
  const usual = latestOf([median, ...[...pods.values()].map(({ createdAt }) => createdAt)]);
  return newest > usual + MAX_LAG ? usual : newest;
}

function millisecondsOf(time: KlogTime, knownYear: number): number {
  const { year = knownYear, month, day, hour, minute, second, utcOffsetMinutes = 0 } = time;
  return Date.UTC(year, month - 1, day, hour, minute - utcOffsetMinutes, second);
}

/** Puts the times of objects, in milliseconds since 1970, on the axis of the logs. */
export interface Timeline {
  /** When the bundle was taken, or `-Infinity`. */
  readonly now: number;
  readonly momentOf: (milliseconds: number) => Moment | undefined;
}

export function createTimeline(now: number, clock: Clock): Timeline {
  // An object may be years old, which a klog time without a year cannot be compared with. Now can.
  const end = now > 0 ? clock(toKlogTime(now), false).at : undefined;
  return {
    now,
    momentOf: (milliseconds) =>
      end !== undefined && milliseconds > 0
        ? { time: toKlogTime(milliseconds), at: end + (milliseconds - now) / 1000 }
        : undefined,
  };
}

function toKlogTime(milliseconds: number): KlogTime {
  const date = new Date(milliseconds);
  return {
    year: date.getUTCFullYear(),
    month: date.getUTCMonth() + 1,
    day: date.getUTCDate(),
    hour: date.getUTCHours(),
    minute: date.getUTCMinutes(),
    second: date.getUTCSeconds(),
    microsecond: 0,
    utcOffsetMinutes: 0,
  };
}
