// Decides whose lines are whose within one process. All components dump flags and gates in the same
// words, and k3s or kubelite run them all under one pid, so a line that does not prove a kubelet is
// held back until a later one shows who was speaking.
import { type LoggedFact, provesKubelet } from './facts.js';
import { type StartupDraft, addToDraft, canTake } from './draft.js';

/** What is remembered about one process. */
export interface Process {
  /** Its latest start of a kubelet. */
  draft?: StartupDraft | undefined;
  /** Lines of a speaker not yet known; `foreign` once it is known not to be a kubelet. */
  held?: LoggedFact[] | 'foreign' | undefined;
  /** Where the latest FLAG dump has got to, and the start that it turned out to belong to. */
  dump?: { lastName: string; owner?: StartupDraft } | undefined;
  /** The line of the latest deprecation notice. One command's notices come in one run. */
  noticeLine?: number | undefined;
}

/** What the log as a whole knows. */
export interface Context {
  /** Whether the wrapper calls the process a kubelet. */
  isNamedKubelet: boolean;
  /** Adds a start to the result. */
  open(): StartupDraft;
}

type Of<Type extends LoggedFact['type']> = Extract<LoggedFact, { type: Type }>;

const MAX_HELD = 256;
/** No kubelet dumps this many flags in a row without one that is its alone. */
const MAX_SHARED_FLAGS = 48;

export function attribute(process: Process, fact: LoggedFact, context: Context): void {
  const isOwn = context.isNamedKubelet || provesKubelet(fact);
  switch (fact.type) {
    case 'launch':
      process.draft = process.held = process.dump = undefined;
      break;
    case 'deprecation':
      onDeprecation(process, fact, isOwn, context);
      break;
    case 'flag':
      onFlag(process, fact, isOwn, context);
      break;
    case 'banner':
      if (process.held) process.held = 'foreign';
      break;
    case 'report':
      onReport(process, fact, context);
      break;
    case 'node':
      if (process.draft) addToDraft(process.draft, fact);
      break;
    case 'started':
      onStarted(process, fact, context);
      break;
    case 'failure':
      onFailure(process, fact, context);
      break;
    default: {
      const isSecondSpeaker = fact.type === 'version' && holds(process, 'version');
      if (isSecondSpeaker || (isOwn && holds(process, 'flag'))) process.held = [];
      if (isOwn || isSpeaking(process, fact)) claim(process, fact, context);
      else hold(process, fact);
    }
  }
}

function onDeprecation(
  process: Process,
  fact: Of<'deprecation'>,
  isOwn: boolean,
  context: Context,
): void {
  const continuesRun = fact.inputLine - (process.noticeLine ?? -Infinity) <= 1;
  const isRepeat = process.draft?.deprecations.has(fact.flag.name) === true;
  process.noticeLine = fact.inputLine;
  if (!continuesRun) process.held = isRepeat ? undefined : [];
  if (isOwn || isSpeaking(process, fact)) claim(process, fact, context);
  else hold(process, fact);
}

function onFlag(process: Process, fact: Of<'flag'>, isOwn: boolean, context: Context): void {
  const { name } = fact.flag;
  if (!process.dump || beginsDump(process.dump, name)) {
    process.dump = { lastName: name };
    const isStale = holds(process, 'flag') || holds(process, 'version');
    if (isStale || !Array.isArray(process.held)) process.held = [];
  }
  const { dump, draft } = process;
  dump.lastName = name;
  if (dump.owner) {
    addToDraft(dump.owner, fact);
  } else if (isOwn) {
    if (draft && draft.flags.size > 0) {
      process.held = [...takeLateNotices(draft), ...heldBy(process)];
      process.draft = undefined;
    }
    dump.owner = claim(process, fact, context);
  } else {
    hold(process, fact);
    const flags = heldBy(process).filter(({ type }) => type === 'flag');
    if (flags.length > MAX_SHARED_FLAGS) process.held = 'foreign';
  }
}

/** Dumps are sorted, and every component's begins with `a` or `b`. */
function beginsDump({ lastName, owner }: NonNullable<Process['dump']>, name: string): boolean {
  if (name <= lastName && name < 'c') return true;
  return owner !== undefined && (owner.stage !== 'options' || owner.flags.has(name));
}

/** If the log of a start breaks off after its dump, the notices since then are the next one's. */
function takeLateNotices({ stage, lateDeprecations }: StartupDraft): LoggedFact[] {
  if (stage !== 'options') return [];
  const notices = [...lateDeprecations.values()];
  lateDeprecations.clear();
  return notices;
}

/** Only a kubelet writes these, but long after its options: what is held back may be another's. */
function onReport(process: Process, fact: Of<'report'>, context: Context): void {
  const { draft } = process;
  if (draft && canTake(draft, fact)) {
    addToDraft(draft, fact);
    return;
  }
  if (!holds(process, 'version') || holds(process, 'flag')) process.held = undefined;
  claim(process, fact, context);
}

function onStarted(process: Process, fact: Of<'started'>, context: Context): void {
  if (process.draft && canTake(process.draft, fact)) {
    addToDraft(process.draft, fact);
    process.held = undefined;
  } else if (holds(process, 'version') && !holds(process, 'flag')) {
    // A 1.20 kubelet at -v=0 says nothing earlier that another component could not.
    claim(process, fact, context);
  }
}

function onFailure(process: Process, fact: Of<'failure'>, context: Context): void {
  const earlier = process.draft?.failure;
  if (earlier?.error === fact.error && earlier.wrapper !== fact.wrapper) return;
  const isOwn = fact.ofKubelet || (context.isNamedKubelet && fact.wrapper === 'command');
  if (isOwn || isSpeaking(process, fact)) {
    if (holds(process, 'flag')) process.held = undefined;
    claim(process, fact, context);
  }
  process.held = process.dump = undefined;
}

/** Whether a line that could be anyone's follows on from the kubelet's own. */
function isSpeaking({ draft, held }: Process, fact: LoggedFact): boolean {
  return held === undefined && draft !== undefined && canTake(draft, fact);
}

/** Gives the line, and those held back before it, to the kubelet. */
function claim(process: Process, fact: LoggedFact, context: Context): StartupDraft {
  const draft = process.draft && canTake(process.draft, fact) ? process.draft : context.open();
  for (const held of heldBy(process)) addToDraft(draft, held);
  addToDraft(draft, fact);
  process.draft = draft;
  process.held = undefined;
  return draft;
}

function hold(process: Process, fact: LoggedFact): void {
  if (process.held === 'foreign') return;
  process.held ??= [];
  if (process.held.push(fact) > MAX_HELD) process.held.shift();
}

function heldBy({ held }: Process): readonly LoggedFact[] {
  return Array.isArray(held) ? held : [];
}

function holds(process: Process, type: LoggedFact['type']): boolean {
  return heldBy(process).some((held) => held.type === type);
}

/**
 * Passes on the deprecation notices that a log ends in. They have no header, so without a wrapper
 * only the record after them shows which process wrote them.
 */
export function handOverNotices(from: Process, to: Process): void {
  const held = heldBy(from);
  if (held.length > 0 && held.every(({ type }) => type === 'deprecation')) {
    to.held = from.held;
    from.held = undefined;
  } else if (!from.held && from.draft?.stage === 'options' && !from.draft.hasHeader) {
    to.draft = from.draft;
    to.held = to.dump = from.draft = undefined;
  } else if (from.draft) {
    to.held = takeLateNotices(from.draft);
  }
}
