import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { kubeparse, record } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'kubeparse-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function folderOf(files) {
  const folder = mkdtempSync(join(scratch, 'bundle-'));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

const metadata = { namespace: 'shop', name: 'web', uid: 'u1' };
const pod = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata,
  spec: { containers: [{ name: 'app' }] },
  status: {
    phase: 'Pending',
    containerStatuses: [{ name: 'app', state: { waiting: { reason: 'ContainerCreating' } } }],
  },
};
const event = {
  apiVersion: 'v1',
  kind: 'Event',
  metadata: { namespace: 'shop', name: 'web.1' },
  involvedObject: { kind: 'Pod', ...metadata },
  type: 'Warning',
  reason: 'FailedMount',
  message: 'cannot mount https://bob:hunter22@example.com/a',
};
const list = (kind, ...items) => `${JSON.stringify({ kind, apiVersion: 'v1', items }, null, 2)}\n`;
const DUMP = `${list('NodeList')}${list('EventList', event)}${list('PodList', pod)}==== START logs for container app of pod shop/web ====
${record('no database')}==== END logs for container app of pod shop/web ====
`;
const WEB_LOG = 'pods/shop_web_5f0c8a52-3d1e-4b7a-9c66-0e2d7b41a9f3/app/0.log';
const folder = folderOf({
  'pods.json': list('PodList', pod),
  'web.json': JSON.stringify(pod),
  'events.json': list('EventList', event),
  [WEB_LOG]: record('no database'),
  [`containers/web_shop_app-${'a'.repeat(64)}.log`]: record('no database'),
  'kubelet.log': record('unrelated'),
  'notes.txt': 'Some words',
});
const file = (name) => join(folder, name);

describe('logs', () => {
  it.each([
    ['a folder', [folder], ''],
    ["a container's file", [file(WEB_LOG)], ''],
    ['a dump', [], DUMP],
  ])("finds a Pod's record once in %s", async (name, files, input) => {
    const { code, stdout, stderr } = await kubeparse(
      ['logs', '--json', '--pod', 'shop/web', ...files],
      input,
    );
    const entries = stdout.trim().split('\n').map(JSON.parse);
    const records = entries.filter(({ kind }) => kind === 'klog');
    expect([code, stderr, records]).toMatchObject([0, '', [{ message: 'no database' }]]);
    expect('source' in records[0]).toBe(name === 'a folder');
  });

  it('fails for a folder without a log', async () => {
    const { code, stderr } = await kubeparse(['logs', folderOf({ a: list('PodList', pod) })]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('holds no log')]);
  });

  it('filters a log that has no klog record by its fields', async () => {
    const log = 'level=error msg=lost pod=shop/a\nlevel=error msg=other pod=shop/b\n';
    const { code, stdout } = await kubeparse(['logs', '--field', 'pod=shop/a'], log);
    expect([code, stdout]).toEqual([0, 'level=error msg=lost pod=shop/a\n']);
  });

  it('refuses two values for one field', async () => {
    expect((await kubeparse(['logs', '--field', 'a=1', '--field', 'a=2'])).code).toBe(2);
  });
});

describe('pods', () => {
  it.each([
    ['a folder', [folder], ''],
    ['a dump', [], DUMP],
    ['a mixed list', [], list('List', pod, event)],
    ['a second file', [file('pods.json'), file('events.json')], ''],
  ])('gives the masked cause from the Events of %s', async (_name, files, input) => {
    const { code, stdout, stderr } = await kubeparse(['pods', '--why', ...files], input);
    expect([code, stderr]).toEqual([0, '']);
    expect(stdout).toMatch(/event: cannot mount [^]*Unhealthy: 1 of 1 Pod\./);
    expect(stdout).not.toContain('hunter22');
    const shown = await kubeparse(['pods', '--why', '--show-secrets', ...files], input);
    expect(shown.stdout).toContain('hunter22');
  });

  it('warns of a damaged file, and says that Pods may be missing', async () => {
    const whole = list('PodList', pod);
    const damaged = folderOf({ 'a.json': whole, 'b.json': whole.slice(0, 150) });
    const { code, stdout, stderr } = await kubeparse(['pods', '--json', '--columns', damaged]);
    expect([code, JSON.parse(stdout)]).toMatchObject([0, { pods: [{}], complete: false }]);
    expect(stderr).toMatch(/b\.json.*warning/);
  });

  it('fails if nothing can be read, and does not pretend to be strict', async () => {
    expect((await kubeparse(['pods', folderOf({ 'notes.txt': 'Some words' })])).code).toBe(1);
    expect((await kubeparse(['pods', '--strict', folder])).code).toBe(2);
  });
});
