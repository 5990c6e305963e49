import { defaultConfig, describeKubeletFlag, parseKubeletFlags } from '@kubeparse/kubelet';
import { expect, it } from 'vitest';
import { codesOf, valueOf } from '../../../test/support/results.js';
import { coverageOf } from '../src/releases.js';

it.each([
  ['0.30', 'too-old'],
  ['1.19', 'too-old'],
  ['v1.34.1', 'binary'],
  ['1.27', 'source'],
  ['1.37.2', 'provisional'],
  ['1.38', 'too-new'],
  ['2.34', 'too-new'],
  ['latest', undefined],
])('tells how well %s is known', (version, coverage) => {
  expect(coverageOf(version)).toBe(coverage);
});

it('refuses the cAdvisor flags in 1.37, but for one', () => {
  const facts = (name) => describeKubeletFlag(name, { version: '1.37' });
  expect(facts('containerd')).toMatchObject({ status: 'removed', provisional: true });
  expect(facts('housekeeping-interval').status).toBe('current');
  expect(describeKubeletFlag('containerd', { version: '1.36' }).status).toBe('deprecated');
});

it('reads the flags of a kubelet on Windows', () => {
  const result = parseKubeletFlags(['--windows-service'], { version: '1.34' });
  expect(codesOf(result)).toEqual([]);
  expect(describeKubeletFlag('windows-service').windowsOnly).toBe(true);
});

it('has no default for memoryThrottlingFactor in 1.37, and says that 1.37 is provisional', () => {
  expect(valueOf(defaultConfig({ version: '1.36' })).memoryThrottlingFactor).toBe(0.9);
  const result = defaultConfig({ version: '1.37' });
  expect(result.value).not.toHaveProperty('memoryThrottlingFactor');
  expect(result.diagnostics).toMatchObject([{ message: expect.stringContaining('provisional') }]);
});
