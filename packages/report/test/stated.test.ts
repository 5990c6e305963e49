import { createInvestigation } from '@kubeparse/report/internal';
import { expect, it } from 'vitest';

const fallback = { type: 'stated', summary: 'Something is stated', impact: 'pod' };
const finding = { text: 'no such table', wordings: [], fallback, source: 'a', inputLine: 7 };
const reportOf = (more) =>
  createInvestigation({}).result([{ ...finding, ongoing: true, minor: false, ...more }], 1);

it('names a stated fault by its own row, unless the table knows a wording', () => {
  expect(reportOf({ records: 4 }).problems).toMatchObject([{ type: 'stated', records: 4 }]);
  const wordings = ['nothing known', 'watch chan error: etcdserver: no leader'];
  expect(reportOf({ wordings }).problems[0].summary).toContain('etcd');
});

it.each([
  [{}, 'failing'],
  [{ ongoing: false }, 'recovered'],
  [{ minor: true }, 'unknown'],
])('believes a finding that says %j', (more, verdict) => {
  expect(reportOf(more).verdict).toBe(verdict);
});
