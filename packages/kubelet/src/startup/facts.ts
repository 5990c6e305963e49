import type { JsonValue } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import type { KlogRecord, KlogTime, LogEntry } from '@kubeparse/klog';
import type { Report } from './evidence.js';
import { type Failure, isDoubtful, readFailure, readHeaderlessFailure } from './lines/failures.js';
import {
  type DumpedFlag,
  FLAG_PREFIX,
  isKubeletFlag,
  readDeprecations,
  toDumpedFlag,
} from './lines/flags.js';
import { GATE_MAP_PREFIX, readGateWarning, toFeatureGates } from './lines/gates.js';
import type { DeprecatedFlag, GateWarning, NodeFacts } from './startup.js';

/** What one line says about a start, before it is known whose start that is. */
export type Fact =
  /** k3s or kubelite is about to start its embedded kubelet. */
  | { type: 'launch' }
  | { type: 'deprecation'; flag: DeprecatedFlag }
  | { type: 'flag'; flag: DumpedFlag }
  | { type: 'gates'; gates: Record<string, boolean> }
  | { type: 'gate-warning'; warning: GateWarning }
  | ({ type: 'config' } & Report)
  /** Some settings, from a kubelet that is past its options. */
  | ({ type: 'report' } & Report)
  | { type: 'node'; node: NodeFacts }
  | { type: 'version'; version: string | undefined; ofKubelet: boolean }
  /** Some component is past its options. */
  | { type: 'banner' }
  | { type: 'started' }
  | ({ type: 'failure' } & Failure)
  | { type: 'unreadable'; what: string };

/** A fact, and where it stood. It shares no memory with the log. */
export type LoggedFact = Fact & {
  inputLine: number;
  time: KlogTime | undefined;
  /** Whether the line has a klog header. Any other line has only the time of its wrapper. */
  hasHeader: boolean;
  pid: number | undefined;
};

/** Reads the settings that a line prints. That takes large tables, which a caller may do without. */
export type ReportReader = (about: Report['about'], printed: JsonValue | undefined) => Report;

const NONE: readonly Fact[] = [];
/** How the kubelet gave its version up to 1.20, and the API server still does. */
const PLAIN_VERSION = /^Version: (v\d\S*)$/;
const NODE_CONFIG = 'Creating Container Manager object based on Node Config';
const OLD_NODE_CONFIG = `${NODE_CONFIG}: `;
const NO_RUNTIME_CONFIG = 'CRI implementation should be updated to support RuntimeConfig';
/** The warning of 1.31 to 1.34, and the one of later releases. */
const CGROUP_V1 = /^cgroup v1 (?:support is in maintenance mode|detected)/i;
const K3S_LAUNCH = /^(?:time="[^"]*" level=info msg="|INFO\[[^\]]*\] )Running kubelet /;
/** How the message of each record with a fact begins, unless the record is fatal. */
const OPENING =
  /^(?:flag|feature gates|updated|unrecognized|unknown command|command failed|failed to|(?:warning: )?setting (?:ga|deprecated)|start(?:ing|ed) kube|kubelet|effective|creating container manager|(?:using )?cgroup|golang|version|cri )/i;

/** The facts in an entry, of which nearly all entries have none. */
export function factsIn(entry: LogEntry, read: ReportReader): readonly Fact[] {
  if (entry.kind === 'refused') return NONE;
  if (entry.kind === 'text') return headerlessFacts(entry.text.trim());
  if (!entry.message.includes('\n')) {
    const fact = recordFact(entry, entry.message, read);
    return fact ? [fact] : NONE;
  }
  const [first = '', ...rest] = entry.message.split('\n');
  const fact = recordFact(entry, first, read);
  // What a dying process prints without a header looks like more of the message before it.
  const trailing = rest.flatMap((line, index) =>
    headerlessFacts(line).filter(
      (found) =>
        found.type !== 'failure' || !isDoubtful(found) || rest[index + 1]?.startsWith('Usage:'),
    ),
  );
  return fact ? [fact, ...trailing] : trailing;
}

