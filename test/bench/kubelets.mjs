import assert from 'node:assert/strict';
import { checkUpgrade, parseKubelets } from '../../dist/kubelet.js';
import { GOALS } from './goals.mjs';
import { times } from './inputs.mjs';
import { compare } from './measure.mjs';

/** A fleet's answers from `/configz`, which all set a gate that 1.30 no longer has. */
export function benchUpgrade(count = 40) {
  const featureGates = { KubeletPodResources: true };
  const text = times(
    count,
    (index) => JSON.stringify({ kubeletconfig: { maxPods: index + 1, featureGates } }),
    '\n',
  );
  const read = () => parseKubelets(text, { version: '1.28' }).value;
  const kubelets = read();
  compare(`An upgrade of ${count} kubelets`, text.length, [
    { name: 'parseKubelets', run: read },
    {
      name: 'checkUpgrade',
      run: () => kubelets.map((kubelet) => checkUpgrade(kubelet, { to: '1.31' })),
      check: (results) => assert.equal(results.filter(({ ok }) => !ok).length, count),
      goal: GOALS.upgrade,
    },
  ]);
}
