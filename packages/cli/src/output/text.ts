import { escapeControls } from '@kubeparse/core';
import type { KlogTime } from '@kubeparse/klog';

/** The lines of a text from the input, each safe for a terminal. */
export function printableLines(text: string): string[] {
  return text.split('\n').map((line) => escapeControls(line.replaceAll('\t', '    ')));
}

/** A log prints several numbers for each line, and looking them up is faster than padding them. */
const PAIRS = Array.from({ length: 100 }, (_, value) => String(value).padStart(2, '0'));
const pair = (value: number): string => PAIRS[value] ?? String(value);

/** `03-07 09:15:02.000100`, with the year in front where it is known. */
export const formatTime = (time: KlogTime): string => formatSecond(time) + formatFraction(time);

/** The part of {@link formatTime} that neighbouring entries mostly share. */
export function formatSecond({ year, month, day, hour, minute, second }: KlogTime): string {
  const date = `${year === undefined ? '' : `${year}-`}${pair(month)}-${pair(day)}`;
  return `${date} ${pair(hour)}:${pair(minute)}:${pair(second)}`;
}

/** The rest of {@link formatTime}. */
export function formatFraction({ microsecond }: KlogTime): string {
  const hundreds = Math.floor(microsecond / 100);
  return `.${pair(Math.floor(hundreds / 100))}${pair(hundreds % 100)}${pair(microsecond % 100)}`;
}
