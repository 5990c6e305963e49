import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { ROOT } from '../support/commands.mjs';
import { answer } from './workload.mjs';

const corpus = (path) => readFileSync(join(ROOT, 'test/corpus', path), 'utf8');
const rows = (path) =>
  corpus(path)
    .trim()
    .split('\n')
    .map((row) => JSON.parse(row));

const input = {
  logs: [
    corpus('klog/modern.log'),
    corpus('klog/legacy.log'),
    ...rows('klog/envelopes.jsonl').map(({ text }) => text),
  ],
  traces: corpus('klog/trace.log'),
  startup: corpus('kubelet/startup/kubeadm-config-dump-1.33.4.log'),
  events: readFileSync(join(ROOT, 'packages/cli/examples/outage.log'), 'utf8'),
  configs: rows('kubelet/resolve.jsonl').map(({ version, argv, config }) => ({
    version,
    argv,
    files: { '/var/lib/kubelet/config.yaml': config ?? '' },
  })),
  manifests: rows('pod/validate.jsonl').map(({ yaml }) => yaml),
  workloads: rows('workloads/workloads.jsonl').map(({ yaml }) => yaml),
  yaml: rows('pod/yaml.jsonl').flatMap(({ text }) => text ?? []),
  dump: corpus('pod/dumps/2.yaml'),
  bundle: Object.fromEntries(
    ['nodes.json', 'shop/pods.json', 'shop/events.json', 'shop/cart-0/logs.txt'].map((path) => [
      path,
      readFileSync(join(ROOT, 'packages/cli/examples/bundle', path), 'utf8'),
    ]),
  ),
};

/** Has `evaluate` run a script that bundles the libraries, and expects the answers that Node gives. */
export async function compareWithNode(evaluate) {
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'test/runtimes/workload.mjs')],
    tsconfigRaw: {},
    bundle: true,
    // On this platform, an import of a Node module is an error.
    platform: 'neutral',
    format: 'iife',
    globalName: 'workload',
    write: false,
  });
  const actual = await evaluate(
    `${outputFiles[0].text}\nworkload.answer(${JSON.stringify(input)});`,
  );
  assert.deepEqual(JSON.parse(actual), JSON.parse(await answer(input)));
  assert.equal(
    JSON.parse(actual).bundle.cluster.unhealthyPods[0].cause,
    'panic: no such table: carts',
  );
  return `${actual.length} characters of answers equal Node's`;
}
