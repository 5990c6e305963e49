import type { Collector } from '@kubeparse/core';
import { collect } from '@kubeparse/core/internal';
import type { LogEntry, LoggedTrace, RecordGroup } from '@kubeparse/klog';
import type { CrashLoop, KubeletEvent, KubeletStartup, Outage } from '@kubeparse/kubelet';
import type { Activity } from './activity.js';
import type { Coverage } from './coverage.js';
import { createInvestigation } from './investigation.js';
import type { TroubledPod } from './pods.js';
import type { KnownProblem, Problem } from './problems/problem.js';
import type { ProblemType } from './problems/table/index.js';
import type { Verdict } from './verdict.js';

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
  const { push, result } = createInvestigation(options);
  // A problem's type is that of a row, or `other`.
  return { push, result: () => result() as Report<Type> };
}
