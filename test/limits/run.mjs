// Tries every limit on the built umbrella, each in a process with a cap on its heap and its time.
// usage: run.mjs [TEXT]    runs the cases whose name holds TEXT
import { fileURLToPath } from 'node:url';
import { execute, runChecks } from '../support/commands.mjs';
import * as bundle from './bundle.mjs';
import * as documents from './documents.mjs';
import * as kubelet from './kubelet.mjs';
import * as logs from './logs.mjs';
import * as manifests from './manifests.mjs';
import * as updates from './updates.mjs';
import * as streams from './streams.mjs';
import * as report from './report.mjs';
import * as values from './values.mjs';
import * as workloads from './workloads.mjs';

const cases = [
  values,
  documents,
  streams,
  workloads,
  updates,
  manifests,
  kubelet,
  logs,
  report,
  bundle,
].flatMap((subject) => subject.cases);
const [filter = '', childIndex] = process.argv.slice(2);

function runInChild({ heapMb, seconds }, index) {
  const start = performance.now();
  const args = [
    `--max-old-space-size=${heapMb}`,
    fileURLToPath(import.meta.url),
    '',
    String(index),
  ];
  execute(process.execPath, args, { timeout: seconds * 1000 });
  return `${((performance.now() - start) / 1000).toFixed(1)} s under ${heapMb} MB`;
}

if (childIndex === undefined) {
  const checks = cases.map((limit, index) => [limit.name, () => runInChild(limit, index)]);
  await runChecks(checks.filter(([name]) => name.includes(filter)));
} else {
  await cases[childIndex].run();
}
