import { type Collector, maskSecrets } from '@kubeparse/core';
import { collect, limitOf } from '@kubeparse/core/internal';
import {
  type KlogRecord,
  type LogEntry,
  type LoggedTrace,
  type RecordGroup,
  createRecordGroupCollector,
  createSlowTraceCollector,
} from '@kubeparse/klog';
import { logNameOf, statementOf } from '@kubeparse/klog/internal';
import {
  type CrashLoop,
  type KubeletEvent,
  type KubeletStartup,
  type Outage,
  createCrashLoopCollector,
  createOutageCollector,
  createSlowPodStartCollector,
  createStartupCollector,
  toEvent,
} from '@kubeparse/kubelet';
import { type Activity, createActivityCollector, isError } from './activity.js';
import { createClock } from './clock.js';
import { type Coverage, createCoverageCollector, isBackwards } from './coverage.js';
import { forGrouping, withoutSecrets } from './masked-entry.js';
import { type TroubledPod, createPodCollector } from './pods.js';
import { toProblem } from './problems/describe.js';
import { createDiagnoser } from './problems/diagnose.js';
import { createFaults } from './problems/faults.js';
import { fold } from './problems/fold.js';
import type { KnownProblem, Problem } from './problems/problem.js';
import type { ProblemType } from './problems/table/index.js';
import { createTracker } from './problems/tracker.js';
import { createPrograms } from './programs.js';
import { type Verdict, verdictOf } from './verdict.js';

/** One start of a kubelet, without its settings. `extractStartups` gives those. */
export type KubeletStart = Pick<
  KubeletStartup,
  'host' | 'source' | 'inputLine' | 'time' | 'pid' | 'version' | 'error'
>;

/** What went wrong according to some logs. `Type` is the types of your own known problems. */
export interface Report<Type extends string = never> extends Activity {
  /** The answer in one word. */
  verdict: Verdict;
  /** Every warning and error, by root cause. Ongoing ones come first, and minor ones last. */
  problems: Problem<ProblemType | Type>[];
  /** Each Pod that did not run or that restarted. Those still in trouble come first. */
  pods: TroubledPod[];
  /** What was read and what was not. Check it before you take an empty list as good news. */
  coverage: Coverage;
  /** Each time that a kubelet started, or tried to. */
  starts: KubeletStart[];
  /** When a node was unregistered or not ready. */
  outages: Outage[];
  /** The containers that were in CrashLoopBackOff. */
  crashLoops: CrashLoop[];
  /** The Pods that took longest to run, slowest first. */
  slowPodStarts: KubeletEvent<'pod-started'>[];
  /** The call sites that logged the most errors. One site can have many causes: see `problems`. */
  topErrors: RecordGroup[];
  /** The slowest requests, each with the step that took the time. */
  slowTraces: LoggedTrace[];
  /** How many kubelet events there are of each type that occurs. */
  events: Partial<Record<KubeletEvent['type'], number>>;
}

/** What a report knows, and how much it keeps. */
export interface ReportOptions<Type extends string = never> {
  /** The length of `slowPodStarts`, `topErrors` and `slowTraces`. Default: 5. */
  limit?: number | undefined;
  /** Your own known problems. They are tried before the built-in ones. */
  knownProblems?: readonly KnownProblem<Type>[] | undefined;
  /** Whether to leave credentials as they were logged. Default: `false`. */
  showSecrets?: boolean | undefined;
}

/**
 * Finds out what went wrong, from the logs of a node or a control plane, in one pass.
 *
 * @param entries All entries, also the lines that are not klog. Merge several logs by time first.
 * @throws RangeError if `limit` is not a count.
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { extractReport } from 'kubeparse/report';
 *
 * const log = `E0307 09:15:02.000100     812 pod_workers.go:13] "Error syncing pod, skipping" err="secret \\"db\\" not found" pod="shop/cart-0"`;
 * const [problem] = extractReport(parseLog(log)).problems;
 * console.log(problem?.type, problem?.pods); // missing-secret-or-configmap [ 'shop/cart-0' ]
 * ```
 * @category Find what went wrong
 */
export function extractReport<const Type extends string = never>(
  entries: Iterable<LogEntry>,
  options?: ReportOptions<Type>,
): Report<Type> {
  return collect(createReportCollector(options), entries);
}

