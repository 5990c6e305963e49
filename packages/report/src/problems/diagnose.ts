import { detach } from '@kubeparse/core/internal';
import { type KlogRecord, type TextEntry, toTrace } from '@kubeparse/klog';
import {
  type Explanation,
  type Statement,
  explain,
  patternOf,
  slowestStepOf,
  statementOf,
} from '@kubeparse/klog/internal';
import type { KubeletEvent } from '@kubeparse/kubelet';
import { MINIKUBE, type Program } from '../programs.js';
import type { KnownProblem } from './problem.js';
import { FATAL_ERROR, builtInProblems } from './table/index.js';

/** What is wrong according to one entry. */
export interface Diagnosis extends Explanation {
  readonly known: KnownProblem | undefined;
  /** Whether the entry is the last words of a process. */
  readonly isExit: boolean;
  /** The start of the message, with `*` for what varies. */
  readonly heading: string;
  /** The name that the row's `subject` found. */
  readonly subject: string | undefined;
}

type Entry = KlogRecord | TextEntry;

interface Diagnoser {
  /** Gives `undefined` for an entry that reports no trouble. */
  diagnose(entry: Entry, program: Program, event: KubeletEvent | undefined): Diagnosis | undefined;
  /** For an entry that turned out to be the last words of a process. */
  asExit(entry: Entry): Diagnosis;
}

const EXIT =
  /^(?:command failed$|Failed to (?:run kubelet|start (?:ContainerManager|cAdvisor))|failed to run Kubelet|X Exiting due to)/;
