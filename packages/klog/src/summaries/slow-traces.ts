import type { Collector } from '@kubeparse/core';
import { collect, createTopList } from '@kubeparse/core/internal';
import type { KlogTime, LogEntry } from '../entry.js';
import { type Trace, type TraceStep, toTrace } from '../values/trace.js';
import { originOf } from './origin.js';

/** A trace, and where the log has it. */
export interface LoggedTrace extends Trace {
  /** The node, if a wrapper names it. */
  host?: string;
  /** The log that `inputLine` is in, if the parser was given the option `source`. */
  source?: string;
  /** The line on which its record starts. */
  inputLine: number;
  /** When it was logged, which is when the operation ended. */
  time: KlogTime;
  /** The step that took the most time, at any depth. Absent if the trace lists no steps. */
  slowestStep?: {
    /** What was done. */
    name: string;
    /** How long it took. */
    ms: number;
    /** Whether the step is a call to etcd, or part of one. `false` does not rule etcd out. */
    etcd: boolean;
  };
}

type SlowestStep = NonNullable<LoggedTrace['slowestStep']>;

/** How many traces are wanted. */
export interface FindSlowTracesOptions {
  /** The length of the list, for all nodes together. Default: 10. */
  limit?: number | undefined;
}

/**
 * The traces with the greatest `totalMs`, slowest first; of equal ones, the earlier.
 *
 * @throws RangeError if `limit` is not a count.
 * @example
 * ```ts
 * import { findSlowTraces, parseLog } from 'kubeparse/klog';
 *
 * const log = `
 * I0407 09:12:28.711861       1 trace.go:236] Trace[7]: "Get" verb:GET (07-Apr-2025 09:12:28.166) (total time: 545ms):
 * I0407 09:12:31.100000       1 trace.go:236] Trace[8]: "List" verb:LIST (07-Apr-2025 09:12:29.000) (total time: 2100ms):
 * `;
 * const [slowest] = findSlowTraces(parseLog(log));
 * console.log(slowest?.name, slowest?.totalMs); // List 2100
 * ```
 * @category Summarize logs
 */
export function findSlowTraces(
  entries: Iterable<LogEntry>,
  options?: FindSlowTracesOptions,
): LoggedTrace[] {
  return collect(createSlowTraceCollector(options), entries);
}

/**
 * {@link findSlowTraces} for a stream. It holds at most twice `limit` traces.
 *
 * @category Summarize logs
 */
export function createSlowTraceCollector(
  options: FindSlowTracesOptions = {},
): Collector<LogEntry, LoggedTrace[]> {
  const slowest = createTopList<LoggedTrace>(({ totalMs }) => totalMs, options.limit);
  return {
    push(entry) {
      if (entry.kind !== 'klog') return;
      const trace = toTrace(entry);
      if (!trace) return;
      const slowestStep = slowestStepOf(trace);
      slowest.push({
        ...trace,
        ...originOf(entry),
        time: entry.time,
        ...(slowestStep && { slowestStep }),
      });
    },
    result: () => slowest.result(),
  };
}

/** A nested trace counts only if it lists no steps, since its own time includes theirs. */
export function slowestStepOf(
  { name, steps = [] }: Pick<TraceStep, 'name' | 'steps'>,
  isInEtcd = false,
): SlowestStep | undefined {
  const etcd = isInEtcd || name.includes('etcd3');
  let slowest: SlowestStep | undefined;
  for (const step of steps) {
    const own = { name: step.name, ms: step.ms, etcd: etcd || step.name.includes('etcd3') };
    const found = slowestStepOf(step, etcd) ?? own;
    if (found.ms > (slowest?.ms ?? -1)) slowest = found;
  }
  return slowest;
}
