// kubectl's output as people save it: from a terminal, from a script, or with its standard error.
import { classifyFile } from '@kubeparse/bundle';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as make from './support.js';

const { entriesOf, explain, itemsOf, klog, list, node, pod, yaml } = make;
const BROKEN = pod('cart-0', make.waiting('ErrImagePull', 'pull access denied'));
const HEALTHY = { 'nodes.json': list(node()), 'good.json': list(pod('web-0')) };
const AROUND = [
  ['$ kubectl get pods -o json\n', '$ \n'],
  ['ann@cp-1:~$ kubectl get pods\n', 'ann@cp-1:~$ '],
  ['(venv) [root@cp-1 ~]# kubectl get pods\n', '(venv) [root@cp-1 ~]# exit\nlogout\n'],
  ['ann@laptop shop % kubectl get pods\n', 'ann@laptop shop % '],
  ['PS C:\\shop> kubectl get pods\n', 'PS C:\\shop> '],
  ['+ date\nFri Mar  7 10:00:00 UTC 2025\n+ kubectl get pods\n', '+ echo done\ndone\n'],
  ['Warning: version difference between client and server\n', ''],
  [klog(59, 'Waited for 1.1s due to client-side throttling', 'I'), ''],
  ['The Pods:\n```\n', '```\nThat is all.\n'],
];

describe.each([
  ['JSON', list],
  ['JSON on one line', (object) => `${JSON.stringify(JSON.parse(list(object)))}\n`],
  ['YAML', yaml],
])('objects in %s', (_, format) => {
  it.each(AROUND)('are read after %j', async (before, after) => {
    const saved = (object) => ({ ...HEALTHY, 'pods.txt': before + format(object) + after });
    const { verdict, cluster } = await explain(saved(BROKEN));
    expect([verdict, cluster.unhealthyPods.map(({ pod }) => pod)]).toEqual([
      'failing',
      ['shop/cart-0'],
    ]);
    expect((await explain(saved(pod('cart-0')))).verdict).toBe('clear');
  });
});

const TERMINAL = [
  `ann@cp-1:~$ kubectl get nodes -o json\n${list(node())}`,
  `ann@cp-1:~$ kubectl logs cart-0\n${klog(58, 'no database')}`,
  `ann@cp-1:~$ kubectl get pods -o json\n${list(BROKEN)}`,
].join('');
const lineOf = (text) => TERMINAL.split('\n').findIndex((line) => line.includes(text)) + 1;

it('reads the objects and the log of several commands, each at its line', async () => {
  const items = await itemsOf({ saved: TERMINAL });
  expect(items.flatMap(({ object }) => object?.metadata.name ?? [])).toEqual(['n1', 'cart-0']);
  expect(items.find(({ kind }) => kind === 'Pod').line).toBe(lineOf('"name": "cart-0"') - 2);
  const record = (await entriesOf({ saved: TERMINAL })).find(({ kind }) => kind === 'klog');
  expect([record.message, record.inputLine]).toEqual(['no database', lineOf('no database')]);
});

it('reads a long copy in any chunks as it does whole', async () => {
  const text = TERMINAL + `$ kubectl get pods -o json\n${list(pod('web-0'))}`.repeat(20);
  const flat = async (read) =>
    (await itemsOf({ saved: read })).flatMap((item) => item.entries ?? item);
  const byKind = (items) => items.toSorted((a, b) => a.kind.localeCompare(b.kind));
  const whole = byKind(await flat(text));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 3000 }), async (size) => {
      expect(byKind(await flat(() => text.match(new RegExp(`[^]{1,${size}}`, 'g'))))).toEqual(
        whole,
      );
    }),
    { numRuns: 20 },
  );
});

it.each([
  [
    'a table beside objects',
    `$ kubectl get nodes -o json\n${list(node())}$ kubectl get pods\nNAME READY STATUS\ncart-0 0/1 CrashLoopBackOff 9 1h\n`,
  ],
  ['a part of a status', 'It says:\n  waiting:\n    reason: ImagePullBackOff\n'],
])('is not clear where %s shows a fault', async (_, saved) => {
  expect((await explain({ ...HEALTHY, saved })).verdict).toBe('unknown');
});

it.each([
  ['objects with an indent', list(node('False')).replace(/^(?=.)/gm, '  ')],
  ['an error of kubectl', 'Error from server (Forbidden): pods is forbidden\n'],
])('is not clear where a command printed %s', async (_, output) => {
  const saved = `$ kubectl get pods -o json\n${list(pod('web-1'))}$ kubectl get all\n${output}`;
  const { verdict, files } = await explain({ ...HEALTHY, saved });
  expect([verdict, files.at(-1).reason]).toEqual(['unknown', expect.stringContaining('not read')]);
});

it.each([
  [
    'a log that prints a Pod',
    klog(1, 'Created:', 'I') + yaml(BROKEN) + klog(2, 'Done', 'I'),
    'log',
  ],
  [
    'a page with a manifest',
    'Apply this:\n```\napiVersion: v1\nkind: Pod\nmetadata: {{ a }}\n```\n',
    'nothing',
  ],
])('does not take %s for objects', (_, text, readAs) => {
  const logged = readAs === 'log' ? klog(0, 'Starting', 'I').repeat(9) : '';
  expect(classifyFile('saved', logged + text).readAs).toBe(readAs);
});

it('does not take an audit log under a heading for Events', () => {
  const record = { kind: 'Event', auditID: 'a1', user: { uid: 'u1' } };
  const text = `==> audit.log <==\n${JSON.stringify(record)}\n`;
  expect(classifyFile('saved', text).readAs).not.toBe('objects');
});

it.each([
  ['other text', 'Some notes on the outage.\n'.repeat(1000)],
  ['a log', klog(1, 'Working', 'I').repeat(500) + '$ kubectl get pods -o yaml\n'],
  ["a kubelet's settings", 'kind: KubeletConfiguration\n---\n'],
])('is not clear where a failing Pod follows %s', async (_, before) => {
  const verdictWith = async (object) =>
    (await explain({ ...HEALTHY, saved: before + yaml(object) })).verdict;
  expect([await verdictWith(BROKEN), await verdictWith(pod('cart-0'))]).toEqual([
    'unknown',
    'clear',
  ]);
});

it('does not call a bundle recovered if a file may hide a fault', async () => {
  const log = klog(1, 'write /a: no space left on device') + klog(59, 'Working', 'I');
  const table = 'NAME  READY  STATUS\na  0/1  CrashLoopBackOff  7\n';
  expect((await explain({ ...HEALTHY, log })).verdict).toBe('recovered');
  expect((await explain({ ...HEALTHY, log, table })).verdict).toBe('unknown');
});
