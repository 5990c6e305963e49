import { parseGoDump, parseLog, toTrace } from '../../dist/klog.js';
import {
  parseFeatureGates,
  parseKubeletCommands,
  parseKubeletConfig,
  parseKubeletFlags,
} from '../../dist/kubelet.js';
import { checkManifests, parsePods } from '../../dist/pod.js';
import { parseObjects } from '../../dist/yaml.js';
import { flat, journal, podList, times } from './inputs.mjs';
import { measure } from './measure.mjs';

const collapse = (text) => flat(text.replace(/\s+/g, ' '));
/** Linear growth gives 10, and quadratic growth 100. The rest is room for the garbage collector. */
const MAX_GROWTH = 15;
const version = '1.34';

/** Each reader, and its input at a given scale. */
const READERS = {
  parseLog: [parseLog, (scale) => journal(20_000 * scale)],
  'parseLog, collapsed': [parseLog, (scale) => collapse(journal(20_000 * scale))],
  toTrace: [
    toTrace,
    (scale) => ({
      kind: 'klog',
      message: `Trace[1]: "a" (07-Apr-2025 09:12:28.166) (total time: 5ms):${times(20_000 * scale, (index) => `\nTrace[1]: ---"step" n:${index} 1ms (09:12:28.697)`)}`,
    }),
  ],
  parseGoDump: [
    parseGoDump,
    (scale) =>
      flat(`[${times(20_000 * scale, (index) => `{Name:a-${index} Limits:map[cpu:2]}`, ' ')}]`),
  ],
  parseObjects: [parseObjects, (scale) => podList(10 * scale)],
  parsePods: [parsePods, (scale) => podList(10 * scale)],
  'parsePods, JSON': [
    parsePods,
    (scale) => flat(JSON.stringify({ kind: 'List', items: parsePods(podList(20 * scale)).value })),
  ],
  'parsePods, collapsed': [parsePods, (scale) => collapse(podList(2 * scale))],
  checkManifests: [
    checkManifests,
    (scale) =>
      times(
        500 * scale,
        (index) =>
          `---\napiVersion: v1\nkind: Pod\nmetadata: {name: Bad_${index}}\nspec:\n  containers:\n  - {name: a, imag: b}\n`,
      ),
  ],
  parseKubeletFlags: [
    (argv) => parseKubeletFlags(argv, { version }),
    (scale) =>
      Array.from({ length: 5000 * scale }, (_, index) => `--cluster-dns=10.0.0.${index % 256}`),
  ],
  parseKubeletCommands: [
    parseKubeletCommands,
    (scale) =>
      times(5000 * scale, (index) => `/usr/bin/kubelet --node-labels='a=${index}' --v=2\n`),
  ],
  parseKubeletConfig: [
    parseKubeletConfig,
    (scale) =>
      flat(
        `apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nclusterDNS:\n${times(50_000 * scale, (index) => `- 10.0.0.${index % 256}\n`)}`,
      ),
  ],
  parseFeatureGates: [
    parseFeatureGates,
    (scale) => times(50_000 * scale, (index) => `Gate${index % 100}=true`, ','),
  ],
};

export function benchScaling() {
  console.log('\nTime for ten times the input');
  for (const [name, [read, inputAt]] of Object.entries(READERS)) {
    const [small, large] = [inputAt(1), inputAt(10)];
    // Ten small results are held at once, so that the collector has the same work on both sides.
    const [tenSmall, oneLarge] = measure([
      () => Array.from({ length: 10 }, () => read(small)),
      () => read(large),
    ]);
    const growth = (10 * oneLarge) / tenSmall;
    const verdict = growth > MAX_GROWTH ? 'WORSE THAN LINEAR' : 'linear';
    if (growth > MAX_GROWTH) process.exitCode = 1;
    console.log(`  ${name.padEnd(52)} ${growth.toFixed(2).padStart(6)}x  ${verdict}`);
  }
}
