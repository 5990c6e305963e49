import { detach } from '@kubeparse/core/internal';
import { statementOf } from '@kubeparse/klog/internal';
import type { Program, Programs } from '../programs.js';
import type { Diagnoser, Diagnosis, ReadEntry } from './diagnose.js';
import type { Fault, Faults, EntryOrigin } from './faults.js';
import { podOf, signsOf } from './signs.js';

/** Takes every entry, with the Pod of its event, and gives the fault that it opens or extends. */
type Tracker = (
  read: ReadEntry,
  origin: EntryOrigin,
  diagnosis?: Diagnosis,
  pod?: string,
) => Fault | undefined;

/** The longest time from a program's last words to systemd's note of its exit. */
const EXIT_SECONDS = 5;
const KEPT_OF_SIGN = 64;

/** Lets entries open and close faults. */
export function createTracker(faults: Faults, diagnoser: Diagnoser, programs: Programs): Tracker {
  let last: { read: ReadEntry; origin: EntryOrigin } | undefined;
  /** By unit: the program that it runs, whose exit systemd's notes are about. */
  const units = new Map<string, Program>();

  /** Many programs do not mark the error that ends them. It is the last thing that they logged. */
  function programOfUnit(unit: string, { program: systemd, moment }: EntryOrigin): Program {
    const key = `${systemd.id} ${unit}`;
    const isNear = (at = Infinity): boolean => Math.abs(at - (moment?.at ?? 0)) <= EXIT_SECONDS;
    // A unit may run a program of another name, as `kubelet.service` does `hyperkube`.
    const isItsOwn = (one: Program): boolean =>
      unit.includes(one.component ?? '\n') || (one !== systemd && isNear(one.exitedAt));
    if (!last || !isItsOwn(last.read.program))
      return units.get(key) ?? programs.beside(systemd, unit.replace('.service', '')) ?? systemd;
    const { entry, program } = last.read;
    if (entry.severity !== 'info' && isNear(last.origin.moment?.at) && !isNear(program.exitedAt)) {
      faults.open(diagnoser.diagnoseWords(statementOf(entry), true), last.origin);
    }
    units.set(detach(key), program);
    return program;
  }

  return (read, origin, diagnosis, pod) => {
    const { moment } = origin;
    const keys = diagnosis?.row ? undefined : signsOf(read, pod);
    if (keys && !moment) faults.closeUntimed(keys);
    if (keys && moment) {
      const message = detach(read.message.slice(0, KEPT_OF_SIGN));
      faults.close(keys, { moment, message, source: origin.source, inputLine: origin.inputLine });
    }
    const isUnitNote = diagnosis?.row?.type === 'service-failed';
    const about = isUnitNote
      ? { ...origin, program: programOfUnit(diagnosis.subject ?? '', origin) }
      : origin;
    last = { read, origin };
    if (diagnosis?.isExit && moment) about.program.exitedAt = moment.at;
    return (
      diagnosis && faults.open(diagnosis, about, pod ?? podOf(read.entry), read.entry.severity)
    );
  };
}
