/**
 * What went wrong on a Kubernetes node or control plane, ranked, from its logs.
 *
 * @module kubeparse/report
 */
export type { Activity } from './activity.js';
export type { BlindSpotCode, Coverage } from './coverage.js';
export {
  type LastWords,
  type LastWordsOptions,
  createLastWordsCollector,
  findLastWords,
} from './last-words.js';
export {
  type PodHistory,
  type PodHistoryOptions,
  type PodMention,
  createPodHistoryCollector,
  extractPodHistories,
} from './pod-history.js';
export type { TroubledPod } from './pods.js';
export type { Impact, KnownProblem, Problem } from './problems/problem.js';
export type { ProblemType } from './problems/table/index.js';
export {
  type KubeletStart,
  type Report,
  type ReportOptions,
  createReportCollector,
  extractReport,
} from './report.js';
export type { Verdict } from './verdict.js';
