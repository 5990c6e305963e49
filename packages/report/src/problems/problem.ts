import type { KlogTime, Severity } from '@kubeparse/klog';

/**
 * What a problem does. `process`: it ended a process. `node`: it stops a node or the control plane.
 * `pod`: it stops a Pod. `degraded`: something is slow or partly broken. `none`: it is known noise.
 */
export type Impact = 'process' | 'node' | 'pod' | 'degraded' | 'none';

/** The built-in known problems, and `other` for the rest. Later releases may add types. */
export type ProblemType =
  | 'access-forbidden'
  | 'aggregated-api-unavailable'
  | 'api-server-unreachable'
  | 'certificate-expired'
  | 'certificate-untrusted'
  | 'cgroup-driver-mismatch'
  | 'cgroup-v1'
  | 'container-out-of-memory'
  | 'container-start-failed'
  | 'crash-loop'
  | 'credentials-refused'
  | 'cri-unsupported'
  | 'csi-driver-missing'
  | 'disk-full'
  | 'etcd-full'
  | 'etcd-slow'
  | 'etcd-unavailable'
  | 'eviction'
  | 'fatal-error'
  | 'image-pull-backing-off'
  | 'image-pull-failed'
  | 'invalid-settings'
  | 'leader-lease-lost'
  | 'lease-not-renewed'
  | 'liveness-probe-failed'
  | 'missing-secret-or-configmap'
  | 'network-not-ready'
  | 'node-not-ready'
  | 'node-not-registered'
  | 'noise'
  | 'object-not-synced'
  | 'other-service-failed'
  | 'out-of-memory'
  | 'pleg-stale'
  | 'pod-not-created'
  | 'pod-rejected'
  | 'pod-sync-failed'
  | 'pod-unschedulable'
  | 'probe-failed'
  | 'registry-failed'
  | 'requests-timed-out'
  | 'resource-limit'
  | 'runtime-starting'
  | 'runtime-unavailable'
  | 'sandbox-failed'
  | 'service-failed'
  | 'swap-enabled'
  | 'volume-failed'
  | 'volume-wait-failed'
  | 'webhook-failed'
  | 'webhook-failed-closed'
  | 'webhook-failed-open'
  | 'other';

/** Records that have one cause. Its `cause` is true of all the records that it counts. */
export interface Problem<Type extends string = ProblemType> {
  /** Which known problem it is, or `other`. */
  type: Type;
  /**
   * What went wrong. For a known problem it is our sentence, followed by the names that the records
   * give, such as images. For any other it is the start of the message, with `*` for what varies.
   */
  summary: string;
  /**
   * The root cause as logged, with enough of the error before it to name its object. Words in which
   * the records differ are `*`. Absent for the records past a limit.
   */
  cause?: string;
  /** What to check first. Only known problems have it. */
  advice?: string;
  /** Absent for an unknown problem, unless it ended a process. */
  impact?: Impact;
  /** The worst severity among the records. Absent if none of the lines states one. */
  severity?: Severity;
  /** The Pods that the records name, at most 100, the most often named first. */
  pods?: string[];
  /** The program that wrote the records, if it is known and there is only one. */
  component?: string;
  /** The node, if a wrapper names it. */
  host?: string;
  /** How many records and lines report it. Those of `related` are not included. */
  records: number;
  /** The earliest time. Absent if the lines have none. */
  first?: KlogTime;
  /** The latest time. */
  last?: KlogTime;
  /** The log that `inputLine` is in, if the parser was given the option `source`. */
  source?: string;
  /** The line on which the first record starts. */
  inputLine: number;
  /** Whether it or a symptom was still being logged when the log ended, or its process stayed down. */
  ongoing: boolean;
  /** Whether it is known noise, or was brief and is over, as the errors of a start are. */
  minor: boolean;
  /** Its symptoms, and other wordings of the same problem, most important first. */
  related?: Problem<Type>[];
}

/** A row of the table that recognizes problems. The first row that matches an entry wins. */
export interface KnownProblem<Type extends string = string> {
  /** The `type` of its problems. */
  readonly type: Type;
  /** What went wrong, as a short sentence without a full stop. */
  readonly summary: string;
  /** What to check first, in one line. */
  readonly advice?: string;
  /** Decides its rank. */
  readonly impact: Impact;
  /**
   * Tested on warnings, errors and records that have an error field. It sees the message and the
   * links of the error, joined with `: `.
   */
  readonly pattern?: RegExp;
  /**
   * Tested on the message of every other record and line, such as systemd's and the kernel's. Start
   * it with `^` to keep it fast.
   */
  readonly infoPattern?: RegExp;
  /**
   * Finds a name for the summary, as its first group that matched. It sees the text of `pattern`,
   * followed by the short string fields as `key="value"`.
   */
  readonly subject?: RegExp;
  /** The types that explain it, best first. It goes under the first that was logged at that time. */
  readonly symptomOf?: readonly string[];
  /** Whether a healthy program logs it while it starts. Then it is minor if it clears soon. */
  readonly normalAtStart?: boolean;
  /** With fewer records than this it is minor. Default: 1. */
  readonly minRecords?: number;
}
