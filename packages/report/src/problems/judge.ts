// Whether a fault is over, and whether it matters.
import { isBackwards } from '../coverage.js';
import { isForeign } from '../programs.js';
import { SAYS_NO_REASON } from './exits.js';
import { type Fault, MAX_RETRY_SECONDS, START_SECONDS, type Sign } from './faults.js';
import { FATAL_ERROR } from './table/index.js';

/** A shorter run without a fault shows nothing. */
const MOMENT_SECONDS = 60;
/** An exit, and an error of a start that is retried at once, are shown to be over sooner. */
const SHORT_MOMENT_SECONDS = 10;
/** A run without a fault must also be this many times as long as the pauses between its entries. */
const GAPS_TO_END = 3;
/** Lines without a time are at the end of a program's log if they are among this many last ones. */
const LAST_ENTRIES = 20;
/** This many entries show that a program went on, or that a fault repeats. */
const SEVERAL = 5;
/** The records of one attempt are closer than the first pause of a volume's retries. */
const SHORTEST_PAUSE = 0.5;
const HALF_HOUR = 1800;
/** Without one of these, a warning only gives advice. */
const FAULT_WORD =
  /fail|error|unable|can(?:not|'t)|could(?: not|n't)|does not|not found|missing|time(?:d )?out|exceeded|insufficient|refused|rejected|denied|forbidden|invalid|mismatch|expired|\blost\b|not (?:ready|available)|un(?:available|reachable|healthy|authorized)/i;
/** At the info level a wait counts too. The word must stand alone, as it does not in `lastSyncError:` or `0 failed`. */
const OWN_FAULT_WORD = /* @__PURE__ */ new RegExp(
  `\\b(?<!\\b0 )(?:${FAULT_WORD.source}|waiting for)`,
  'i',
);
/** Healthy programs repeat many failures at the info level, but not that they are cut off, refused or unhealthy. */
export const REFUSAL =
  /\bdial (?:tcp|udp|unix)|connection refused|no such host|handshake (?:failed|timeout)|tls: bad certificate|denied the request|check failed: \w+z\b/;

/** The exit of kubeadm or kind, under the name of whatever ran it. */
const OF_KUBERNETES = /kube|execution phase|preflight|cluster/i;

/** Whether nothing shows that a fault ended: no sign, and no long run of its program without it. */
export function isOngoing(fault: Fault): boolean {
  const { diagnosis, origin, last, sign, hasRelapsed, records, gaps, position } = fault;
  const { program } = origin;
  const { row, isExit } = diagnosis;
  const entriesAfter = program.entries - position;
  if (fault.known.ongoing !== undefined) return fault.known.ongoing;
  if (fault.service) return fault.service !== 'up';
  if (isExit && hasJustRestarted(fault)) return true;
  if (sign && !hasRelapsed && (row ?? fault.sinceStart <= START_SECONDS))
    return isExit && mayExitAgain(fault, sign);
  if (row?.isWait && program.workingEntries > position) return false;
  const repeats = records >= 2 * SEVERAL;
  if (program.retries && !row?.isLasting)
    return isExit || (repeats && !sign && entriesAfter <= 2 * LAST_ENTRIES);
  if (!last) return isOngoingByPosition(fault, repeats);
  if (!sign && (row?.isLasting ?? mayBeLateAttempt(fault))) return true;
  const pause = fault.isRetry(gaps[0]) ? gaps[0] : gaps[1];
  const isQuick = isExit || (row?.normalAtStart && !fault.pod && entriesAfter >= SEVERAL);
  const lacksSign = row?.closedBy && !(fault.pod && fault.severity === 'info');
  const retrySeconds = lacksSign ? undefined : row?.retrySeconds;
  const needed = Math.max(
    retrySeconds ?? (isQuick ? SHORT_MOMENT_SECONDS : MOMENT_SECONDS),
    GAPS_TO_END * (row && !fault.isRetry(pause) ? MAX_RETRY_SECONDS : pause),
  );
  if ((isExit ? program.workingAt : program.end) - last.at > needed)
    return isExit && endsInNextStart(fault);
  // A program that fell silent long before the others says nothing about now. A node's own program
  // that exited stays down, and a clock may differ by whole time zones.
  const behind = logEndOf(fault) - program.end + MOMENT_SECONDS;
  const isZoneApart = behind < 29 * HALF_HOUR && behind % HALF_HOUR <= 2 * MOMENT_SECONDS;
  // After systemd's note of an exit, only a new process of the unit can write.
  const hasRestarted =
    row?.isOfUnit && program.component !== 'systemd' && program.workingEntries > position;
  const staysDown = !program.isAddOn && !hasRestarted && !isOfBystander(fault);
  if (isExit ? staysDown : isZoneApart && fault.streak >= SEVERAL) return true;
  return logEndOf(fault) - last.at <= needed + (isExit ? MAX_RETRY_SECONDS : MOMENT_SECONDS);
}

