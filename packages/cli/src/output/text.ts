import { escapeControls } from '@kubeparse/core';
import type { KlogTime } from '@kubeparse/klog';

/** The lines of a text from the input, each safe for a terminal. */
export function printableLines(text: string): string[] {
  return text.split('\n').map((line) => escapeControls(line.replaceAll('\t', '    ')));
}

const pad = (value: number, digits = 2): string => String(value).padStart(digits, '0');

/** `03-07 09:15:02.000100`, with the year in front where it is known. */
export function formatTime(time: KlogTime): string {
  const { year, month, day, hour, minute, second, microsecond } = time;
  const date = `${year === undefined ? '' : `${year}-`}${pad(month)}-${pad(day)}`;
  return `${date} ${pad(hour)}:${pad(minute)}:${pad(second)}.${pad(microsecond, 6)}`;
}
