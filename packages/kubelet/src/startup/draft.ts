import type { Diagnostic } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import type { KlogTime } from '@kubeparse/klog';
import type { LoggedFact } from './facts.js';
import type { Evidence, Report } from './evidence.js';
import { type Failure, isDoubtful } from './lines/failures.js';
import { readGateRefusals } from './lines/gates.js';
import type { GateWarning, KubeletStartup, NodeFacts, StartupCode } from './startup.js';

/** Which log and which node a start is in. */
export type StartupOrigin = Pick<KubeletStartup, 'source' | 'host'>;

type Deprecation = Extract<LoggedFact, { type: 'deprecation' }>;

/** A start that is known to be a kubelet's, while its lines come in. */
export interface StartupDraft extends Evidence {
  readonly origin: StartupOrigin;
  inputLine?: number;
  pid?: number | undefined;
  time?: KlogTime | undefined;
  /** Whether one of its lines had a klog header. */
  hasHeader?: boolean;
  node?: NodeFacts;
  readonly deprecations: Map<string, Deprecation>;
  /** Notices after the dump: 1.20 to 1.22 repeating themselves, or the next start's first lines. */
  readonly lateDeprecations: Map<string, Deprecation>;
  readonly flags: Map<string, { value: string; line: number }>;
  readonly reports: Map<Report['about'], Report & { line: number }>;
  readonly gateWarnings: Map<string, GateWarning>;
  hasConfig: boolean;
  /** How far it has come. It logs its version between reading its options and applying them. */
  stage: 'options' | 'setup' | 'running' | 'failed';
  failure?: Failure | undefined;
  readonly diagnostics: Diagnostic<StartupCode>[];
}

export const CGROUP_V1_REFUSAL = 'not run on a host using cgroup v1';

export function createDraft(origin: StartupOrigin): StartupDraft {
  return {
    origin,
    deprecations: new Map(),
    lateDeprecations: new Map(),
    flags: new Map(),
    reports: new Map(),
    gateWarnings: new Map(),
    hasConfig: false,
    stage: 'options',
    diagnostics: [],
  };
}

/** Whether the line can still be part of this start, given the order in which a kubelet logs. */
export function canTake({ stage, failure }: StartupDraft, fact: LoggedFact): boolean {
  // A kubelet that goes on shows that its `Error: ` line was only a part of a message.
  if (failure && isDoubtful(failure) && (fact.type === 'report' || fact.type === 'started'))
    return true;
  switch (fact.type) {
    case 'deprecation':
    case 'flag':
    case 'config':
    case 'version':
      return stage === 'options';
    default:
      if (stage !== 'running') return stage !== 'failed';
      return fact.type === 'failure' && fact.wrapper === 'subsystem';
  }
}

export function addToDraft(draft: StartupDraft, fact: LoggedFact): void {
  draft.inputLine ??= fact.inputLine;
  if (!draft.hasHeader && (fact.hasHeader || !draft.time)) draft.time = fact.time;
  draft.hasHeader ||= fact.hasHeader;
  draft.pid ??= fact.pid;
  switch (fact.type) {
    case 'deprecation': {
      const notices = draft.flags.size > 0 ? draft.lateDeprecations : draft.deprecations;
      if (!notices.has(fact.flag.name)) notices.set(fact.flag.name, fact);
      break;
    }
    case 'flag':
      draft.flags.set(fact.flag.name, { value: fact.flag.value, line: fact.inputLine });
      break;
    case 'gates':
      draft.gates = { value: fact.gates, line: fact.inputLine };
      break;
    case 'gate-warning':
      addGateWarning(draft, fact.warning);
      break;
    case 'config':
      draft.hasConfig = true;
      addReport(draft, fact);
      break;
    case 'report':
      addReport(draft, fact);
      break;
    case 'node':
      draft.node = { ...draft.node, ...fact.node };
      break;
    case 'version':
      draft.stage = 'setup';
      draft.version = fact.version;
      if (fact.version === undefined) addUnreadable(draft, 'version', fact.inputLine);
      break;
    case 'started':
      draft.stage = 'running';
      draft.failure = undefined;
      break;
    case 'failure':
      draft.stage = 'failed';
      draft.failure = fact;
      if (fact.error.includes(CGROUP_V1_REFUSAL)) draft.node = { ...draft.node, cgroupVersion: 1 };
      for (const warning of readGateRefusals(fact.error)) addGateWarning(draft, warning);
      break;
    case 'unreadable':
      addUnreadable(draft, fact.what, fact.inputLine);
      break;
    case 'launch':
    case 'banner':
      break;
  }
}

/** Frees what a start has logged about its settings. Attribution needs it only at the stage `options`. */
export function forgetSettings(draft: StartupDraft): void {
  if (draft.stage === 'options') return;
  for (const map of [draft.flags, draft.reports, draft.lateDeprecations, draft.gateWarnings]) {
    if (map.size > 0) map.clear();
  }
  draft.gates = undefined;
  draft.hasConfig = false;
}

function addReport(
  draft: StartupDraft,
  { about, settings, node, inputLine }: Report & LoggedFact,
): void {
  if (node) draft.node = { ...draft.node, ...node };
  if (settings) draft.reports.set(about, { about, settings, line: inputLine });
  else addUnreadable(draft, about, inputLine);
}

function addGateWarning(draft: StartupDraft, warning: GateWarning): void {
  draft.gateWarnings.set(`${warning.kind} ${warning.gate}`, warning);
}

function addUnreadable(draft: StartupDraft, what: string, line: number): void {
  const message = `this ${what} cannot be read: the line is cut short, or its fields were skipped`;
  draft.diagnostics.push(warningAt(draft.origin, line, 'startup/unreadable-line', message));
}

export function warningAt(
  { source }: StartupOrigin,
  line: number,
  code: StartupCode,
  message: string,
): Diagnostic<StartupCode> {
  return warningOf(code, message, { ...(source !== undefined && { file: source }), line });
}
