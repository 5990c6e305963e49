import { reviewFiles } from '@kubeparse/manifests';
import { expect, it } from 'vitest';
import { deployment, manifest } from './support.js';

const MAP = manifest('v1', 'ConfigMap');
const search = (files, options) =>
  reviewFiles(
    Object.entries(files).map(([file, content]) => ({ file, content, skippable: true })),
    options,
  );

it.each([
  ['values.yaml', 'replicas: 2\nservice: { kind: ClusterIP }', 'not-manifest'],
  ['Chart.yaml', 'apiVersion: v2\nname: shop\nversion: 1.0.0', 'not-manifest'],
  ['package.json', '{ "name": "a", "items": 5 }', 'not-manifest'],
  ['tsconfig.json', '{ // comment\n "a": 1 }', 'not-manifest'],
  ['patch.json', '[{ "op": "add", "path": "/a" }]', 'not-manifest'],
  ['empty.yaml', '', 'not-manifest'],
  ['.drone.yml', 'kind: pipeline\nname: a', 'not-manifest'],
  ['skaffold.yaml', 'apiVersion: skaffold/v4beta1\nkind: Config', 'not-manifest'],
  ['config.yaml', 'apiVersion: v1\nkind: Config\nusers: []', 'not-manifest'],
  ['kind.yaml', 'apiVersion: kind.x-k8s.io/v1alpha4\nkind: Cluster\nnodes: []', 'not-manifest'],
  ['schema.json', '{"properties":{"apiVersion":{},"metadata":{}}}', 'not-manifest'],
  ['kustomization.yaml', 'resources: [a.yaml]', 'kustomize'],
  ['shop/templates/a.yaml', MAP.replace('name: a', 'name: "{{ .Release.Name }}"'), 'template'],
  ['shop/templates/a.yaml', `{{- if .Values.on }}\n${MAP}{{- end }}`, 'template'],
  ['a.yaml', `${MAP}data:\n  a: {{ .Values.a }}`, 'template'],
])('skips %s: %j', (file, content, skipped) => {
  expect(search({ [file]: content })).toEqual([
    { file, skipped, evidence: expect.any(String), objects: [], diagnostics: [] },
  ]);
  expect(reviewFiles([{ file, content }])[0].skipped).toBeUndefined();
});

it.each([
  ['a.yaml', `${MAP}data: [`],
  ['a.yaml', `# Source: shop/templates/a.yaml\n${MAP}data:\n  a: {{ LEFT_OVER }}`],
  ['a.yaml', MAP.replace('kind', 'Kind')],
  ['a.yaml', MAP.replace('kind: ConfigMap\n', '')],
  ['a.yaml', MAP.replace('apiVersion: v1\n', '')],
  ['a.yaml', MAP.replace('ConfigMap', 'Configmap')],
  ['a.yaml', MAP.replaceAll(': ', ':')],
  ['a.yaml', MAP.replaceAll('\n', ' ')],
  ['a.yaml', 'kind: Service\n\tspec: {}'],
  ['a.json', '{"apiVersion":"v1","kind":"Pod",'],
  ['a.yaml', 'apiVersion: example.com/v1\nkind: Backup\nspec: {}'],
  ['a.yaml', 'ApiVersion: v1\nKind: Service\nMetadata: { name: a }'],
  ['templates/a.yaml', `${MAP}data:\n  a: 1\n  b: "{{ $value }}"`],
  ['a.yaml', 'error: You must be logged in to the server (Unauthorized)'],
  ['a.yaml', 'Error from server (NotFound): services "a" not found'],
  ['a.yaml', `replicas: 2\n---\n${MAP}`],
  ['templates/a.yaml', `# Source: shop/templates/a.yaml\n${MAP}data: { a: 1, b: "{{ $value }}" }`],
])('does not skip the broken manifest %s: %j', (file, content) => {
  const [{ skipped, diagnostics }] = search({ [file]: content });
  expect([skipped, diagnostics.some(({ severity }) => severity === 'error')]).toEqual([
    undefined,
    true,
  ]);
});

it('skips the patches that a kustomization names, unless another applies them whole', () => {
  const patch = manifest('apps/v1', 'Deployment', 'spec: { replicas: 3 }');
  const reviews = search({
    'app/prod/kustomization.yaml':
      'patches: [{ path: ./more.yaml }, { patch: x }]\npatchesStrategicMerge: [../shared.yaml, ../base/cart.yaml]',
    'app/base/kustomization.yaml': 'resources: [cart.yaml]',
    'app/prod/more.yaml': patch,
    'app\\shared.yaml': patch,
    'app/base/cart.yaml': deployment(),
    'app/more.yaml': patch,
  });
  expect(reviews.filter(({ skipped }) => !skipped).map(({ file }) => file)).toEqual([
    'app/base/cart.yaml',
    'app/more.yaml',
  ]);
});

it('warns once of a version, and minds an empty file only if it is all there is', () => {
  const files = ['# nothing', MAP].map((content) => ({ file: 'a.yaml', content }));
  const codes = (some) =>
    reviewFiles(some, { version: '1.99' }).flatMap(({ diagnostics }) =>
      diagnostics.map(({ severity, code }) => `${severity} ${code}`),
    );
  expect(codes(files)).toEqual(['warning version/unverified', 'warning yaml/empty']);
  expect(codes(files.slice(0, 1))).toEqual(['warning version/unverified', 'error yaml/empty']);
});

it('reviews the other files after an internal error, which it does not quote', () => {
  const old = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'a' },
    get data() {
      throw new TypeError('S3CR');
    },
  };
  const [first, second] = search(
    { 'a.yaml': MAP, 'b.yaml': manifest('v1', 'Secret', 'type: 1') },
    { against: [old] },
  );
  expect(first.diagnostics).toMatchObject([
    { severity: 'error', code: 'manifests/internal', file: 'a.yaml' },
  ]);
  expect(first.diagnostics[0].message).not.toContain('S3CR');
  expect(second.diagnostics).toMatchObject([{ code: 'manifests/wrong-type' }]);
});
