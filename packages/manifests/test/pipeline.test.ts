import { reviewManifests, reviewObjects } from '@kubeparse/manifests';
import { checkManifests } from '@kubeparse/pod';
import { describe, expect, it } from 'vitest';
import { deployment, findings, manifest } from './support.js';

const pod = (spec: string) =>
  manifest('v1', 'Pod', `spec: { containers: [{ name: a, image: a }], ${spec} }`);
const widget = (metadata: string) =>
  manifest('example.com/v1', 'Widget', 'spec: { any: 1 }', metadata);

describe('a custom resource', () => {
  it.each([
    ['name: a, finalizers: [plain]', []],
    ['name: My_Widget', ['error manifests/invalid metadata.name']],
    ['name: a, namespace: a.b', ['error manifests/invalid metadata.namespace']],
    ['name: a, labels: { app: "a b" }', ['error manifests/invalid metadata.labels']],
    ['name: a, lables: { app: a }', ['error manifests/unknown-field metadata.lables']],
    ['name: a, labels: { app: a, app: b }', ['warning yaml/duplicate-key metadata.labels[app]']],
    ['name: 5', ['error manifests/wrong-type metadata.name']],
  ])('with %s', (metadata, expected) => {
    expect(findings(widget(metadata))).toEqual(expected);
    expect(reviewManifests(widget(metadata)).objects[0]?.checked).toBe('none');
  });

  it('may have a free name where its group has a server of its own', () => {
    expect(
      findings(manifest('image.openshift.io/v1', 'ImageStreamTag', '', 'name: "a:1"')),
    ).toEqual([]);
  });

  it('has one slash in its apiVersion', () => {
    expect(findings(manifest('example.com/a/v1', 'Widget'))).toEqual([
      'error manifests/wrong-api-version apiVersion',
    ]);
  });
});

describe('a wrong header', () => {
  it('is reported once, in the same words by both checks', () => {
    const text = manifest('batch/v1beta1', 'CronJob');
    const ofHeader = (all: { path?: string; message: string }[]) =>
      all.filter(({ path }) => path === 'apiVersion').map(({ message }) => message);
    const expected = ['the CronJob of `batch/v1beta1` was removed in 1.25; use `batch/v1`'];
    expect(ofHeader(reviewManifests(text).diagnostics)).toEqual(expected);
    expect(ofHeader(checkManifests(text))).toEqual(expected);
  });

  it('hides no Pod Security finding', () => {
    const text = deployment(
      'a',
      '{ hostPID: true, containers: [{ name: a, image: a }] }',
      'apps.k8s.io/v1',
    );
    expect(findings(text, { security: 'baseline' })).toEqual([
      'error pod/wrong-api-version apiVersion',
      'error security/host-namespaces spec.template.spec.hostPID',
    ]);
  });
});

describe('a suggestion', () => {
  it.each([
    ['a key', pod('hostnetwork: true')],
    ['a key in JSON', '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a"},"Data":{}}'],
    ['a kind in JSON', '{"apiVersion":"v1","kind":"Configmap","metadata":{"name":"a"}}'],
    ['an apiVersion', deployment('a', undefined, 'app/v1')],
    ['the case of a choice', pod('restartPolicy: never')],
    ['missing quotes', pod('nodeSelector: { gpu: on }')],
    ['needless quotes', pod('hostNetwork: "true"')],
    ['a quoted number', pod("activeDeadlineSeconds: '30'")],
  ])('mends %s', (_, text) => {
    const [{ line = 0, column = 0, endColumn = 0, suggestion } = {}] =
      reviewManifests(text).diagnostics;
    expect(suggestion).toBeDefined();
    const lines = text.split('\n');
    const row = lines[line - 1] ?? '';
    lines[line - 1] = `${row.slice(0, column - 1)}${suggestion}${row.slice(endColumn - 1)}`;
    expect(findings(lines.join('\n'))).toEqual([]);
  });

  it.each([
    ['the right key is there too', pod('hostNetwork: true, hostnetwork: true')],
    ['the value does not suit the near key', pod('volume: data')],
    ['the number would change', pod('activeDeadlineSeconds: "010"')],
    ['the old API had other fields', manifest('extensions/v1beta1', 'Ingress')],
    ['it would quote a Secret', manifest('v1', 'Secret', 'stringData: { pin: 1234 }')],
  ])('is absent where %s', (_, text) => {
    const { diagnostics } = reviewManifests(text);
    expect(diagnostics).toHaveLength(1);
    expect(diagnostics[0]).not.toHaveProperty('suggestion');
  });
});

describe('reviewObjects', () => {
  const service = {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'a' },
    spec: { ports: [{ port: 70000, targetPort: 80 }] },
  };

  it('gives steps and no lines, and takes the objects of a client', () => {
    const policy = {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'NetworkPolicy',
      metadata: { name: 'a', creationTimestamp: new Date(0), labels: undefined },
      spec: { podSelector: {}, ingress: [{ _from: [{ podSelector: {} }] }] },
    };
    const { objects, diagnostics } = reviewObjects([policy, service]);
    expect(objects[1]).toEqual({ apiVersion: 'v1', kind: 'Service', name: 'a', checked: 'rules' });
    expect(diagnostics).toEqual([
      {
        severity: 'error',
        code: 'manifests/invalid',
        message: expect.any(String),
        path: 'spec.ports[0].port',
        steps: ['spec', 'ports', 0, 'port'],
        objectIndex: 1,
        object: 'Service a',
      },
    ]);
  });

  it('names an entry that JSON cannot express', () => {
    const cycle: Record<string, unknown> = {};
    cycle.self = cycle;
    for (const entry of [cycle, { size: 1n }, [], () => 1]) {
      expect(reviewObjects([service, entry]).diagnostics).toMatchObject([
        { code: 'manifests/wrong-type', message: expect.stringContaining('objects[1]') },
      ]);
    }
  });
});
