import { formatDuration } from '@kubeparse/core';
import { formatKubeletFlags, parseKubeletFlags } from '@kubeparse/kubelet';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { valueOf } from '../../../../test/support/results.js';
import { specsIn } from '../../src/flags/table.js';
import { MINORS } from '../../src/generated/releases.js';

const name = fc.stringMatching(/^[a-z][a-z0-9.-]{0,8}[a-z]$/);
const text = fc.string().map((some) => some.replaceAll(',', '').trim());
const quantity = fc.constantFrom('1Gi', '500M', '1536Mi', '7');
const some = { maxKeys: 3, noNullPrototype: true };
const record = (model) => fc.record(model, { noNullPrototype: true });
const VALUES = {
  'reserved-memory': fc.array(
    record({
      numaNode: fc.nat(9),
      limits: record({ memory: quantity, 'hugepages-1Gi': quantity }),
    }),
    { maxLength: 3 },
  ),
  boolean: fc.boolean(),
  duration: fc.integer().map((milliseconds) => formatDuration(milliseconds * 1e6)),
  float: fc.double({ min: 0, noNaN: true, noDefaultInfinity: true }),
  gates: fc.dictionary(name, fc.boolean(), some),
  headers: fc.dictionary(name, fc.array(text, { minLength: 1, maxLength: 3 }), some),
  int32: fc.integer(),
  int64: fc.maxSafeInteger(),
  ip: fc.oneof(fc.ipV4(), fc.ipV6()),
  list: fc.array(fc.string({ unit: fc.constantFrom(...'a ,"\n[') }), { maxLength: 4 }),
  map: fc.dictionary(name, text, some),
  pair: fc.dictionary(
    name,
    fc.string().map((any) => any.trim()),
    { ...some, minKeys: 1 },
  ),
  quantity,
  string: fc.string({ unit: 'grapheme' }),
  taints: fc.uniqueArray(
    record({ key: name, value: name, effect: fc.constantFrom('NoSchedule', 'NoExecute') }),
    { selector: ({ key }) => key, maxLength: 3 },
  ),
  thresholds: fc.dictionary(name, text, some),
  uint64: fc.maxSafeNat(),
  verbosity: fc.nat(),
  version: fc.constantFrom('true', 'raw'),
  vmodule: fc.array(record({ filePattern: name, verbosity: fc.nat(9) }), { maxLength: 3 }),
};

it.each(MINORS)('reads back any flags of 1.%i', (minor) => {
  const model = Object.fromEntries(specsIn(minor).map((spec) => [spec.name, VALUES[spec.type]]));
  const flags = fc.record(model, { requiredKeys: [], noNullPrototype: true });
  fc.assert(
    fc.property(flags, (written) => {
      const argv = formatKubeletFlags(written);
      expect(valueOf(parseKubeletFlags(argv, { version: `1.${minor}` }))).toEqual(written);
    }),
    { numRuns: 8 },
  );
});

it('writes a taint without a value, and skips what is undefined', () => {
  expect(
    formatKubeletFlags({
      'register-with-taints': [{ key: 'a', effect: 'NoSchedule' }],
      v: undefined,
    }),
  ).toEqual(['--register-with-taints=a:NoSchedule']);
});

it.each([
  { 'node-labels': { a: 'b,c' } },
  { 'node-labels': { 'a=': 'b' } },
  { 'kube-reserved': { a: ' b' } },
  { 'cpu-manager-policy-options': {} },
  { nope: 1 },
])('throws for %j', (flags) => {
  expect(() => formatKubeletFlags(flags)).toThrow(RangeError);
});