/** How Go's runtime and command libraries print the error that ends a program. */
const EXIT_LINE = /^(?:[Ee]rror|panic|fatal error): /;
/** The scheduler ends with this error when it is asked to stop. */
const CLEAN_EXIT = 'finished without leader elect';
const QUIET_TROUBLE = /^(?:Event|Trace\[)/;
const SLOW_REQUEST_MS = 500;
const MAX_SUBJECT_FIELD = 300;
/** Most errors repeat word for word, so the latest ones are remembered. */
const MAX_REMEMBERED_CHARACTERS = 2_000_000;

/** Looks entries up in the table of known problems; `extra` rows are tried first. */
export function createDiagnoser(extra: readonly KnownProblem[]): Diagnoser {
  const builtIn = builtInProblems();
  const rows = [...extra, ...builtIn];
  const infoRows = rows.filter(({ infoPattern }) => infoPattern);
  // Nearly all entries match none of these, which one test finds out.
  const anyInfoRow = new RegExp(
    builtIn.flatMap(({ infoPattern }) => infoPattern?.source ?? []).join('|'),
  );
  /** By error, then by message. One key for both would have to be copied and hashed each time. */
  const remembered = new Map<string, Map<string, Diagnosis>>();
  let characters = 0;

  function lookUp(statement: Statement, isExit: boolean): Diagnosis {
    const { message, error = '' } = statement;
    const earlier = remembered.get(error)?.get(message);
    if (earlier?.isExit === isExit) return earlier;
    const explanation = explain(statement);
    const links = explanation.links.map(detach);
    const text = links.join(': ');
    const row = rows.find(
      ({ pattern, impact }) => matches(pattern, text) && !(isExit && impact === 'none'),
    );
    const heading = detach(patternOf(links[0] ?? ''));
    const pattern = detach(explanation.pattern);
    const found = {
      links,
      pattern,
      known: row ?? (isExit ? FATAL_ERROR : undefined),
      isExit,
      heading,
      subject: undefined,
    };
    characters += message.length + error.length + text.length + 400;
    if (characters > MAX_REMEMBERED_CHARACTERS) {
      remembered.clear();
      characters = 0;
    }
    const byMessage = remembered.get(error);
    if (byMessage) byMessage.set(detach(message), found);
    else remembered.set(detach(error), new Map([[detach(message), found]]));
    return found;
  }

  function diagnose(entry: Entry, program: Program, event?: KubeletEvent): Diagnosis | undefined {
    const message = entry.kind === 'klog' ? entry.message : entry.text;
    const infoRow = (anyInfoRow.test(message) ? infoRows : extra).find(({ infoPattern }) =>
      matches(infoPattern, message),
    );
    const isExit = endsProcess(entry, program);
    const isReported = (entry.severity ?? 'info') !== 'info' || isExit || infoRow !== undefined;
    const statement = isReported ? withDetail(statementOf(entry), event) : quietTrouble(entry);
    if (!statement) return undefined;

    const found = lookUp(statement, isExit);
    // minikube quotes the errors of commands that it then retries.
    const isQuoted = program.component === MINIKUBE && !isExit;
    const known = isQuoted ? undefined : (infoRow ?? found.known);
    const isTrouble =
      isReported || (known && known.impact !== 'none') === true || isWarningEvent(entry);
    if (!isTrouble) return undefined;
    const subject = known?.subject && subjectOf(known.subject, found, statement);
    return known === found.known && subject === undefined ? found : { ...found, known, subject };
  }

  return { diagnose, asExit: (entry) => lookUp(statementOf(entry), true) };
}

/** `search` ignores the position that a caller's pattern with the flag `g` would remember. */
function matches(pattern: RegExp | undefined, text: string): boolean {
  return pattern !== undefined && (pattern.global ? text.search(pattern) >= 0 : pattern.test(text));
}

function endsProcess(entry: Entry, { component = 'kube' }: Program): boolean {
  if (entry.severity === 'fatal') return true;
  if (entry.kind === 'klog')
    return entry.severity !== 'info' && EXIT.test(entry.message) && entry.fields.err !== CLEAN_EXIT;
  // An application may start any line with `error:`.
  const isApplication = entry.envelope?.container !== undefined && !component.startsWith('kube');
  // So does kubectl, when it cannot read any more of the log.
  const isKubectl = entry.envelope?.process === undefined && entry.text.startsWith('error');
  return !isApplication && !isKubectl && component !== MINIKUBE && EXIT_LINE.test(entry.text);
}

/** A controller logs the events that it records at the info level, warnings too. */
function isWarningEvent(entry: Entry): boolean {
  if (entry.kind !== 'klog' || !entry.message.startsWith('Event')) return false;
  return entry.fields.type === 'Warning' || entry.message.includes("type: 'Warning'");
}

/** What an info record says, if it still reports an error or a request that etcd held up. */
function quietTrouble(entry: Entry): Statement | undefined {
  if (entry.kind !== 'klog') return undefined;
  if (entry.fields.err !== undefined) return statementOf(entry);
  if (!QUIET_TROUBLE.test(entry.message)) return undefined;
  if (isWarningEvent(entry)) {
    const statement = statementOf(entry);
    const [, reason, error] = /reason: '(\w+)' (.+)/s.exec(entry.message) ?? [];
    return reason === undefined ? statement : { ...statement, message: reason, error };
  }
  const trace = entry.message.includes('etcd3') ? toTrace(entry) : undefined;
  const step = trace && slowestStepOf(trace);
  if (!step?.etcd || step.ms < SLOW_REQUEST_MS) return undefined;
  return { message: 'Slow request in etcd', error: step.name, fields: {}, structured: true };
}

/** Some entries have their cause in another field: etcd's in `took`, and a kubelet's where its event knows. */
function withDetail(statement: Statement, event: KubeletEvent | undefined): Statement {
  if (statement.error !== undefined) return statement;
  const { took } = statement.fields;
  if (typeof took === 'string') return { ...statement, error: `took ${took}` };
  if (!event || !statement.structured) return statement;
  const error = 'reason' in event ? event.reason : undefined;
  return error ? { ...statement, error } : statement;
}

function subjectOf(
  subject: RegExp,
  { links }: Explanation,
  { fields }: Statement,
): string | undefined {
  let text = links.join(': ');
  for (const [key, value] of Object.entries(fields)) {
    if (typeof value === 'string' && value.length <= MAX_SUBJECT_FIELD)
      text += ` ${key}="${value}"`;
  }
  return (subject.global ? new RegExp(subject) : subject).exec(text)?.slice(1).find(Boolean);
}
