import type { JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { KlogRecord } from '../entry.js';
import type { Content, FieldReader, OwnFields } from '../fields/field-reader.js';
import type { Line } from '../lines/line.js';
import { timeOfEpoch } from '../time/calendar.js';

/** Kubernetes writes milliseconds, other users of its encoder seconds; 1e11 ms is in 1973. */
const LEAST_MILLISECONDS = 1e11;
const MOST_MILLISECONDS = 9e12;

/** Whether the text starts as Kubernetes starts a JSON record. */
export const startsJsonRecord = (text: string): boolean => /^\{ ?"ts": ?\d/.test(text);

/** The fields that the logger writes. A later one of the same name is the caller's, and so a field. */
class LoggerFields implements OwnFields {
  ts: number | undefined;
  v: number | undefined;
  msg: string | undefined;
  caller: string | undefined;
  /** Absent if there is no `err`. */
  errBeforeV: boolean | undefined;
  last: JsonValue = null;

  take(key: string, value: JsonValue): boolean {
    const isNumber = typeof value === 'number';
    const isString = typeof value === 'string';
    this.last = value;
    if (key === 'err') this.errBeforeV ??= this.v === undefined;
    if (isNumber && this.ts === undefined && key === 'ts') this.ts = value;
    else if (isNumber && this.v === undefined && key === 'v') this.v = value;
    else if (isString && this.msg === undefined && key === 'msg') this.msg = value;
    else if (isString && this.caller === undefined && key === 'caller') this.caller = value;
    else return false;
    return true;
  }
}

/**
 * Reads a line of `--logging-format=json`. It goes field by field, where `JSON.parse` would lose
 * repeated keys, big integers and the whole of a line that was cut short.
 */
export function readJsonRecord(line: Line, reader: FieldReader): KlogRecord | undefined {
  // Other zap loggers, such as etcd's, open with their level.
  if (!/^\{(?! *"level")/.test(line.text)) return undefined;
  const content: Content = { structured: true, message: '', fields: {} };
  const own = new LoggerFields();
  const end = reader.readQuotedKeys(content, line, 0, 'json', own);

  const { ts = -1, msg, caller, errBeforeV } = own;
  const rest = line.text.slice(end).trim();
  const isWhole = rest === '}';
  if (ts < 0 || ts > MOST_MILLISECONDS || msg === undefined) return undefined;
  if (!isWhole && rest.startsWith('}')) return undefined;
  if (!isWhole && !content.diagnostics) {
    reader.report(content, line, end, 'klog/cut-short', 'the record breaks off here');
  }

  // Since 1.23 only errors lack `v`. In 1.22 it follows their `err`; earlier logs have no caller.
  const hasErr = errBeforeV !== undefined;
  const v = own.v ?? (hasErr ? undefined : verbosityInGroup(own.last));
  const isError =
    v === undefined ? hasErr || isWhole : v === 0 && hasErr && (errBeforeV || !caller);
  // Older klog leaves the line break on a printf-style message.
  const structured = !msg.endsWith('\n');
  const record: KlogRecord = {
    kind: 'klog',
    severity: isError ? 'error' : 'info',
    structured,
    message: structured ? msg : msg.slice(0, -1),
    fields: content.fields,
    inputLine: line.number,
    time: timeOfEpoch(Math.round(ts * (ts < LEAST_MILLISECONDS ? 1e6 : 1e3))),
  };
  if (content.diagnostics) record.diagnostics = content.diagnostics;
  if (caller) setCaller(record, caller);
  if (v !== undefined) record.verbosity = v;
  if (line.wrapping.envelope) record.envelope = line.wrapping.envelope;
  return record;
}

function setCaller(record: KlogRecord, caller: string): void {
  const colon = caller.search(/:\d{1,9}$/);
  if (colon !== 0) record.file = colon === -1 ? caller : caller.slice(0, colon);
  if (colon !== -1) record.line = Number(caller.slice(colon + 1));
}

/** A logger that is in a slog group writes `v` inside that group, which is the last field. */
function verbosityInGroup(value: JsonValue | undefined): number | undefined {
  let group = value;
  while (isJsonObject(group) && group.v === undefined) group = Object.values(group).at(-1);
  const v = isJsonObject(group) && !('err' in group) ? group.v : undefined;
  return typeof v === 'number' && Number.isInteger(v) && v >= 0 ? v : undefined;
}
