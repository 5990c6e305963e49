import { reviewFiles } from '@kubeparse/manifests';
import { expect, it } from 'vitest';
import { deployment, manifest } from './support.js';

const MAP = manifest('v1', 'ConfigMap');
const PART = manifest('apps/v1', 'Deployment', 'spec: { replicas: 3 }');
const NO_SELECTOR = deployment().replace(/\bselector:/, 'selecter:');
const chainsaw = (operation) =>
  manifest('chainsaw.kyverno.io/v1alpha1', 'Test', `spec: { steps: [{ try: [${operation}] }] }`);

/** What becomes of the first file: why it is skipped, or else its codes. */
function outcomeOf(files) {
  const [{ skipped, diagnostics }] = reviewFiles(
    Object.entries<string>(files).map(([file, content]) => ({ file, content, skippable: true })),
  );
  return skipped ?? diagnostics.map(({ code }) => code);
}

it.each([
  ['kustomize', { 'a/b/more.yaml': PART, 'a/kustomization.yaml': 'resources: []' }],
  ['kustomize', { 'a_patch.yaml': NO_SELECTOR, 'kustomization.yaml': 'resources: []' }],
  ['kustomize', { 'a.yaml': `${MAP}$patch: delete`, 'kustomization.yaml': 'resources: []' }],
  [
    'kustomize',
    { 'a.yaml': 'kind: Pod', 'kustomization.yaml': 'secretGenerator: [{ files: [b=a.yaml] }]' },
  ],
  ['test', { 'ready.yaml': PART, 't.yaml': chainsaw('{ assert: { file: ready.yaml } }') }],
  ['test', { 'no-1.yaml': MAP, 't.yaml': chainsaw('{ error: { file: "no-*.yaml" } }') }],
  ['test', { 'a.yaml': PART, 't.yaml': chainsaw('{ apply: { file: a.yaml } }') }],
  ['test', { 'a.yaml': `${MAP}data: ($a)`, 't.yaml': chainsaw('{ apply: { file: a.yaml } }') }],
  ['test', { 'old.yaml': PART, 't.yaml': chainsaw('') }],
  ['not-manifest', { 'a.yaml': manifest('eksctl.io/v1alpha5', 'ClusterConfig') }],
  ['test', { '01-errors.yaml': PART }],
  ['test', { '01-scale.yaml': PART, '01-assert.yaml': PART }],
  ['not-manifest', { 'c/ci/a.yaml': 'kind: DaemonSet', 'c/Chart.yaml': 'name: c' }],
  ['not-manifest', { 'values-prod.yaml': 'kind: DaemonSet' }],
  ['template', { 'templates/a.yaml': `${MAP}data: { a: "{{ $a }}" }`, 'Chart.yaml': 'name: c' }],
  ['template', { 'a.yaml': `#@ if data.values.on:\n${MAP}#@ end` }],
  ['template', { 'a.yaml': `#@overlay/match by=overlay.all\n---\n${MAP}` }],
  ['template', { 'a.yaml': `{% if on %}\r\n${MAP}{% endif %}` }],
  ['template', { 'a.yaml': `${MAP}data:\n  a: |\n    b\n  c: {{ c }}` }],
  ['template', { 'a.yaml': `${MAP}data: { a: {{ .A }} }` }],
  ['template', { 'a.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: a-{{ b }}' }],
])('skips as %s: %j', (reason, files) => {
  expect(outcomeOf(files)).toBe(reason);
});

