import { parseObjects } from '@kubeparse/yaml';
import { expect, it } from 'vitest';
import { findings, manifest } from './support.js';

it('refuses an update that changes the node port of the health check', () => {
  const service = (port: number) =>
    manifest(
      'v1',
      'Service',
      `spec: { type: LoadBalancer, externalTrafficPolicy: Local, healthCheckNodePort: ${port}, ports: [{ port: 80 }] }`,
    );
  const against = parseObjects(service(30001)).value;
  expect(findings(service(30001), { against })).toEqual([]);
  expect(findings(service(30002), { against })).toEqual([
    'error manifests/invalid spec.healthCheckNodePort',
  ]);
});

it('takes the same ingress class in the annotation and in the spec from 1.27', () => {
  const text = manifest(
    'networking.k8s.io/v1',
    'Ingress',
    'spec: { ingressClassName: a, defaultBackend: { service: { name: a, port: { number: 80 } } } }',
    'name: a, annotations: { kubernetes.io/ingress.class: a }',
  );
  expect(findings(text, { version: '1.27' })).toEqual([]);
  expect(findings(text, { version: '1.26' })).toEqual([
    'error manifests/invalid metadata.annotations[kubernetes.io/ingress.class]',
  ]);
});

it('asks for the group of an autoscaled object from 1.34', () => {
  const text = manifest(
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    'spec: { maxReplicas: 2, scaleTargetRef: { kind: Deployment, name: a } }',
  );
  expect(findings(text, { version: '1.33' })).toEqual([]);
  expect(findings(text, { version: '1.34' })).toEqual([
    'error manifests/invalid spec.scaleTargetRef.apiVersion',
  ]);
});

it('leaves scaling to 0 to a feature gate before 1.37', () => {
  const metric =
    '{ type: External, external: { metric: { name: a }, target: { type: Value, value: 1 } } }';
  const target = '{ apiVersion: apps/v1, kind: Deployment, name: a }';
  const text = manifest(
    'autoscaling/v2',
    'HorizontalPodAutoscaler',
    `spec: { minReplicas: 0, maxReplicas: 2, scaleTargetRef: ${target}, metrics: [${metric}] }`,
  );
  expect(findings(text)).toEqual([]);
  expect(findings(text, { version: '1.34' })).toEqual([
    'error manifests/cluster-setting spec.minReplicas',
  ]);
  expect(findings(text, { version: '1.34', validation: 'warn' })).toEqual([
    'warning manifests/cluster-setting spec.minReplicas',
  ]);
  expect(findings(text, { version: '1.37' }).join()).not.toContain('minReplicas');
});
