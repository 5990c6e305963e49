import type { JsonValue } from '@kubeparse/core';
import { excerpt, isJsonObject } from '@kubeparse/core/internal';
import type { KlogRecord } from '../entry.js';
import type { FieldReader } from '../fields/field-reader.js';
import type { Line } from '../lines/line.js';
import { timeOfEpoch } from '../time/calendar.js';

/** The record's own fields. A later one of the same name is the caller's, and so a field. */
interface Own {
  ts?: number;
  v?: number;
  msg?: string;
  caller?: string;
}

/** Kubernetes writes milliseconds, other users of its encoder seconds; 1e11 ms is in 1973. */
const LEAST_MILLISECONDS = 1e11;
const MOST_MILLISECONDS = 9e12;

/** Whether the text starts as Kubernetes starts a JSON record. */
export const startsJsonRecord = (text: string): boolean => /^\{ ?"ts": ?\d/.test(text);

/**
 * Reads a line of `--logging-format=json`. It goes field by field, where `JSON.parse` would lose
 * repeated keys, big integers and the whole of a line that was cut short.
 */
export function readJsonRecord(line: Line, reader: FieldReader): KlogRecord | undefined {
  // Other zap loggers, such as etcd's, open with their level.
  if (!/^\{(?! *"level")/.test(line.text)) return undefined;
  // The time comes last, when it is known.
  const record = {
    kind: 'klog',
    severity: 'info',
    structured: true,
    message: '',
    fields: {},
    inputLine: line.number,
  } as KlogRecord;
  const own: Record<string, unknown> = {};
  let last: JsonValue = null;
  const end = reader.readQuotedKeys(record, line, 0, / *[{,] *(?=")/y, (key, value) => {
    last = value;
    if (key === 'err') own.errBeforeV ??= own.v === undefined;
    const type =
      key === 'ts' || key === 'v' ? 'number' : (key === 'msg' || key === 'caller') && 'string';
    if (typeof value !== type || key in own) return false;
    own[key] = value;
    return true;
  });

  const { ts = -1, msg, caller }: Own = own;
  const rest = line.text.slice(end).trim();
  if (ts < 0 || ts > MOST_MILLISECONDS || msg === undefined || /^\}./.test(rest)) return undefined;
  if (rest !== '}' && !record.diagnostics) {
    reader.report(
      record,
      line,
      end,
      'klog/cut-short',
      `the record breaks off at ${excerpt(rest || line.text.slice(-20))}`,
    );
  }

  // Since 1.23 only errors lack `v`. In 1.22 it follows their `err`; earlier logs have no caller.
  const hasErr = own.errBeforeV !== undefined;
  const v = (own as Own).v ?? (hasErr ? undefined : verbosityInGroup(last));
  const isError =
    v === undefined
      ? hasErr || rest === '}'
      : v === 0 && hasErr && (own.errBeforeV === true || !caller);
  if (isError) record.severity = 'error';
  record.time = timeOfEpoch(Math.round(ts * (ts < LEAST_MILLISECONDS ? 1e6 : 1e3)));
  const [, file = caller, number] = /^(.*):(\d{1,9})$/.exec(caller ?? '') ?? [];
  if (file) record.file = file;
  if (number) record.line = Number(number);
  // Older klog leaves the line break on a printf-style message.
  record.structured = !msg.endsWith('\n');
  record.message = record.structured ? msg : msg.slice(0, -1);
  if (v !== undefined) record.verbosity = v;
  if (line.wrapping.envelope) record.envelope = line.wrapping.envelope;
  return record;
}

/** A logger that is in a slog group writes `v` inside that group, which is the last field. */
function verbosityInGroup(value: JsonValue | undefined): number | undefined {
  let group = value;
  while (isJsonObject(group) && group.v === undefined) group = Object.values(group).at(-1);
  const v = isJsonObject(group) && !('err' in group) ? group.v : undefined;
  return typeof v === 'number' && Number.isInteger(v) && v >= 0 ? v : undefined;
}
