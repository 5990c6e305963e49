import type { Result } from '@kubeparse/core';
import { resultOf } from '@kubeparse/core/internal';
import type { KlogCode, KlogRecord, KlogTime } from './entry.js';
import { FieldReader } from './fields/field-reader.js';
import { createLine, diagnosticAt, withoutPrefix } from './lines/line.js';
import type { ParseLineOptions } from './options.js';
import { afterFirstLine, readRest } from './records/further-lines.js';
import { readRecord, recordStartOf } from './records/read-record.js';
import { TOO_LONG } from './records/refusal.js';
import { assumptionsOf, latestYear } from './time/assumptions.js';
import { completeTime } from './time/calendar.js';

/**
 * Reads one record, of one line or of several, and never splits it. Text in front of the header
 * is kept as `envelope.prefix`; to have wrappers read, or for more than one record, use `parseLog`.
 *
 * @category Read logs
 * @throws RangeError if `timeZone` or `referenceTime` is not valid.
 * @example
 * ```ts
 * import { parseLine } from 'kubeparse/klog';
 *
 * const result = parseLine('E0304 09:00:01.000002      71 run.go:9] "Probe failed" attempt=3');
 * if (result.ok) console.log(result.value.message, result.value.fields.attempt); // Probe failed 3
 * ```
 */
export function parseLine(
  line: string,
  options: ParseLineOptions = {},
): Result<KlogRecord, KlogCode> {
  const result = readOneRecord(line, new FieldReader(options));
  if (result.value) completeByOptions(result.value.time, options);
  return result;
}

function completeByOptions(time: KlogTime, options: ParseLineOptions): void {
  const { zone, referenceSeconds } = assumptionsOf(options);
  const year =
    time.year ??
    options.year ??
    (referenceSeconds === undefined ? undefined : latestYear(time, referenceSeconds));
  const inZone = year === undefined ? undefined : zone?.offsetsOf(time, year)[0];
  completeTime(time, year, options.utcOffsetMinutes ?? inZone);
}

export function readOneRecord(text: string, reader: FieldReader): Result<KlogRecord, KlogCode> {
  const { source, maxRecordLength } = reader.options;
  const [first = ''] = text.split('\n', 1);
  const whole = createLine(first, 1);
  const fail = (code: KlogCode, message: string): Result<never, KlogCode> => ({
    ok: false,
    diagnostics: [diagnosticAt(whole, 0, code, message, source)],
  });
  if (text.length > maxRecordLength) return fail('klog/too-long', TOO_LONG);

  const cut = recordStartOf(whole.text);
  const prefix = whole.text.slice(0, cut).trim();
  const line = withoutPrefix(whole, cut, {
    streamKey: '',
    envelope: prefix ? { prefix } : undefined,
  });
  const start = readRecord(line, reader);
  if (!start) return fail('klog/not-a-record', 'this line is not a klog record');
  const isOneLine = text.length === first.length && start.blockKey === undefined;
  const record = isOneLine
    ? start.record
    : readRest(afterFirstLine(start.record, line, start.blockKey), text, reader);
  return resultOf(record, record.diagnostics);
}
