import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { explainBundle } from 'kubeparse/bundle';
import { ROOT, execute } from '../support/commands.mjs';

const HEAP_MB = 256;
const [NAMESPACES, PODS_IN_EACH] = [100, 199];
/** 50 kB. */
const LOG = `I0304 09:00:01.000002 71 run.go:9] "Served" path="/${'a'.repeat(200)}"\n`.repeat(200);

/** The first Pod of each namespace keeps crashing. */
function podOf(namespace, index) {
  const crashing = {
    state: { waiting: { reason: 'CrashLoopBackOff' } },
    lastState: { terminated: { reason: 'Error', exitCode: 2 } },
  };
  const state = index === 0 ? crashing : { ready: true, state: { running: {} } };
  return {
    metadata: { name: `web-${index}`, namespace },
    spec: { containers: [{ name: 'app' }] },
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: index === 0 ? 'False' : 'True' }],
      containerStatuses: [{ name: 'app', ...state }],
    },
  };
}

function writeNamespace(folder, namespace) {
  const items = Array.from({ length: PODS_IN_EACH }, (_, index) => podOf(namespace, index));
  for (const { name } of items.map(({ metadata }) => metadata)) {
    const logs = join(folder, 'pods/logs', namespace, name);
    mkdirSync(logs, { recursive: true });
    writeFileSync(join(logs, 'app.log'), name === 'web-0' ? `${LOG}panic: no table\n` : LOG);
  }
  writeFileSync(join(folder, `pods/${namespace}.json`), JSON.stringify({ kind: 'PodList', items }));
}

function run() {
  const folder = mkdtempSync(join(tmpdir(), 'kubeparse-bundle-'));
  try {
    for (let index = 0; index < NAMESPACES; index++) writeNamespace(folder, `shop-${index}`);
    const command = [
      process.execPath,
      `--max-old-space-size=${HEAP_MB}`,
      join(ROOT, 'dist/bin.js'),
    ];
    const limited = ['-c', 'ulimit -n 1024 && exec "$@"', 'sh', ...command];
    const { files, cluster } = JSON.parse(execute('sh', [...limited, 'report', '--json', folder]));
    assert.equal(files.filter(({ readAs }) => /log|objects/.test(readAs)).length, 20_000);
    assert.equal(cluster.podCount, NAMESPACES * PODS_IN_EACH);
    assert.deepEqual(
      cluster.unhealthyPods.map(({ cause }) => cause),
      Array(NAMESPACES).fill('panic: no table'),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** An old dump's list is not streamed, and has every field that Go has. */
async function readOldDump() {
  const unset = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`F${index}`, null]));
  const Spec = { Containers: [{ Name: 'app', ...unset }], ...unset };
  const Items = Array.from({ length: 2000 }, (_, index) => ({
    name: `web-${index}`,
    Spec,
    Status: { Phase: 'Succeeded' },
  }));
  const text = JSON.stringify({ Items }, null, 4);
  const { cluster } = await explainBundle([{ path: 'pods.json', read: () => text }]);
  assert.equal(cluster.podCount, Items.length);
}

async function readTerminal() {
  const command = (index) => {
    const pod = {
      metadata: { name: `web-${index}`, uid: 'u' },
      spec: { containers: [] },
      status: { phase: 'Succeeded' },
    };
    const list = JSON.stringify({ kind: 'PodList', apiVersion: 'v1', items: [pod] }, null, 4);
    return `ann@cp-1:~$ kubectl get pods\n${'a@'.padEnd(999, 'b')}\n${list}\n`;
  };
  const text = Array.from({ length: 10_000 }, (_, index) => command(index)).join('');
  const { cluster } = await explainBundle([{ path: 'saved.txt', read: () => text }]);
  assert.equal(cluster.podCount, 10_000);
}

export const cases = [
  { name: 'a terminal with 10,000 commands', heapMb: HEAP_MB, seconds: 60, run: readTerminal },
  { name: 'an old dump of 2,000 Pods', heapMb: HEAP_MB, seconds: 60, run: readOldDump },
  { name: 'a bundle of 1 GB in 20,000 files', heapMb: HEAP_MB, seconds: 300, run },
];
