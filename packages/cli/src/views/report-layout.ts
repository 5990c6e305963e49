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

export function formatCount(count: number, noun: string): string {
  // `toLocaleString` would load locale data, which takes longer than printing the whole report.
  const digits = String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
  return `${digits} ${noun}${count === 1 ? '' : 's'}`;
}
