import type { KlogRecord, TextEntry } from '@kubeparse/klog';
import type { KubeletEvent } from '@kubeparse/kubelet';
import type { Moment } from '../clock.js';
import type { Program } from '../programs.js';
import { type Diagnosis, createDiagnoser } from './diagnose.js';
import { createGroups } from './groups.js';
import type { KnownProblem, Problem } from './problem.js';
import { rankProblems } from './rank.js';

/** An entry, with who wrote it and when. */
export interface PlacedEntry {
  entry: KlogRecord | TextEntry;
  program: Program;
  moment: Moment | undefined;
}

interface ProblemCollector {
  diagnose(placed: PlacedEntry, event: KubeletEvent | undefined): Diagnosis | undefined;
  /** Takes every entry, also those without a diagnosis. */
  push(placed: PlacedEntry, diagnosis: Diagnosis | undefined, pod: string | undefined): void;
  result(): Problem<string>[];
}

/** systemd's note that a program chose to exit with an error, as opposed to being killed. */
const UNIT_EXIT = /^(\S+): [Mm]ain process exited, code=exited/;
/** The longest time from a program's last words to systemd's note. */
const EXIT_SECONDS = 5;

export function createProblemCollector(knownProblems: readonly KnownProblem[]): ProblemCollector {
  const diagnoser = createDiagnoser(knownProblems);
  const groups = createGroups();
  let previous: PlacedEntry | undefined;
  let latestExit = -Infinity;

  /** Many programs do not mark the error that ends them. It is the last thing that they logged. */
  function addLastWords(unit: string, at: number): void {
    if (!previous?.moment || previous.entry.severity === 'info') return;
    const isRecent = Math.abs(at - previous.moment.at) <= EXIT_SECONDS;
    const isExplained = Math.abs(at - latestExit) <= EXIT_SECONDS;
    if (!isRecent || isExplained || !unit.includes(previous.program.component ?? '\n')) return;
    groups.add({ ...previous, diagnosis: diagnoser.asExit(previous.entry), pod: undefined });
  }

  return {
    diagnose: ({ entry, program }, event) => diagnoser.diagnose(entry, program, event),
    push(placed, diagnosis, pod) {
      const { entry, program, moment } = placed;
      if (diagnosis) groups.add({ entry, program, moment, diagnosis, pod });
      if (diagnosis?.isExit && moment) latestExit = moment.at;
      const unit = diagnosis && entry.kind === 'text' ? UNIT_EXIT.exec(entry.text)?.[1] : undefined;
      if (unit !== undefined && moment) addLastWords(unit, moment.at);
      previous = placed;
    },
    result: () => rankProblems(groups.all()),
  };
}
