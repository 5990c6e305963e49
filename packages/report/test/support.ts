import { parseLog } from '@kubeparse/klog';
import { extractReport } from '@kubeparse/report';

const clock = (second: number) =>
  new Date(Date.UTC(2025, 2, 7, 9, 0, second)).toISOString().slice(11, 19);

/** A journal line of any program, `second` seconds after 09:00. */
export const text = (second: number, process: string, body: string, host = 'n1') =>
  `Mar 07 ${clock(second)} ${host} ${process}[812]: ${body}`;

export const bare = (second: number, level: string, body: string) =>
  `${level}0307 ${clock(second)}.000000     812 a.go:1] ${body}`;

export const record = (second: number, level: string, body: string, host = 'n1') =>
  text(second, 'kubelet', bare(second, level, body), host);

export const error = (second: number, body: string) => record(second, 'E', body);
export const info = (second: number, body = '"Working"') => record(second, 'I', body);

export const syncError = (second: number, err: string, pod = 'shop/web-0') =>
  error(second, `"Error syncing pod, skipping" err=${JSON.stringify(err)} pod="${pod}"`);

/** One line every five seconds, from `first` to `last`. */
export const during = (first: number, last: number, line: (second: number) => string) =>
  Array.from({ length: (last - first) / 5 + 1 }, (_, index) => line(first + 5 * index));

/** The report of lines that are put in the order of their times. */
export const reportOf = (lines, options?) => {
  const sorted = lines.flat().toSorted((a, b) => a.slice(0, 15).localeCompare(b.slice(0, 15)));
  return extractReport(parseLog(sorted.join('\n')), options);
};
