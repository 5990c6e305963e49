import type { KlogTime, LogEntry } from './entry.js';
import { clockSeconds } from './time/calendar.js';
import { secondsBetween } from './time/instant.js';

const LEAP_YEAR = 2000;
/** About four months. Without years, times that seem further apart may lie across New Year. */
const MAX_PLAIN_GAP = 1e13;

/** The next entry of one log. */
class Head<Source> {
  readonly source: Source;
  /** The log's place among the others, which breaks ties. */
  readonly #order: number;
  entry: LogEntry;
  #time: KlogTime | undefined;
  /** The time as one number. Two of these compare if they were made from the same `#parts`. */
  #microseconds = NaN;
  #parts = 0;

  constructor(source: Source, order: number, entry: LogEntry) {
    this.source = source;
    this.#order = order;
    this.entry = entry;
    this.moveTo(entry);
  }

  moveTo(entry: LogEntry): void {
    this.entry = entry;
    const time = (this.#time = entry.kind === 'refused' ? undefined : entry.time);
    const year = time?.year;
    const zone = time?.utcOffsetMinutes;
    this.#parts = (year === undefined ? 0 : 1) + (zone === undefined ? 0 : 2);
    this.#microseconds = time
      ? (clockSeconds(time, year ?? LEAP_YEAR) - (zone ?? 0) * 60) * 1e6 + time.microsecond
      : NaN;
  }

  precedes(other: Head<Source>): boolean {
    let gap = other.#microseconds - this.#microseconds;
    if (this.#parts !== other.#parts || !(Math.abs(gap) < MAX_PLAIN_GAP)) {
      const [from, to] = [this.#time, other.#time];
      gap = from && to ? secondsBetween(from, to) : Number(!from) - Number(!to);
    }
    return gap === 0 ? this.#order < other.#order : gap > 0;
  }
}

/** A binary heap of the logs that have entries left, with the earliest entry first. */
export class MergeQueue<Source> {
  readonly #heads: Head<Source>[] = [];

  constructor(firsts: readonly { source: Source; next: IteratorResult<LogEntry> }[]) {
    for (const [order, { source, next }] of firsts.entries()) {
      if (!next.done) this.#heads.push(new Head(source, order, next.value));
    }
    // A sorted list is a heap.
    this.#heads.sort((a, b) => (a.precedes(b) ? -1 : 1));
  }

  get earliest(): Head<Source> | undefined {
    return this.#heads[0];
  }

  /** Puts the next entry of its log in place of the earliest. */
  advance(next: IteratorResult<LogEntry>): void {
    const heads = this.#heads;
    const head = next.done ? heads.pop() : heads[0];
    if (!head || heads.length === 0) return;
    if (!next.done) head.moveTo(next.value);
    let index = 0;
    for (let left; (left = 2 * index + 1) < heads.length;) {
      const first: Head<Source> = heads[left] ?? head;
      const second = left + 1 < heads.length ? heads[left + 1] : undefined;
      const child: Head<Source> = second?.precedes(first) ? second : first;
      if (!child.precedes(head)) break;
      heads[index] = child;
      index = child === first ? left : left + 1;
    }
    heads[index] = head;
  }
}
