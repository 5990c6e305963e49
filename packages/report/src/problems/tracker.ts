import { detach } from '@kubeparse/core/internal';
import { type Statement, statementOf } from '@kubeparse/klog/internal';
import type { Program, Programs } from '../programs.js';
import type { Diagnoser, Diagnosis, ReadEntry } from './diagnose.js';
import type { Fault, Faults, EntryOrigin } from './faults.js';
import { SENTENCE, createKubeadmExitFinder } from './kubeadm-exits.js';
import { type Key, podOf, signsOf } from './signs.js';
import { createSilentUnits } from './silent-units.js';
import { said } from './statements.js';

/** Takes every entry, with the Pod of its event, and gives the fault that it opens or extends. */
type Tracker = (read: ReadEntry, diagnosis?: Diagnosis, pod?: string) => Fault | undefined;

/** The longest time from a program's last words to systemd's note of its exit. */
const EXIT_SECONDS = 5;
/** A journal's stamps may have no fraction, and a restart takes longer than this. */
const LATE_SECONDS = 1;
const KEPT_OF_SIGN = 64;

/** Lets entries open and close faults. */
export function createTracker(faults: Faults, diagnoser: Diagnoser, programs: Programs): Tracker {
  let last: ReadEntry | undefined;
  /** By unit: the program that it runs, whose exit systemd's notes are about. */
  const units = new Map<string, Program>();
  /** The latest exit that only systemd's note has marked. */
  let guessed: Fault | undefined;
  const silent = createSilentUnits();
  const findKubeadmExit = createKubeadmExitFinder();

  /** Many programs do not mark the error that ends them. It is the last thing that they logged. */
  function programOfUnit(unit: string, { program: systemd, moment }: ReadEntry): Program {
    const key = `${systemd.id} ${unit}`;
    const isNear = (at = Infinity): boolean => Math.abs(at - (moment?.at ?? 0)) <= EXIT_SECONDS;
    // A unit may run a program of another name, as `kubelet.service` does `hyperkube`.
    const isItsOwn = (one: Program): boolean =>
      unit.includes(one.component ?? '\n') || (one !== systemd && isNear(one.exitedAt));
    if (!last || !isItsOwn(last.program))
      return units.get(key) ?? programs.beside(systemd, unit.replace('.service', '')) ?? systemd;
    const { program } = last;
    const words = isNear(last.moment?.at) && !isNear(program.exitedAt) && unmarkedErrorOf(last);
    if (words) guessed = faults.open(diagnoser.diagnoseWords(words, true), originOf(last));
    units.set(detach(key), program);
    return program;
  }

  function open(read: ReadEntry, diagnosis: Diagnosis, pod: string | undefined): Fault {
    const { entry, moment } = read;
    const isUnitNote = diagnosis.row?.isOfUnit;
    const program = isUnitNote ? programOfUnit(diagnosis.subject ?? '', read) : read.program;
    if (diagnosis.isExit && moment) {
      // The journal may take systemd's note before the last lines of the program, which name the real error.
      const isLate = !isUnitNote && moment.at - program.exitedAt <= LATE_SECONDS;
      if (isLate && guessed?.origin.program === program) guessed.records--;
      if (!isUnitNote) guessed = undefined;
      program.exitedAt = moment.at;
    }
    const fault = faults.open(
      diagnosis,
      originOf(read, program),
      pod ?? podOf(entry),
      entry.severity,
    );
    if (isUnitNote && program === read.program) silent.add(fault);
    return fault;
  }

  function close({ entry, message, moment }: ReadEntry, keys: readonly Key[]): void {
    const { source, inputLine } = entry;
    if (moment)
      faults.close(keys, {
        moment,
        message: detach(message.slice(0, KEPT_OF_SIGN)),
        source,
        inputLine,
      });
    else faults.closeUntimed(keys);
  }

  return (read, diagnosis, pod) => {
    const keys = diagnosis?.row ? undefined : signsOf(read, pod);
    if (keys) close(read, keys);
    silent.see(read);
    const fault = diagnosis && open(read, diagnosis, pod);
    const exit = findKubeadmExit(read, diagnosis?.isExit === true, last);
    if (exit) faults.open(diagnoser.diagnoseWords(said(exit.message), true), originOf(exit));
    last = read;
    return fault;
  };
}

/** The words of a program's last entry, if they can be an error. */
function unmarkedErrorOf({ entry, message }: ReadEntry): Statement | undefined {
  // Under the heading of a unit, systemd's own lines count as those of its program.
  if (entry.envelope?.process === 'systemd') return undefined;
  if (entry.severity !== 'info') return statementOf(entry);
  // A line right after a record reads as more of its message. Those of a trace are just that.
  if (!message.includes('\n') || message.startsWith('Trace[')) return undefined;
  const line = message.slice(message.lastIndexOf('\n') + 1);
  return SENTENCE.test(line) ? said(line) : undefined;
}

/** What a fault keeps of an entry. The entry itself would hold on to a whole chunk of the log. */
function originOf(read: ReadEntry, program = read.program): EntryOrigin {
  const { source, inputLine } = read.entry;
  return { program, moment: read.moment, source, inputLine };
}
