import assert from 'node:assert/strict';
import { checkPodSecurity, validateUpdate } from 'kubeparse/pod';

const COUNT = 50_000;
const many = (make) => Array.from({ length: COUNT }, (_, index) => make(`a${index}`));

/** A Pod whose containers all have one working directory. */
const pod = (workingDir) => ({
  metadata: { name: 'web' },
  spec: {
    containers: many((name) => ({ name, image: 'nginx', workingDir })),
    tolerations: many((key) => ({ key })),
    schedulingGates: many((name) => ({ name })),
  },
});

export const cases = Object.entries({
  'Pod Security of 50,000 containers'() {
    assert.equal(checkPodSecurity(pod('/a'), { level: 'restricted' }).length, 4 * COUNT);
  },
  'an update of 50,000 containers, tolerations and gates'() {
    for (const method of ['replace', 'apply']) {
      assert.equal(validateUpdate(pod('/a'), pod('/b'), { method }).length, COUNT);
    }
  },
}).map(([name, run]) => ({ name, heapMb: 512, seconds: 60, run }));
