// Compiled by `tsc`, never run. A `@ts-expect-error` that finds no error fails it too.
import { extractReport } from '@kubeparse/report';

const row = { summary: 'The cart is down', impact: 'pod' } as const;

extractReport([], {
  knownProblems: [
    { ...row, type: 'cart-down', symptomOf: ['database-down', 'disk-full'] },
    { ...row, type: 'database-down' },
  ],
});
// @ts-expect-error A cause is a built-in type, or that of one of the rows.
extractReport([], { knownProblems: [{ ...row, type: 'cart-down', symptomOf: ['disk-ful'] }] });
