// Many programs do not mark the error that ends them. It is the last thing that they logged before systemd's note.
import { detach } from '@kubeparse/core/internal';
import { type Statement, statementOf } from '@kubeparse/klog/internal';
import type { Program, Programs } from '../programs.js';
import type { Diagnoser, ReadEntry } from './diagnose.js';
import { type Fault, type Faults, originOf } from './faults.js';
import { said } from './statements.js';

interface UnitExits {
  /** The program whose exit a note is about. If `last`, the entry before it, may be its error, that opens a fault. */
  programOf(unit: string, note: ReadEntry, last: ReadEntry | undefined): Program;
  /** Takes each marked exit. The journal may put the note before the last lines of a process, which have its real error. */
  dropGuessBefore(exit: ReadEntry): void;
}

/** The longest time from a program's last words to systemd's note of its exit. */
const EXIT_SECONDS = 5;
/** The last line of a message, if it is a sentence. A single word or an indented line may be a credential. */
const LAST_SENTENCE = /(?<=\n)(?!Trace\[)[a-z]\S* +\S.*$/i;

export function createUnitExits(
  faults: Faults,
  diagnoser: Diagnoser,
  programs: Programs,
): UnitExits {
  /** By unit: the program that it runs, whose exit systemd's notes are about. */
  const units = new Map<string, Program>();
  /** The latest exit that only systemd's note has marked, with its process and the time of that note. */
  let guess: { fault: Fault; pid: number | undefined; at: number } | undefined;

  function programOf(unit: string, note: ReadEntry, last: ReadEntry | undefined): Program {
    const { program: systemd, moment } = note;
    const key = `${systemd.id} ${unit}`;
    const isNear = (at = Infinity): boolean => Math.abs(at - (moment?.at ?? 0)) <= EXIT_SECONDS;
    // A unit may run a program of another name, as `kubelet.service` does `hyperkube`.
    const isItsOwn = (one: Program): boolean =>
      unit.includes(one.component ?? '\n') || (one !== systemd && isNear(one.exitedAt));
    if (!last || !isItsOwn(last.program))
      return units.get(key) ?? programs.beside(systemd, unit.replace('.service', '')) ?? systemd;
    const { entry, program } = last;
    const words = isNear(last.moment?.at) && !isNear(program.exitedAt) && errorIn(last, note);
    if (words && moment) {
      const fault = faults.open(diagnoser.diagnoseWords(words, true), originOf(last));
      guess = { fault, pid: entry.envelope?.pid, at: moment.at };
    }
    units.set(detach(key), program);
    return program;
  }

  /** The words of a program's last entry before systemd's note, if they can be an error. */
  function errorIn({ entry, message }: ReadEntry, note: ReadEntry): Statement | undefined {
    // Under the heading of a unit, systemd's own lines count as those of its program.
    if (entry.envelope?.process === 'systemd') return undefined;
    if (entry.severity !== 'info') return statementOf(entry);
    // A line right after a record reads as more of its message. A process that is killed prints none.
    if (!/code=exited|'exit-code'/.test(note.message)) return undefined;
    const line = LAST_SENTENCE.exec(diagnoser.mask(message))?.[0];
    return line === undefined ? undefined : said(line);
  }

  function dropGuessBefore({ entry, program, moment }: ReadEntry): void {
    if (guess?.fault.origin.program !== program || guess.pid === undefined) return;
    if (guess.pid !== entry.envelope?.pid || Math.abs((moment?.at ?? Infinity) - guess.at) > 1)
      return;
    guess.fault.records--;
    guess = undefined;
  }

  return { programOf, dropGuessBefore };
}
