// `kubectl cluster-info dump` has lists of objects between its logs. `explainBundle` reads them
// whole. Among the lines of a log, only the plainest faults of their statuses can be seen.
import { unquoteGoString } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import type { TextEntry } from '@kubeparse/klog';
import type { Fault } from './problems/faults.js';
import { isMinor, isOngoing } from './problems/judge.js';
import type { Finding } from './problems/stated.js';
import { STEPS } from './problems/table/index.js';
import { NODES } from './problems/table/nodes.js';

interface StatusReader {
  push(entry: TextEntry): void;
  /** Whether the log has such a list. */
  hasList(): boolean;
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
  let hasList = false;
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
    hasList: () => hasList,
    push(entry) {
      kind = entry.text.startsWith('}') ? undefined : (kind ?? LIST.exec(entry.text)?.[1]);
      hasList ||= kind !== undefined || OTHER_LIST.test(entry.text);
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
