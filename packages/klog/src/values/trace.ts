import { parseDuration } from '@kubeparse/core';
import { closingQuote, setOwn, unescapeGo } from '@kubeparse/core/internal';
import type { LogEntry } from '../entry.js';
import { DEFAULT_MAX_DEPTH } from '../options.js';
import { readTraceDate } from '../time/stamp.js';

/** The timing of one slow operation, such as an API request, as `k8s.io/utils/trace` logs it. */
export interface Trace {
  /** The number that ties its lines together. */
  id: number;
  /** What was done, such as `Update` or `Reflector ListAndWatch`. */
  name: string;
  /** Its attributes as printed, such as `verb` and `url`. */
  fields: Record<string, string>;
  /** When it began on the writer's clock, without a zone: `2025-04-07T09:12:28.166`. */
  start: string;
  /** How long it took, in whole milliseconds. */
  totalMs: number;
  /** Its parts. Fast ones are not logged below `-v=4`, so they need not add up. */
  steps: TraceStep[];
}

/** A step of a trace, or a trace nested in it. */
export interface TraceStep {
  /** `trace` for a nested trace, which has `steps` of its own. */
  kind: 'step' | 'trace';
  /** What was done. */
  name: string;
  /** Its attributes as printed. */
  fields: Record<string, string>;
  /** For a step, the time since the item before it; for a nested trace, until the root was logged. */
  ms: number;
  /** When a step ended or a nested trace began: `09:12:28.697`. */
  time: string;
  /** The parts of a nested trace. */
  steps?: TraceStep[];
}

type Label = Pick<Trace, 'name' | 'fields'>;

const TIMING = / \((?:started: (\S+) (\S+)[^()]*|(\d\d-[^()]+))\) \(total time: (\S+)\):\s*$/;
const STEP_TIMING = / (-?\d{1,15})ms \((\d\d:\d\d:\d\d\.\d{3})\)(\]*)\s*$/;
/** Up to Kubernetes 1.18: the time since the start, the step's own time, and its text. */
const OLD_STEP = /^\[(\S+)\] \[(\S+)\] (.*)$/s;
const NEXT_FIELD = /,(?=[\p{L}_][\p{L}\p{N}_.-]{0,63}:(?!\/\/))/u;

/**
 * Reads the trace that a record holds, with its nested steps; `undefined` for any other entry.
 * Traces nested deeper than 100 levels are listed at that level.
 *
 * @example
 * ```ts
 * import { parseLine, toTrace } from 'kubeparse/klog';
 *
 * const { value } = parseLine(`I0407 09:12:28.711861       1 trace.go:236] Trace[7]: "Get" verb:GET (07-Apr-2025 09:12:28.166) (total time: 545ms):
 * Trace[7]: ---"Writing http response done" 530ms (09:12:28.697)
 * Trace[7]: [545.1ms] [545.1ms] END`);
 * const trace = value && toTrace(value);
 * console.log(trace?.totalMs, trace?.steps[0]?.name); // 545 Writing http response done
 * ```
 * @category Read values in records
 */
export function toTrace(entry: LogEntry): Trace | undefined {
  if (entry.kind !== 'klog') return undefined;
  const { message } = entry;
  const opening = /^Trace\[(\d{1,15})\]:(?= ")/.exec(message);
  if (!opening) return undefined;
  const [tag, id] = opening;
  // A field may hold line breaks, so only the tag starts a line.
  const [head = '', ...lines] = message
    .slice(tag.length)
    .split(`\n${tag}`)
    .map((line) => line.trimStart());
  const timing = TIMING.exec(head.slice(-200));
  if (!timing) return undefined;
  const [suffix, oldDate, oldClock = '', date = '', total = ''] = timing;
  const label = readLabel(head.slice(0, -suffix.length));
  const start = oldDate === undefined ? isoOf(date) : `${oldDate}T${withMilliseconds(oldClock)}`;
  const totalMs = millisecondsOf(total);
  if (!label || start === undefined || totalMs === undefined) return undefined;
  const steps = oldDate === undefined ? readSteps(lines) : readOldSteps(lines, oldClock);
  return { id: Number(id), ...label, start, totalMs, steps };
}

function readSteps(lines: readonly string[]): TraceStep[] {
  const root: TraceStep[] = [];
  const open = [root];
  for (const line of lines) {
    const [suffix, ms, time = '', closers = ''] = STEP_TIMING.exec(line) ?? [];
    const marker = /^(?:---|\[)(?=")/.exec(line)?.[0];
    const label = suffix && marker && readLabel(line.slice(marker.length, -suffix.length));
    if (!label) continue;
    const step: TraceStep = {
      kind: marker === '[' ? 'trace' : 'step',
      ...label,
      ms: Number(ms) || 0,
      time,
    };
    open[Math.min(open.length - 1, DEFAULT_MAX_DEPTH)]?.push(step);
    if (marker === '[') open.push((step.steps = []));
    // The brackets give the nesting even where the indentation was collapsed.
    open.length = Math.max(1, open.length - closers.length);
  }
  return root;
}

function readOldSteps(lines: readonly string[], startClock: string): TraceStep[] {
  const startMs =
    Date.UTC(1970, 0, 1, ...startClock.split(':', 2).map(Number)) +
    Number(startClock.slice(6)) * 1000;
  return lines.flatMap((line): TraceStep[] => {
    const [, sinceStart = '', own = '', name = ''] = OLD_STEP.exec(line.trimEnd()) ?? [];
    const ms = millisecondsOf(own);
    const end = new Date(startMs + (parseDuration(sinceStart).value ?? NaN) / 1e6);
    if (ms === undefined || name === 'END' || Number.isNaN(end.getTime())) return [];
    return [{ kind: 'step', name, fields: {}, ms, time: end.toISOString().slice(11, -1) }];
  });
}

/** Reads `"name" key:value,key:value`. Values are not escaped, so only `,key:` ends one. */
function readLabel(text: string): Label | undefined {
  const close = closingQuote(text, 0);
  const name = close === -1 ? undefined : unescapeGo(text.slice(1, close));
  if (name === undefined) return undefined;
  const fields: Record<string, string> = {};
  const printed = text.slice(close + 2);
  for (const field of printed === '' ? [] : printed.split(NEXT_FIELD)) {
    const colon = field.includes(':') ? field.indexOf(':') : field.length;
    setOwn(fields, field.slice(0, colon), field.slice(colon + 1));
  }
  return { name, fields };
}

function millisecondsOf(duration: string): number | undefined {
  const { value } = parseDuration(duration);
  // JSON has no negative zero.
  return value === undefined ? undefined : Math.trunc(value / 1e6) || 0;
}

function isoOf(date: string): string | undefined {
  const time = readTraceDate(`(${date})`);
  return (
    time &&
    `${time.year}-${String(time.month).padStart(2, '0')}-${date.slice(0, 2)}T${date.slice(-12)}`
  );
}

/** Go leaves trailing zeros off a time's fraction. */
function withMilliseconds(clock: string): string {
  return `${clock.slice(0, 8)}.${clock.slice(9, 12).padEnd(3, '0')}`;
}