/** Whether no other component could have written the line. */
export function provesKubelet(fact: Fact): boolean {
  switch (fact.type) {
    case 'deprecation':
      return isKubeletFlag(fact.flag.name) || /\bKubelet\b/.test(fact.flag.advice);
    case 'flag':
      return isKubeletFlag(fact.flag.name);
    case 'version':
    case 'failure':
      return fact.ofKubelet;
    default:
      return fact.type === 'config';
  }
}

function headerlessFacts(line: string): readonly Fact[] {
  const failure = readHeaderlessFailure(line);
  if (failure) return [{ type: 'failure', ...failure }];
  if (K3S_LAUNCH.test(line)) return [{ type: 'launch' }];
  return readDeprecations(line).map((flag) => ({ type: 'deprecation', flag }));
}

function recordFact(record: KlogRecord, firstLine: string, read: ReportReader): Fact | undefined {
  // One test spares nearly every record the dozen that follow.
  if (record.severity !== 'fatal' && !OPENING.test(firstLine)) return undefined;
  const message = firstLine.trimEnd();
  const failure = readFailure(record, message);
  if (failure) return { type: 'failure', ...failure };
  if (message.startsWith(FLAG_PREFIX)) {
    const flag = toDumpedFlag(record);
    return flag ? { type: 'flag', flag } : { type: 'unreadable', what: 'line of the FLAG dump' };
  }
  const gates = toFeatureGates(record);
  if (gates) return { type: 'gates', gates };
  if (message.startsWith(GATE_MAP_PREFIX)) return { type: 'unreadable', what: 'map of gates' };
  const warning = readGateWarning(record);
  return warning ? { type: 'gate-warning', warning } : milestone(record, message, read);
}

function dumpIn(message: string): string {
  return message.slice(message.indexOf(': ') + 2);
}

function milestone({ fields }: KlogRecord, message: string, read: ReportReader): Fact | undefined {
  switch (message) {
    case 'Starting Kubelet':
      return { type: 'launch' };
    case 'Kubelet version': {
      const { kubeletVersion } = fields;
      const version = typeof kubeletVersion === 'string' ? detach(kubeletVersion) : undefined;
      return { type: 'version', version, ofKubelet: true };
    }
    case 'KubeletConfiguration':
    case 'Effective KubeletConfiguration': {
      // 1.23 to 1.25 print only the object's empty type.
      const { configuration = fields.config } = fields;
      const isEmpty = typeof configuration === 'string' && configuration.startsWith('&TypeMeta{');
      return isEmpty ? undefined : { type: 'config', ...read('configuration', configuration) };
    }
    case NODE_CONFIG:
      return { type: 'report', ...read('node config', fields.nodeConfig) };
    case 'Using cgroup driver setting received from the CRI runtime':
      return { type: 'report', ...read('cgroup driver', fields.cgroupDriver) };
    case 'Golang settings':
    case 'Version info':
    case 'Starting Kubernetes Scheduler':
      return { type: 'banner' };
    case 'Started kubelet':
      return { type: 'started' };
    default: {
      // Up to 1.20 these two are part of the message.
      if (message.startsWith('KubeletConfiguration: '))
        return { type: 'config', ...read('configuration', dumpIn(message)) };
      if (message.startsWith(OLD_NODE_CONFIG))
        return { type: 'report', ...read('node config', dumpIn(message)) };
      if (message.startsWith(NO_RUNTIME_CONFIG))
        return { type: 'node', node: { hasRuntimeConfig: false } };
      if (CGROUP_V1.test(message)) return { type: 'node', node: { cgroupVersion: 1 } };
      const version = PLAIN_VERSION.exec(message)?.[1];
      if (version === undefined) return undefined;
      return { type: 'version', version: detach(version), ofKubelet: false };
    }
  }
}
