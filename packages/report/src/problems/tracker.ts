import { detach } from '@kubeparse/core/internal';
import type { Programs } from '../programs.js';
import type { Diagnoser, Diagnosis, ReadEntry } from './diagnose.js';
import { type Fault, type Faults, originOf } from './faults.js';
import { createKubeadmExitFinder } from './kubeadm-exits.js';
import { type Key, podOf, signsOf } from './signs.js';
import { createSilentUnits } from './silent-units.js';
import { said } from './statements.js';
import { createUnitExits } from './unit-exits.js';

/** Takes every entry, with the Pod of its event, and gives the fault that it opens or extends. */
type Tracker = (read: ReadEntry, diagnosis?: Diagnosis, pod?: string) => Fault | undefined;

const KEPT_OF_SIGN = 64;

/** Lets entries open and close faults. */
export function createTracker(faults: Faults, diagnoser: Diagnoser, programs: Programs): Tracker {
  let last: ReadEntry | undefined;
  const units = createUnitExits(faults, diagnoser, programs);
  const silent = createSilentUnits();
  const findKubeadmExit = createKubeadmExitFinder(diagnoser);

  function open(read: ReadEntry, diagnosis: Diagnosis, pod: string | undefined): Fault {
    const { entry, moment } = read;
    const isUnitNote = diagnosis.row?.isOfUnit;
    const program = isUnitNote
      ? units.programOf(diagnosis.subject ?? '', read, last)
      : read.program;
    if (diagnosis.isExit && moment) program.exitedAt = moment.at;
    if (diagnosis.isExit) units.dropGuessBefore(read);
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
