import { type JsonValue, quoteGoString } from '@kubeparse/core';
import type { KlogRecord } from './entry.js';

const pad = (value: number, width = 2): string => String(value).padStart(width, '0');

/**
 * Prints a record in today's klog text format, without its envelope or a final line break; parsing
 * the text gives the record back. A missing pid is printed as 0 and a missing caller as `???:1`.
 * Like klog, it prints keys and printf-style messages as they are, so escape them for a terminal.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { formatRecord, parseLine } from 'kubeparse/klog';
 *
 * const json = parseLine('{"ts":1741078801500,"caller":"run.go:9","msg":"Ready","v":0,"pods":3}');
 * if (json.ok) console.log(formatRecord(json.value)); // I0304 09:00:01.500000       0 run.go:9] "Ready" pods=3
 * ```
 */
export function formatRecord(record: KlogRecord): string {
  const { severity, time, pid = 0, file = '???', line = 1, message, fields, stack } = record;
  const date = severity.charAt(0).toUpperCase() + pad(time.month) + pad(time.day);
  const clock = `${pad(time.hour)}:${pad(time.minute)}:${pad(time.second)}.${pad(time.microsecond, 6)}`;
  const pairs = Object.entries(fields).map(([key, value]) => ` ${key}=${formatValue(value)}`);
  const body =
    record.structured || pairs.length > 0 ? quoteGoString(message) + pairs.join('') : message;
  const dump = stack === undefined ? '' : `\n${stack}`;
  return `${date} ${clock} ${String(pid).padStart(7)} ${file}:${line}] ${body}${dump}`;
}

function formatValue(value: JsonValue): string {
  if (typeof value === 'number' && Number.isInteger(value) && !Number.isSafeInteger(value)) {
    // Written out, it would be read as an integer too big to keep.
    return value.toExponential();
  }
  if (typeof value !== 'string') return JSON.stringify(value);
  if (!value.includes('\n')) return quoteGoString(value);
  const endsInBreak = value.endsWith('\n');
  const lines = (endsInBreak ? value.slice(0, -1) : value).split('\n');
  // klog would write a block here too, but the final line break could not be read back from it.
  if (endsInBreak && lines.length > 1 && lines.at(-1) !== '') return quoteGoString(value);
  return `<\n\t${lines.join('\n\t')}\n >`;
}
