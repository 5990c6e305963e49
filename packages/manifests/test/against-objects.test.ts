import { reviewObjects } from '@kubeparse/manifests';
import { expect, it } from 'vitest';

const metadata = { name: 'a' };
const stored = { ...metadata, creationTimestamp: new Date(0), labels: undefined };
const service = (clusterIP) => ({
  apiVersion: 'v1',
  kind: 'Service',
  spec: { clusterIP, ports: [{ port: 80 }] },
});
const deployment = (app) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  spec: {
    selector: { matchLabels: { app } },
    template: { metadata: { labels: { app } }, spec: { containers: [{ name: 'a', image: 'b' }] } },
  },
});

it.each([
  [service('10.0.0.1'), service('10.0.0.2'), 'spec.clusterIP'],
  [deployment('a'), deployment('b'), 'spec.selector'],
])('compares with an old object that has Dates', (before, after, path) => {
  const against = [{ ...before, metadata: stored }];
  expect(reviewObjects([{ ...before, metadata }], { against }).diagnostics).toEqual([]);
  expect(reviewObjects([{ ...after, metadata }], { against }).diagnostics).toMatchObject([
    { severity: 'error', path: expect.stringContaining(path) },
  ]);
});

it('refuses a list in place of an old object', () => {
  const { diagnostics } = reviewObjects([{ ...deployment('a'), metadata }], {
    against: [[deployment('a')]],
  });
  expect(diagnostics).toMatchObject([{ severity: 'error', code: 'manifests/not-compared' }]);
});