it.each([
  { 'a.yaml': PART },
  { 'a.yaml': PART, 'kustomization.yaml': 'resources: [a.yaml]' },
  { 'a.yaml': PART, 'kustomization.yaml': 'resources: [a.yaml' },
  { 'a.yaml': PART, 'b/kustomization.yaml': 'resources: []' },
  { 'dispatcher.yaml': NO_SELECTOR, 'kustomization.yaml': 'resources: []' },
  { 'a.yaml': NO_SELECTOR, 't.yaml': chainsaw('{ apply: { file: a.yaml } }') },
  { '00-install.yaml': PART, '00-assert.yaml': PART },
  { 'a.yaml': 'kind: Service\nmetadata: { name: a }', 'Chart.yaml': 'name: c' },
  { 'a.yaml': 'metadata: { name: a }\nspec: {}', 'kustomization.yaml': 'resources: [a.yaml]' },
  { 'a.yaml': 'apiVersion: v1\nkind: false\ndata: {}' },
  { 'a.yaml': `${MAP}data: {{a: b}}` },
  { 'a.yaml': `${MAP}data:\n  a: 1 # {{ b }}\n  c: |\n    {{ d }}\n    #@ load("e")\n` },
  { 'a.yaml': `${MAP}data:\n  a: 1\n  b: "long\n    {{ c }}"\n  d: is {{ e }}\n#@ a note` },
])('reviews the broken manifest in %j', (files) => {
  expect(outcomeOf(files)).toEqual(expect.arrayContaining([expect.stringContaining('/')]));
});

it('lets a kustomization rename a Namespace, also through a component', () => {
  const files = {
    'c/ns.yaml': 'apiVersion: v1\nkind: Namespace\nmetadata: { name: _ }',
    'c/kustomization.yaml': 'resources: [ns.yaml]',
  };
  expect(outcomeOf(files)).toEqual(['manifests/invalid']);
  const user = { 'a/kustomization.yaml': 'namespace: a\ncomponents: [../c]' };
  expect(outcomeOf({ ...files, ...user })).toEqual([]);
});

it.each(['commonLabels: { a: b }', 'labels: [{ pairs: { a: b }, includeSelectors: true }]'])(
  'lets %s add the selector, and judges the rest',
  (labels) => {
    const spec = 'spec: { template: { spec: { containers: [{ name: a }] } } }';
    const files = {
      'a.yaml': manifest('apps/v1', 'Deployment', spec),
      'kustomization.yaml': `resources: [a.yaml]\n${labels}`,
    };
    expect(outcomeOf(files)).toEqual(['pod/required']);
    expect(
      outcomeOf({ ...files, 'a.yaml': files['a.yaml'].replace('a }]', 'a, image: a }]') }),
    ).toEqual([]);
  },
);

it('needs no name for the step of a test', () => {
  const step = 'apiVersion: kuttl.dev/v1beta1\nkind: TestStep\n---\n';
  expect(outcomeOf({ '00-a.yaml': step + MAP })).toEqual([]);
});

it('warns of a skipped file that has all of a manifest but its header', () => {
  const content = 'metadata: { name: a }\nspec: {}';
  expect(reviewFiles([{ file: 'a.yaml', content, skippable: true }])).toMatchObject([
    { skipped: 'not-manifest', diagnostics: [{ code: 'manifests/skipped', file: 'a.yaml' }] },
  ]);
});

it.each(['a.yaml', 'kustomization.yaml', 'values.yaml'])('names a merge conflict in %s', (file) => {
  const content = 'a:\r\n<<<<<<< HEAD\r\n  b: 1\r\n=======\r\n  b: 2\r\n>>>>>>> topic\r\n';
  expect(reviewFiles([{ file, content, skippable: true }])[0].diagnostics).toMatchObject([
    { severity: 'error', code: 'manifests/conflict', file, line: 2 },
  ]);
});

it('lets a hook of Argo CD have only a generated name', () => {
  const map = (more) => `apiVersion: v1\nkind: ConfigMap\nmetadata: { generateName: a-${more} }`;
  const hook = map(', annotations: { argocd.argoproj.io/hook: PreSync }');
  expect(outcomeOf({ 'a.yaml': map('') })).toHaveLength(1);
  expect(outcomeOf({ 'a.yaml': hook })).toEqual([]);
});
