import { parseLog, secondsBetween } from '@kubeparse/klog';
import { type Problem, type Report, extractReport } from '@kubeparse/report';
import { FAULTS } from './faults.js';
import type { Recording } from './record.js';

/** An error that clears this soon after its program starts may be minor. */
const START_SECONDS = 60;

/** What the report on a recorded log is worth. */
export interface Judgement {
  /** What is wrong with it, if anything is. */
  mistake?: string;
  /** How a right report shows the end of the fault. `silent`: the program logs no sign of it. */
  end?: 'recovered' | 'minor' | 'silent';
}

/** Compares the report on a log with what is known to have happened. */
export function judge({ file, fault, log, moment, cause = '' }: Recording): Judgement {
  const report = extractReport(parseLog(log));
  const [first] = report.problems;
  const namesCause = (problem: Problem): boolean => new RegExp(cause, 'i').test(describe(problem));
  const wrong = (expected: string): Judgement => {
    const lead = first ? `the first problem is "${describe(first)}"` : 'there is no problem';
    return { mistake: `expected ${expected}, but the verdict is ${report.verdict}, and ${lead}` };
  };
  if (moment === 'healthy') return report.verdict === 'clear' ? {} : wrong('clear');
  if (moment === 'during') {
    const isRight = report.verdict === 'failing' && first && namesCause(first);
    return isRight ? {} : wrong(`failing, led by /${cause}/`);
  }

  const listed = report.problems.filter(namesCause);
  const isSerious = listed.some(({ minor }) => !minor);
  const ended = listed.filter(({ recovered }) => recovered);
  if (report.verdict === 'recovered' && ended.some(({ minor }) => !minor))
    return { end: 'recovered' };
  if (report.verdict === 'clear' && ended.some((problem) => isOfStart(problem, report)))
    return { end: 'minor' };
  const silent = FAULTS.find(({ name }) => name === fault)?.silent;
  if (!silent || !file.includes(`.${silent}.`)) return wrong(`a sign that /${cause}/ is over`);
  return isSerious ? { end: 'silent' } : wrong(`/${cause}/ to be listed`);
}

/** Each log begins with the start of its program. */
function isOfStart({ recovered }: Problem, { first }: Report): boolean {
  return !!first && !!recovered && secondsBetween(first, recovered) <= START_SECONDS;
}

function describe({ summary, cause }: Problem): string {
  return cause ? `${summary}: ${cause}` : summary;
}
