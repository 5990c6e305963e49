import * as pod from '@kubeparse/pod';
import { describe, expect, it } from 'vitest';

const spec = { containers: [{ name: 'a', resources: { requests: { cpu: '1' } } }] };

describe.each([
  'podRequests',
  'podLimits',
  'qosClass',
  'podReferences',
  'podContainers',
  'podSummary',
  'podProblems',
])('%s', (name) => {
  it.each([
    [{ kind: 'Deployment', spec: { template: { spec } } }, 'extractPodTemplate'],
    [{ spec: { jobTemplate: {} } }, 'extractPodTemplate'],
    [{ kind: 'Service', spec: {} }, 'Service'],
    [{ ok: true, value: { spec }, diagnostics: [] }, 'a result'],
    [[{ spec }], 'a list'],
    [spec, "a Pod's spec"],
  ])('refuses %j', (value, advice) => {
    expect(() => pod[name](value)).toThrow(advice);
  });
});

it('takes a bare Pod into a table', () => {
  const table = pod.createPodTableCollector();
  table.push({ spec });
  table.push({ value: { spec } });
  expect(table.result().total.cpu).toBe(2);
});

it('does not count a malformed quantity as zero', () => {
  const containers = [{ resources: { requests: { memory: '1GB' } } }];
  expect(() => pod.podRequests({ spec: { containers } })).toThrow(RangeError);
});

it('does not call a table complete that lost a Pod to a missing separator', async () => {
  const file = (name) => `apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\n`;
  const table = pod.createPodTableCollector();
  for await (const result of pod.parsePodStream([file('a'), file('b')])) table.push(result);
  expect(table.result().complete).toBe(false);
});
