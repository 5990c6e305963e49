import { formatDuration } from '@kubeparse/core';
import type { KlogTime } from '@kubeparse/klog';
import { formatTime } from '../output/text.js';

/** Where a finding is in the input. */
export interface Place {
  host?: string;
  source?: string;
  inputLine: number;
}

/** Without the year, which a log often proves only for its later records. */
export function formatSecond({ year, ...time }: KlogTime): string {
  return formatTime(time).slice(0, -'.000000'.length);
}

/** Seconds while they are easy to read, and Go's notation from ten minutes on. */
export function formatSeconds(seconds: number): string {
  if (seconds >= 600) return formatDuration(Math.round(seconds) * 1e9);
  return `${seconds < 10 ? Number(seconds.toFixed(2)) : Math.round(seconds)} s`;
}

export function formatLine({ source, inputLine }: Place): string {
  return source === undefined ? `line ${inputLine}` : `${source}:${inputLine}`;
}

export function formatCount(count: number, noun: string, plural = `${noun}s`): string {
  // `toLocaleString` would load locale data, which takes longer than printing the whole report.
  const digits = String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
  return `${digits} ${count === 1 ? noun : plural}`;
}

/** `at` one time or `from` and `to`, which has no date if it is on the same day. */
export function formatPeriod({ first, last }: { first?: KlogTime; last?: KlogTime }): string {
  if (!first || !last) return '';
  const [from, to] = [formatSecond(first), formatSecond(last)];
  if (from === to) return `at ${from}`;
  const date = from.slice(0, from.indexOf(' ') + 1);
  return `from ${from} to ${to.startsWith(date) ? to.slice(date.length) : to}`;
}

export function formatList(names: readonly string[], limit: number): string {
  const more = names.length > limit ? ` and ${names.length - limit} more` : '';
  return names.slice(0, limit).join(', ') + more;
}
