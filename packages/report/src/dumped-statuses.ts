// A dump or a copy of a terminal has objects and tables between its logs. `explainBundle` reads a
// dump whole. Among the lines of a log, only the plainest faults of its statuses can be seen.
import { unquoteGoString } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import type { KlogRecord, TextEntry } from '@kubeparse/klog';
import type { Fault } from './problems/faults.js';
import { isMinor, isOngoing } from './problems/judge.js';
import type { Finding } from './problems/stated.js';
import { STEPS } from './problems/table/index.js';
import { NODES } from './problems/table/nodes.js';
import { UNHEALTHY_TEXT } from './unhealthy-text.js';

interface StatusReader {
  push(entry: KlogRecord | TextEntry): void;
  /** Whether the log has such a list, or shows trouble in another form that is not read. */
  hasUnread(): boolean;
  /** Leaves out a Pod whose own log, among `logged`, already shows why it fails. */
  findings(logged: readonly Fault[]): Finding[];
}

const LIST = /^ {4}"kind": "(Node|Pod)List",/;
/** The lists of a dump in YAML, and of an old dump. Their statuses are not read. */
const OTHER_LIST = /^(?:kind: (?:Node|Pod)List$| {4}"Items": \[)/;
/** The indent tells an object's name from any other, and its status from the rest. */
const FIELD = /^(?: {16}"(name|namespace)"| {24,32}"(reason|message)"): (".*")/;
/** Reasons that only a present state has. An earlier run's is `Error` or the like. */
const FAULT =
  /^(?:\w+BackOff|ErrImage\w+|InvalidImageName|(?:Create|Run)Container\w*Error|Unschedulable|KubeletNotReady|NodeStatusUnknown)$/;
const MAX_FINDINGS = 500;

export function createStatusReader(): StatusReader {
  const found = new Map<string, Finding>();
  let hasUnread = false;
  let kind: string | undefined;
  let fields: Partial<Record<string, string>> = {};

  function note({ source, inputLine }: TextEntry): void {
    const { name = '', namespace = '', reason = '', message = '' } = fields;
    if (!FAULT.test(reason) || found.size >= MAX_FINDINGS) return;
    const about =
      kind === 'Pod'
        ? {
            pod: `${namespace}/${name}`,
            fallback: { type: 'pod-sync-failed', ...STEPS['pod-sync-failed'] },
          }
        : {
            host: name,
            subject: name,
            fallback: { type: 'node-not-ready', ...NODES['node-not-ready'] },
          };
    const text = `${reason}: ${message}`;
    const finding = { text, wordings: [text], ...about, source, inputLine };
    found.set(`${namespace}/${name}`, { ...finding, ongoing: true, minor: false });
  }

  return {
    hasUnread: () => hasUnread,
    push(entry) {
      hasUnread ||= showsTrouble(entry);
      if (entry.kind === 'klog') return;
      kind = entry.text.startsWith('}') ? undefined : (kind ?? LIST.exec(entry.text)?.[1]);
      hasUnread ||= kind !== undefined || OTHER_LIST.test(entry.text);
      if (!kind) return;
      const [, ownKey, key = ownKey, quoted = ''] = FIELD.exec(entry.text) ?? [];
      if (!key) return;
      if (key === 'name') fields = {};
      fields[key] = detach(unquoteGoString(quoted).value ?? quoted);
      if (key !== 'message') return;
      note(entry);
      delete fields.reason;
    },
    findings(logged) {
      if (found.size === 0) return [];
      const failing = logged.filter((fault) => isOngoing(fault) && !isMinor(fault, true));
      const told = new Set(failing.map(({ origin }) => origin.program.pod));
      return [...found.values()].filter(({ pod }) => !pod || !told.has(pod));
    },
  };
}

/** A status that a program logs, with a level or from a container, may be one of the past. */
function showsTrouble(entry: KlogRecord | TextEntry): boolean {
  if (entry.envelope?.container) return false;
  if (entry.kind === 'text') return !entry.severity && UNHEALTHY_TEXT.test(entry.text);
  // A table right after a record reads as its further lines.
  const { structured, message } = entry;
  return !structured && message.includes('\nNAME') && UNHEALTHY_TEXT.test(message);
}
