import type { KlogRecord } from '../entry.js';
import { secondsBetween } from '../time/instant.js';

/** When a record was written, and by which process. */
export interface RecordStamp extends Pick<KlogRecord, 'time' | 'envelope'> {
  pid?: number | undefined;
}

/** Goroutines take the time before they get the lock, so records can be slightly out of order. */
const MAX_DISORDER_SECONDS = 5;
const MAX_RESTART_SECONDS = 3600;

/**
 * Where whitespace no longer shows it, tells the next record of a log from one that `previous`
 * quotes: a quoted record is older, or from another process.
 */
export function mayFollow(previous: RecordStamp, next: RecordStamp): boolean {
  const seconds = secondsBetween(previous.time, next.time);
  if (seconds < -MAX_DISORDER_SECONDS) return false;
  if (next.pid === previous.pid) return true;
  // A wrapper that names the process shows that it has not been restarted.
  const sameProcess = previous.envelope?.pid === previous.pid;
  return !sameProcess && seconds < MAX_RESTART_SECONDS;
}
