// What an import adds to a user's bundle, minified and gzipped, from the built packages.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { ROOT, runChecks } from '../support/commands.mjs';

const BUDGETS = [
  { library: 'klog', names: 'parseLine', bytes: 7000 },
  // These two budgets are missed. Until they are met, the check keeps the bundles from growing further.
  { library: 'klog', names: 'parseLog', bytes: 25_000, missedUpTo: 26_400 },
  { library: 'pod', names: 'parsePods, validatePod', bytes: 56_000, missedUpTo: 56_700 },
];

/** Something that only one library holds: klog, kubelet, pod, manifests and report. */
const LIBRARY_MARKS = [
  /klog\/too-long/,
  /CSIMigrationAzureFile/,
  /shareProcessNamespace/,
  /PriorityLevelConfiguration/,
  /kubectl logs --previous/,
];

async function bundle(names, from) {
  const stdin = { contents: `export { ${names} } from '${from}';`, resolveDir: ROOT };
  // Without the workspace's tsconfig, siblings resolve to their builds, as they do for users.
  const { outputFiles } = await build({
    stdin,
    tsconfigRaw: {},
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    write: false,
  });
  return outputFiles[0].text;
}

const routesTo = (library) => [
  'kubeparse',
  `kubeparse/${library}`,
  `./packages/${library}/dist/index.js`,
];

await runChecks([
  ...BUDGETS.flatMap(({ library, names, bytes, missedUpTo = bytes }) =>
    routesTo(library).map((from) => [
      `${names} from ${from}`,
      async () => {
        const { length } = gzipSync(await bundle(names, from), { level: 9 });
        assert.ok(length <= missedUpTo, `${length} bytes is more than ${missedUpTo}`);
        return `${length} of ${bytes} bytes${length > bytes ? ': the budget is missed' : ''}`;
      },
    ]),
  ),
  ...routesTo('kubelet').map((from) => [
    `no gate table with extractStartups from ${from}`,
    async () => {
      const gate = /CSIMigrationAzureFile/;
      assert.match(await bundle('describeFeatureGate', from), gate);
      assert.doesNotMatch(await bundle('extractStartups', from), gate);
    },
  ]),
  ...routesTo('pod').map((from) => [
    `no workloads with parsePods and validatePod from ${from}`,
    async () => {
      const workload = /StatefulSet|CronJob|Lisbon/;
      assert.match(await bundle('validateWorkload', from), workload);
      assert.doesNotMatch(await bundle('parsePods, validatePod', from), workload);
    },
  ]),
  ...routesTo('pod').map((from) => [
    `no Pod Security or updates with parsePods and validatePod from ${from}`,
    async () => {
      const marks = {
        checkPodSecurity: /security\/|tcp_syncookies/,
        validateUpdate: /existing Pod|last-applied/,
      };
      const small = await bundle('parsePods, validatePod', from);
      for (const [name, mark] of Object.entries(marks)) {
        assert.match(await bundle(name, from), mark);
        assert.doesNotMatch(small, mark);
      }
    },
  ]),
  [
    'the command holds no copy of the libraries',
    () => {
      const files = readdirSync(join(ROOT, 'dist')).filter((file) => file.endsWith('.js'));
      for (const mark of LIBRARY_MARKS) {
        const holders = files.filter((file) =>
          mark.test(readFileSync(join(ROOT, 'dist', file), 'utf8')),
        );
        assert.notDeepEqual(holders, []);
        assert.deepEqual(
          holders.filter((file) => /^(?:bin|cli)/.test(file)),
          [],
        );
      }
    },
  ],
]);
