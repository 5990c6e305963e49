import type { Report } from '@kubeparse/report';
import { wrap } from '../output/layout.js';
import { formatCount } from './report-layout.js';
import type { View } from './view.js';

/** The answer, in the first line of a report. */
export function verdictLines(report: Report<string>, { colors, width }: View): string[] {
  const paint = {
    failing: colors.red,
    unknown: colors.yellow,
    recovered: colors.green,
    clear: colors.green,
  };
  return wrap(sentenceOf(report), width).map((line) => colors.bold(paint[report.verdict](line)));
}

function sentenceOf({ verdict, problems }: Report<string>): string {
  const serious = problems.filter(({ minor }) => !minor);
  const failing = serious.filter(({ ongoing }) => ongoing).length;
  const over = serious.length - failing;
  switch (verdict) {
    case 'failing':
      return `Failing: ${formatCount(failing, 'problem goes', 'problems go')} on${over > 0 ? `, and ${formatCount(over, 'is', 'are')} over` : ''}.`;
    case 'recovered':
      return `Recovered: ${formatCount(over, 'problem is', 'problems are')} over, and none goes on.`;
    case 'clear':
      return 'Clear: nothing serious is in what was read.';
    case 'unknown':
      return problems.some(({ ongoing, type }) => ongoing && type !== 'noise')
        ? 'Unknown: nothing serious goes on, but a minor problem is still open.'
        : `Unknown: nothing serious ${over > 0 ? 'goes on' : 'was found'}, but too little was read or understood to say more.`;
  }
}
