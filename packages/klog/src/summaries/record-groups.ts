import type { Collector } from '@kubeparse/core';
import { collect, detach, limitOf } from '@kubeparse/core/internal';
import type { KlogRecord, KlogTime, LogEntry, Severity } from '../entry.js';
import { statementOf } from '../values/statement.js';
import { explain, formatLinks, sharedLinks } from './cause-pattern.js';
import { logNameOf } from './log-name.js';
import { originOf } from './origin.js';
import { WILDCARD, patternOf } from './pattern.js';

/** The records of one node and severity that have the same call and message, or the same cause. */
export interface RecordGroup {
  /** The severity of all of them. */
  severity: Severity;
  /** The source file of the call, if all of them have the same call. */
  file?: string;
  /** The line in that file. */
  line?: number;
  /**
   * By call: the first 12 words of the message, with `*` for quoted text and for words that hold a
   * digit or a slash. By cause: the root cause, with `*` for ids, durations, counts and client ports.
   * It is only `*` for the records past a limit.
   */
  pattern: string;
  /**
   * Only in groups by cause: the end of the error as logged, as far as all of the records share it.
   * Words in which they differ are `*`.
   */
  cause?: string;
  /** How many there are. */
  records: number;
  /** The time of the first. */
  first: KlogTime;
  /** The time of the last. */
  last: KlogTime;
  /** The first one's message, followed by its `err` if it has one; at most 1,000 characters. */
  example: string;
  /** The node, if a wrapper names it. */
  host?: string;
  /** The log that `inputLine` is in, if the parser was given the option `source`. */
  source?: string;
  /** The line on which the first starts. */
  inputLine: number;
}

/** How records are grouped. Every record is counted in one group, whatever the limits are. */
export interface GroupRecordsOptions {
  /**
   * `call` groups by call site and message. `cause` groups by the root of the error, whichever call
   * logged it; a record without an error is its own cause. Default: `call`.
   */
  by?: 'call' | 'cause' | undefined;
  /** The most patterns for one call on one node. Further ones share a group. Default: 20. */
  maxPatterns?: number | undefined;
  /**
   * The most groups. Records that would need another share one for each severity, which has no call
   * site and spans nodes. Default: 10,000.
   */
  maxGroups?: number | undefined;
  /**
   * Changes each message and error before a group keeps any of it. Pass `maskSecrets` to get groups
   * that are safe to share. Default: none.
   */
  mask?: ((text: string) => string) | undefined;
}

const MAX_EXAMPLE_LENGTH = 1000;

/**
 * Reduces a log of any component to its kinds of record, the most frequent first. Nodes are told
 * apart by their host, or else by `source`; the rotated files of a log are one node. Entries that are
 * not records are skipped.
 *
 * @throws RangeError if a limit is not a count.
 * @example
 * ```ts
 * import { groupRecords, parseLog } from 'kubeparse/klog';
 *
 * const log = `
 * E0307 09:15:02.000100       1 dial.go:64] cannot reach 10.0.0.7:443
 * E0307 09:15:04.000100       1 dial.go:64] cannot reach 10.0.0.9:443
 * `;
 * const [group] = groupRecords(parseLog(log));
 * console.log(group?.records, group?.pattern); // 2 cannot reach *
 * ```
 * @category Summarize logs
 */
export function groupRecords(
  entries: Iterable<LogEntry>,
  options?: GroupRecordsOptions,
): RecordGroup[] {
  return collect(createRecordGroupCollector(options), entries);
}

/**
 * {@link groupRecords} for a stream, in memory that `maxGroups` bounds.
 *
 * @category Summarize logs
 */
export function createRecordGroupCollector(
  options: GroupRecordsOptions = {},
): Collector<LogEntry, RecordGroup[]> {
  const maxPatterns = limitOf('maxPatterns', options.maxPatterns ?? 20);
  const maxGroups = limitOf('maxGroups', options.maxGroups ?? 10_000);
  const { mask = String } = options;
  const groups: RecordGroup[] = [];
  const calls = new Map<string, Map<string, RecordGroup>>();
  const overflow = new Map<Severity, RecordGroup>();
  const causes = new Map<string, { group: RecordGroup; links: readonly string[] }>();

  function groupByCause(record: KlogRecord): RecordGroup {
    const { message, error } = statementOf(record);
    const { links, pattern } = explain({ message: mask(message), error: error && mask(error) });
    const key = `${record.severity} ${nodeOf(record)}\n${pattern}`;
    let known = causes.get(key);
    if (!known) {
      if (groups.length >= maxGroups) return overflowOf(record);
      known = { group: openGroup(record, pattern, mask), links };
      causes.set(detach(key), known);
      groups.push(known.group);
    }
    const { group } = known;
    known.links = sharedLinks(known.links, links).map(detach);
    group.cause = formatLinks(known.links);
    if (group.file !== record.file || group.line !== record.line) {
      delete group.file;
      delete group.line;
    }
    return group;
  }

  function groupByCall(record: KlogRecord): RecordGroup {
    const key = `${record.severity} ${record.line ?? 0} ${record.file ?? ''}\n${nodeOf(record)}`;
    const patterns = calls.get(key) ?? new Map<string, RecordGroup>();
    // Most messages are constants, and so their own patterns.
    const isShort = record.message.length < 100;
    const constant = isShort ? patterns.get(record.message) : undefined;
    if (constant) return constant;

    // Masking is slow, and a pattern that a group already has holds nothing to mask.
    const asLogged = patternOf(record.message);
    const masked = patterns.has(asLogged) ? record.message : mask(record.message);
    const own = masked === record.message ? asLogged : patternOf(masked);
    // Without a call site, all of a log's messages would compete for the few patterns.
    const fits = patterns.has(own) || patterns.size < maxPatterns || record.file === undefined;
    const pattern = fits ? own : WILDCARD;
    const known = patterns.get(pattern);
    if (known) return known;
    if (groups.length >= maxGroups) return overflowOf(record);

    const group = openGroup(record, pattern, mask);
    if (patterns.size === 0) calls.set(detach(key), patterns);
    patterns.set(group.pattern, group);
    groups.push(group);
    return group;
  }

  function overflowOf(record: KlogRecord): RecordGroup {
    const known = overflow.get(record.severity);
    if (known) return known;
    const { file, line, host, ...group } = openGroup(record, WILDCARD, mask);
    overflow.set(record.severity, group);
    return group;
  }

  return {
    push(entry) {
      if (entry.kind !== 'klog') return;
      const group = options.by === 'cause' ? groupByCause(entry) : groupByCall(entry);
      group.records++;
      group.last = entry.time;
    },
    result: () =>
      [...groups, ...overflow.values()]
        .map((group) => ({ ...group, first: { ...group.first }, last: { ...group.last } }))
        .sort((a, b) => b.records - a.records),
  };
}

function nodeOf({ envelope, source }: KlogRecord): string {
  return envelope?.host === undefined ? `source ${logNameOf(source)}` : `host ${envelope.host}`;
}

function openGroup(
  record: KlogRecord,
  pattern: string,
  mask: (text: string) => string,
): RecordGroup {
  const { severity, file, line, time, message, fields } = record;
  const example = mask(message) + (typeof fields.err === 'string' ? `: ${mask(fields.err)}` : '');
  return {
    severity,
    ...(file !== undefined && { file: detach(file) }),
    ...(line !== undefined && { line }),
    pattern: detach(pattern),
    records: 0,
    first: time,
    last: time,
    example: detach(example.slice(0, MAX_EXAMPLE_LENGTH)),
    ...originOf(record),
  };
}