/**
 * {@link extractReport} for a stream. Its memory grows with the starts, outages and troubled Pods
 * that it finds, not with the log.
 *
 * @category Find what went wrong
 */
export function createReportCollector<const Type extends string = never>(
  options: ReportOptions<Type> = {},
): Collector<LogEntry, Report<Type>> {
  const limit = limitOf('limit', options.limit ?? 5);
  const clock = createClock();
  const programs = createPrograms();
  const { knownProblems = [], showSecrets } = options;
  const diagnoser = createDiagnoser(knownProblems, showSecrets);
  const faults = createFaults();
  const track = createTracker(faults, diagnoser);
  const pods = createPodCollector();
  const coverage = createCoverageCollector();
  const activity = createActivityCollector();
  const startups = createStartupCollector({ settings: false });
  const errors = createRecordGroupCollector();
  const traces = createSlowTraceCollector({ limit });
  const outages = createOutageCollector();
  const crashLoops = createCrashLoopCollector();
  const podStarts = createSlowPodStartCollector({ limit });
  const events: Report['events'] = {};

  function pushRecord(record: KlogRecord): KubeletEvent | undefined {
    if (isError(record)) errors.push(showSecrets ? record : forGrouping(record));
    const event = toEvent(record);
    if (!event) {
      if (record.message.startsWith('Trace['))
        traces.push(showSecrets ? record : withoutSecrets(record));
      return undefined;
    }
    events[event.type] = (events[event.type] ?? 0) + 1;
    outages.push(event);
    crashLoops.push(event);
    podStarts.push(event);
    return event;
  }

  return {
    push(entry) {
      if (entry.kind === 'refused') {
        coverage.push(entry, false);
        return;
      }
      const { source, inputLine } = entry;
      const message = entry.kind === 'klog' ? entry.message : statementOf(entry).message;
      const stated = entry.time && clock(entry.time, entry.kind === 'klog');
      const program = programs.visit(entry, message, stated);
      if (entry.kind === 'text') pods.pushText(entry);
      else if (stated) activity.push(entry, stated);
      const event = entry.kind === 'klog' ? pushRecord(entry) : undefined;
      // No other event tells anything about a start, and half of a kubelet's records are events.
      if (!event || event.type === 'kubelet-started') startups.push(entry);
      const read = { entry, message, event, program };
      const diagnosis = diagnoser.diagnose(read);
      const pod = event && pods.nameOf(event, program, diagnosis);
      // A line without a time was written after the one before it.
      const origin = { program, moment: stated ?? program.now, source, inputLine };
      const fault = track(read, origin, diagnosis, pod);
      if (event && stated) pods.push(event, pod, { program, moment: stated }, diagnosis, fault);
      coverage.push(entry, diagnosis !== undefined);
    },
    result() {
      const starts = startups.result().map(toStart);
      const slowTraces = traces.result();
      const reversed = programs
        .all()
        .flatMap((program) => (isBackwards(program) ? program.log.name : []));
      const findings = {
        starts,
        outages: outages.result().filter(({ source }) => !reversed.includes(logNameOf(source))),
        crashLoops: crashLoops.result(),
      };
      const report = {
        // A problem's type is that of a row, or `other`.
        problems: fold(faults.all()).map(toProblem) as Report<Type>['problems'],
        pods: pods.result(),
        coverage: coverage.result({
          programs: programs.all(),
          events,
          hasStarts: starts.length > 0,
          hasTraces: slowTraces.length > 0,
        }),
        ...activity.result(),
        ...(showSecrets ? findings : maskSecrets(findings)),
        slowPodStarts: podStarts.result(),
        topErrors: errors.result().slice(0, limit),
        slowTraces,
        events: { ...events },
      };
      return { verdict: verdictOf(report), ...report };
    },
  };
}

function toStart(startup: KubeletStartup): KubeletStart {
  const { host, source, inputLine, time, pid, version, error } = startup;
  return {
    ...(host !== undefined && { host }),
    ...(source !== undefined && { source }),
    inputLine,
    ...(time && { time }),
    ...(pid !== undefined && { pid }),
    ...(version !== undefined && { version }),
    ...(error !== undefined && { error }),
  };
}
