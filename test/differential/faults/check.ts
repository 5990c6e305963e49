import { parseLog } from '@kubeparse/klog';
import { type Problem, extractReport } from '@kubeparse/report';
import type { Recording } from './record.js';

/** What is wrong with the report on a recorded log, if anything is. */
export function findMistake({ log, moment, verdict, cause }: Recording): string | undefined {
  const report = extractReport(parseLog(log));
  const [first] = report.problems;
  const lead = first ? `the first problem is "${describe(first)}"` : 'there is no problem';
  const actual = 'verdict' in report ? String(report.verdict) : 'missing';
  const allowed: string[] = verdict ? [verdict] : ['failing', 'recovered'];
  if (!allowed.includes(actual)) {
    return `the verdict is ${actual}, not ${allowed.join(' or ')}, and ${lead}`;
  }
  if (cause === undefined) return undefined;

  const namesCause = (problem: Problem) => new RegExp(cause, 'i').test(describe(problem));
  if (moment === 'during') {
    return first?.ongoing && namesCause(first) ? undefined : `${lead}, not an ongoing /${cause}/`;
  }
  // The verdict has already said whether it is over.
  return report.problems.some(namesCause) ? undefined : `/${cause}/ is no longer listed`;
}

function describe({ summary, cause }: Problem): string {
  return cause ? `${summary}: ${cause}` : summary;
}