/** A log that was cut shortly before a single attempt does not show whether the next one is due yet. */
function mayBeLateAttempt({ diagnosis, first, gaps, sinceStart, origin }: Fault): boolean {
  const { fileBeginsAt, end } = origin.program;
  if (!diagnosis.row?.backsOff || !first || sinceStart < Infinity || gaps[0] >= SHORTEST_PAUSE)
    return false;
  const [before, after] = [first.at - fileBeginsAt, end - first.at];
  return before < MAX_RETRY_SECONDS && after > MOMENT_SECONDS && after <= MAX_RETRY_SECONDS;
}

/** A crashing container is down for up to five minutes, so only the length of its new run shows anything. */
function hasJustRestarted({ last, origin: { program } }: Fault): boolean {
  const { sources, fileBeginsAt, end, log } = program;
  const runSeconds = Math.max(end, log.end) - fileBeginsAt;
  return sources.size > 1 && fileBeginsAt > (last?.at ?? Infinity) && runSeconds < MOMENT_SECONDS;
}

/** The wait for a restart is no run without the fault, so a log that ends as the next run begins shows nothing. */
function endsInNextStart({ last, origin: { program } }: Fault): boolean {
  const { resumedAt, end, log } = program;
  const runSeconds = Math.max(end, log.end, log.journalEnd) - resumedAt;
  return resumedAt - (last?.at ?? 0) <= MAX_RETRY_SECONDS && runSeconds <= SHORT_MOMENT_SECONDS;
}

/** A run that gave a sign and then exited at its start is followed by one that gets just as far. */
function mayExitAgain(fault: Fault, { moment }: Sign): boolean {
  const { wasWorking, sinceStart, origin, diagnosis } = fault;
  // A lost lease or a timeout comes from outside, and the sign shows that this is mended.
  if (SAYS_NO_REASON.test(diagnosis.links.at(-1) ?? '')) return false;
  const seconds = Math.max(origin.program.end, logEndOf(fault)) - moment.at;
  return wasWorking && sinceStart <= START_SECONDS && seconds <= sinceStart + SHORT_MOMENT_SECONDS;
}

/** {@link isOngoing} for lines without a time. */
function isOngoingByPosition(fault: Fault, repeats: boolean): boolean {
  const { diagnosis, origin, position, hasUntimedSign, hasRelapsed } = fault;
  const [{ row, isExit }, { program, source }] = [diagnosis, origin];
  if (isExit) return program.workingEntries <= position || program.workingSource !== source;
  if (row && hasUntimedSign && !hasRelapsed) return false;
  // Beside programs that tell the time, nothing says that these lines are recent.
  const isRecent = program.log.end === -Infinity || (repeats && !row?.normalAtStart);
  const isLasting = row?.isLasting === true && !hasUntimedSign;
  return isRecent && (program.entries - position <= LAST_ENTRIES || isLasting);
}

/** Lines that are not klog may keep another time zone, so they only date the unknown errors of their like. */
function logEndOf({ diagnosis, origin: { program } }: Fault): number {
  const { end, journalEnd } = program.log;
  return diagnosis.row || program.hasRecords ? end : Math.max(end, journalEnd);
}

/** Whether it is of one of the many other programs in a node's journal. */
function isOfBystander({ diagnosis, origin: { program }, last }: Fault): boolean {
  const { component, isAddOn, log } = program;
  // A script may have set up the node, so its exit counts unless Kubernetes went on without it.
  const isPast = diagnosis.row === FATAL_ERROR && log.end - (last?.at ?? Infinity) > MOMENT_SECONDS;
  if (diagnosis.isExit && (!isPast || OF_KUBERNETES.test(diagnosis.text))) return false;
  return component !== undefined && !isAddOn && log.end > -Infinity && isForeign(program);
}

