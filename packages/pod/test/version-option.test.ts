import * as kubeparse from '@kubeparse/pod';
import { expect, it } from 'vitest';
import { podWith } from './judging/support.js';

const pod = podWith();
const job = { kind: 'Job', metadata: { name: 'a' }, spec: { template: { spec: pod.spec } } };
const options = { version: 'newest', level: 'baseline' };
const invalid = expect.objectContaining({ severity: 'error', code: 'version/invalid' });

it.each([
  ['validatePod', [pod]],
  ['validateWorkload', [job]],
  ['validateUpdate', [pod, pod]],
  ['checkPodSecurity', [pod]],
  ['checkManifests', [JSON.stringify(pod)]],
])('%s gives a bad version among its diagnostics', (name, inputs) => {
  expect(kubeparse[name](...inputs, options)).toContainEqual(invalid);
});

it.each([
  ['applyDefaults', [pod]],
  ['applyWorkloadDefaults', [job]],
  ['createPodSchema', []],
  ['createPodTableCollector', []],
  ['podSummary', [pod]],
  ['podRequests', [pod]],
  ['podLimits', [pod]],
])('%s gives no diagnostics, so it throws that one', (name, inputs) => {
  expect(() => kubeparse[name](...inputs, options)).toThrow(
    expect.objectContaining({ name: 'RangeError', cause: invalid }),
  );
});
