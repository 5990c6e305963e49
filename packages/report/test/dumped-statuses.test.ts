import { expect, it } from 'vitest';
import { DISK_FULL, bare, inContainer, reportAsGiven, times } from './support.js';

const WORK = inContainer('dns', 'kube-system/dns-0', times(200, bare(900, 'I', 'Working')));
const listOf = (kind, ...items) =>
  JSON.stringify({ kind: `${kind}List`, apiVersion: 'v1', items }, null, 4);
const node = (reason, message) => ({
  metadata: { name: 'n1' },
  status: { conditions: [{ type: 'Ready', reason, message }] },
});
const pod = (status, name = 'cart-0') => ({
  metadata: { name, namespace: 'shop', ownerReferences: [{ name: 'cart' }] },
  status: { containerStatuses: [{ name: 'app', ...status }] },
});
const waiting = (reason, message) => ({ state: { waiting: { reason, message } } });
const BACK_OFF = waiting('CrashLoopBackOff', 'back-off 5m0s restarting failed container=app');

it.each([
  [
    'node-lost',
    'n1',
    listOf('Node', node('NodeStatusUnknown', 'Kubelet stopped posting node status.')),
  ],
  [
    'network-not-ready',
    'cni plugin',
    listOf('Node', node('KubeletNotReady', 'cni plugin not initialized')),
  ],
  ['node-not-ready', 'no moon', listOf('Node', node('KubeletNotReady', 'no moon'))],
  ['crash-loop', 'shop/cart-0', listOf('Pod', pod({}, 'web-0'), pod(BACK_OFF))],
  [
    'image-pull-backing-off',
    '"a:1"',
    listOf('Pod', pod(waiting('ImagePullBackOff', 'Back-off pulling image "a:1"'))),
  ],
])('finds %s in the objects of a dump', (type, shown, list) => {
  const { verdict, problems } = reportAsGiven(list, WORK);
  expect([verdict, ...problems.map((problem) => problem.type)]).toEqual(['failing', type]);
  const [{ summary, cause, pods }] = problems;
  expect([summary, cause, pods].join()).toContain(shown);
});

it.each([
  ['a ready node', listOf('Node', node('KubeletReady', 'kubelet is posting ready status'))],
  [
    'an earlier run',
    listOf('Pod', pod({ lastState: { terminated: { reason: 'Error', message: DISK_FULL } } })),
  ],
  ['a list in YAML', 'apiVersion: v1\nitems: []\nkind: NodeList'],
  ['an old list', JSON.stringify({ Items: [{}] }, null, 4)],
  ['an Event', listOf('Pod') + '\n' + listOf('Event', { reason: 'BackOff', message: DISK_FULL })],
])('takes %s for no fault, but does not vouch for the other objects', (_, list) => {
  const { verdict, problems, coverage } = reportAsGiven(list, WORK);
  expect([verdict, problems]).toEqual(['unknown', []]);
  expect(coverage.blindSpotCodes).toContain('unread-objects');
  expect(reportAsGiven(WORK).verdict).toBe('clear');
});

it("leads with a Pod's own last words, not with its status", () => {
  const log = inContainer('app', 'shop/cart-0', bare(899, 'F', 'no database'));
  const { problems } = reportAsGiven(listOf('Pod', pod(BACK_OFF)), log, WORK);
  expect(problems.map(({ cause }) => cause)).toEqual(['no database']);
});

it('masks a credential in a status', () => {
  const list = listOf('Pod', pod(waiting('ErrImagePull', 'get https://ann:hunter2@example.com/a')));
  expect(reportAsGiven(list).problems[0].cause).toBe(
    'ErrImagePull: get https://<masked>@example.com/a',
  );
});

const RECORDS = times(200, bare(900, 'I', 'Working'));
const TABLE = 'NAME     READY   STATUS    RESTARTS\ncart-0   0/1     Pending   0';

it.each([
  ['a table of Pods', TABLE],
  ['a table of Nodes', 'NAME   STATUS\nn1     NotReady'],
  ['a description', '  Ready   False   Fri, 07 Mar 2025   KubeletNotReady   no moon'],
  ['a status in YAML', '  waiting:\n    reason: ErrImagePull'],
  ['a list in JSON', listOf('Pod', pod(BACK_OFF)).replace('PodList', 'List')],
])('is not clear beside %s that shows trouble, behind any prefix', (_, shown) => {
  for (const prefix of ['', '    ', 'ci-1  | ', '2025-03-07T09:15:00.0000000Z ']) {
    const { verdict, coverage } = reportAsGiven(shown.replace(/^/gm, prefix), RECORDS);
    expect([verdict, coverage.blindSpotCodes.at(-1)]).toEqual(['unknown', 'unread-objects']);
  }
});

it('sees a table that reads as the further lines of a record', () => {
  expect(reportAsGiven(RECORDS, TABLE).verdict).toBe('unknown');
});

it.each([
  ['a healthy table', TABLE.replace('0/1     Pending', '1/1     Running')],
  ['what a container prints', inContainer('test', 'shop/test-0', TABLE)],
  ['a status that a program logs', 'level=info msg="it had reason: CrashLoopBackOff"'],
])('stays clear beside %s', (_, shown) => {
  expect(reportAsGiven(shown, RECORDS).verdict).toBe('clear');
});
