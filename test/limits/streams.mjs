import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { parsePodStream } from 'kubeparse/pod';
import { formatObjects, parseObjectStream } from 'kubeparse/yaml';

const MIB = 2 ** 20;

/** A crashing Pod of about 1 kB, with a field that is newer than the schema. */
const POD = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {
    name: 'checkout-worker-7c9d8f6b5-ID',
    namespace: 'payments-production',
    uid: '00000000-0000-4000-8000-000000ID',
    creationTimestamp: '2025-03-07T09:15:00Z',
    annotations: { note: 'é'.repeat(400) },
  },
  spec: {
    nodeName: 'ip-10-0-130-210.eu-west-1.compute.internal',
    containers: [{ name: 'app', newField: 1, resources: { limits: { cpu: 1, memory: '1Gi' } } }],
  },
  status: {
    phase: 'Running',
    podIP: '10.128.140.212',
    containerStatuses: [
      {
        name: 'app',
        restartCount: 12,
        state: { waiting: { reason: 'CrashLoopBackOff', message: 'back-off 5m0s of the Pod ID' } },
        lastState: { terminated: { exitCode: 1, finishedAt: '2025-03-07T09:56:40Z' } },
      },
    ],
  },
};
const YAML_ITEM = formatObjects([{ items: [POD] }]).slice('items:\n'.length);

/** The text before the items, an item, and the text after them. */
const FORMS = {
  'a YAML list': ['apiVersion: v1\nitems:\n', YAML_ITEM, 'kind: List\n'],
  'a JSON list on one line': ['{"items":[', `${JSON.stringify(POD)},`, '],"kind":"List"}'],
  'watch output': ['', `${JSON.stringify({ type: 'ADDED', object: POD })}\n`, ''],
};

function* dump([head, item, tail], count) {
  yield head;
  for (let id = 0; id < count; id++) yield item.replaceAll('ID', id);
  yield tail;
}

const streams = (form) => async () => {
  let count = 0;
  for await (const { ok } of parsePodStream(dump(form, 150_000))) if (ok) count++;
  assert.equal(count, 150_000);
};

const lists = (flags) => async () => {
  const bin = fileURLToPath(new URL('../../dist/bin.js', import.meta.url));
  const cli = spawn(process.execPath, [...process.execArgv, bin, 'pods', ...flags], {
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  let count = 0;
  createInterface({ input: cli.stdout }).on('line', (line) => {
    if (line.includes('checkout-worker')) count++;
  });
  const [[code]] = await Promise.all([
    once(cli, 'close'),
    pipeline(dump(FORMS['a JSON list on one line'], 150_000), cli.stdin),
  ]);
  assert.deepEqual([code, count], [0, 150_000]);
};

/** The first result for a text that goes on for ever is the error `code`. */
const refuses = (code, head, filler) => async () => {
  function* endless() {
    const chunk = filler.repeat(MIB / filler.length);
    for (yield head; ;) yield chunk;
  }
  const { value } = await parseObjectStream(endless()).next();
  assert.equal(value.diagnostics[0].code, code);
};

export const cases = [
  ...Object.entries(FORMS).map(([name, form]) => [`150,000 Pods in ${name}`, 64, streams(form)]),
  ['150,000 Pods through kubeparse pods --wide', 256, lists(['--wide'])],
  ['150,000 Pods through kubeparse pods --why', 256, lists(['--why'])],
  ['a string without an end', 128, refuses('yaml/too-large', '{"items":[{"a":"', 'x')],
  ['brackets without an end', 128, refuses('yaml/too-large', '', '[')],
  ['zero bytes without an end', 128, refuses('yaml/binary', '', '\0')],
].map(([name, heapMb, run]) => ({ name: `a stream of ${name}`, heapMb, seconds: 120, run }));
