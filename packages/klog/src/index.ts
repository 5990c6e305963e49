/**
 * Reads klog, the log format of Kubernetes' components: lines, through their wrappers, to records
 * with typed fields.
 *
 * @module kubeparse/klog
 */
export type { ChunkStream } from '@kubeparse/core';
export type { LogCheckpoint } from './checkpoints/checkpoint.js';
export { isSameLog } from './checkpoints/fingerprint.js';
export type {
  EntryBase,
  Envelope,
  KlogCode,
  KlogRecord,
  KlogTime,
  LogEntry,
  RefusedEntry,
  Severity,
  TextEntry,
} from './entry.js';
export type { Unwrapped, Wrapper, WrapperName } from './envelopes/wrapper.js';
export type { Pair } from './fields/field-reader.js';
export { formatRecord } from './format-record.js';
export { type LogParser, createLogParser } from './log-parser.js';
export { mergeLogStreams, mergeLogs } from './merge.js';
export { mergeLogBatches } from './merge-batches.js';
export { containerAt } from './neighbours/paths.js';
export type { ParseLineOptions, ParseLogOptions } from './options.js';
export { parseLine } from './parse-line.js';
export { parseLog } from './parse-log.js';
export { parsePairs } from './parse-pairs.js';
export { createLogTransform, parseLogStream } from './stream.js';
export { type LogFilterOptions, createLogFilter } from './summaries/log-filter.js';
export { createPodMatcher } from './summaries/pod-matcher.js';
export {
  type GroupRecordsOptions,
  type RecordGroup,
  createRecordGroupCollector,
  groupRecords,
} from './summaries/record-groups.js';
export {
  type FindSlowTracesOptions,
  type LoggedTrace,
  createSlowTraceCollector,
  findSlowTraces,
} from './summaries/slow-traces.js';
export { type LineToken, tokenizeLine } from './tokenize-line.js';
export { type Instant, secondsBetween, toInstant } from './time/instant.js';
export { type Cause, toCause } from './values/cause.js';
export { type EntryFields, toFields } from './values/fields.js';
export { type GoDumpCode, type ParseGoDumpOptions, parseGoDump } from './values/go-dump.js';
export { type ObjectRef, toObjectRef, toObjectRefs } from './values/object-ref.js';
export { type Trace, type TraceStep, toTrace } from './values/trace.js';