/** Whether a fault's latest incident has been repeated for longer than those of healthy programs are. */
function persists({ streak, streakSeconds }: Fault): boolean {
  return streak >= 2 * SEVERAL && streakSeconds >= MOMENT_SECONDS;
}

/** Whether a fault was tried again and again, up to its program's last entries. */
function isRetriedAtEnd({ streak, streakSeconds, origin, position }: Fault): boolean {
  return streak >= 3 && streakSeconds >= 1 && origin.program.entries - position < SEVERAL;
}

/** Whether an unknown fault that is minor, but still open, rules out an all-clear. */
export function isSuspect(fault: Fault): boolean {
  const { level, text } = fault.diagnosis;
  return level === 'error' || persists(fault) || (isRetriedAtEnd(fault) && FAULT_WORD.test(text));
}

/** Whether a fault belongs in the report. An unknown one at the info level must persist, or repeat as the log ends. */
export function isWorthListing(fault: Fault): boolean {
  const { level, text } = fault.diagnosis;
  if (level !== 'info') return true;
  return (
    (persists(fault) || isRetriedAtEnd(fault)) && OWN_FAULT_WORD.test(text) && isOngoing(fault)
  );
}

/** Whether healthy programs log such things too: rarely, or while something starts or stops. */
export function isMinor(fault: Fault, ongoing: boolean): boolean {
  const { diagnosis, origin, records, streak, first, last, sinceStart, isAtStop } = fault;
  const { row, isExit, level, text } = diagnosis;
  const { program } = origin;
  const seconds = first && last ? last.at - first.at : 0;
  const entriesAfter = program.entries - fault.position;
  if (fault.known.minor !== undefined) return fault.known.minor;
  // A stop may be meant. In a log that runs backwards, a start would have been read before the failure.
  if (fault.service === 'stopped' || (fault.service === 'down' && isBackwards(program)))
    return program.log.journalEnd - (last?.at ?? 0) > MOMENT_SECONDS;
  const isBystander = isOfBystander(fault);
  if (row?.impact === 'none' || isExit) return !isExit || isBystander;
  if (program.retries && !row && level !== 'info') return !ongoing;
  if (ongoing && mayBeLateAttempt(fault)) return true;
  if (row?.isDoubtful || (row?.isOfAnyProgram && (!level || isBystander))) return true;
  if ((ongoing ? streak : records) < (row?.minRecords ?? 1) || (last && isAtStop)) return true;
  const isOfStart = !ongoing && last !== undefined && sinceStart <= START_SECONDS;
  if (row) {
    // Pods start at any time, and a log that was cut may lack the start that explains a short burst.
    const mayBeStart = row.impact !== 'node' || sinceStart === Infinity || !last;
    const isBrief = !ongoing && mayBeStart && seconds < START_SECONDS / 2;
    // A program that notes an error or a wait once, at the info level, and goes on has found another way.
    const isAside = !level && records === 1 && !fault.pod && entriesAfter > LAST_ENTRIES;
    if (isAside && text.startsWith('Waiting for ')) return true;
    return row.normalAtStart === true && !fault.wasWorking && (isOfStart || isBrief || isAside);
  }
  if (isOfStart || isBystander) return true;
  if (level === 'info') {
    // What a program logs when its next attempt is due may be that this went well.
    const isLatest = program.end - (last?.at ?? 0) <= Math.max(1, fault.gaps[0] / 2);
    return program.isAddOn || !persists(fault) || !isLatest || !REFUSAL.test(text);
  }
  if (level === 'warning') {
    const isBurst = last
      ? records < SEVERAL || seconds < MOMENT_SECONDS / 2
      : records < 2 * SEVERAL;
    return isBurst || !FAULT_WORD.test(text);
  }
  // A busy log may cover only a few seconds, so many other lines may follow the last of a flood.
  const isLast = entriesAfter < SEVERAL || streak >= 2 * SEVERAL;
  const endsLog = isLast && logEndOf(fault) <= (last?.at ?? 0) + 1;
  const isRare = ongoing && streak < 3 && records < 2 * SEVERAL;
  const isStray = records < 3 || isRare || (last !== undefined && seconds < SHORT_MOMENT_SECONDS);
  return isStray && !(ongoing && endsLog);
}
