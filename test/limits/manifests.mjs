import assert from 'node:assert/strict';
import { reviewFiles, reviewManifests, reviewObjects } from 'kubeparse/manifests';

const object = (kind, rest, name = 'a') =>
  `apiVersion: v1\nkind: ${kind}\nmetadata: { name: ${name} }\n${rest}\n`;
const many = (count, part) => Array.from({ length: count }, (_, index) => part(index));

/** The review of `input()` has `count` diagnostics, all with the code. */
const finds = (count, code, input) => () => {
  const { diagnostics } = reviewManifests(input());
  assert.deepEqual(
    [diagnostics.length, ...new Set(diagnostics.map((one) => one.code))],
    [count, code],
  );
};

const RUNS = {
  'a review of 256 MiB and a byte': finds(1, 'yaml/too-large', () =>
    Buffer.alloc(2 ** 28 + 1, object('Secret', '')),
  ),
  'a Secret with 32 MiB of base64': finds(1, 'manifests/too-long', () =>
    object('Secret', `data: { a: ${'A'.repeat(2 ** 25)} }`),
  ),
  '50,000 faulty Secrets from Helm': finds(50_000, 'manifests/wrong-type', () =>
    `---\n# Source: a/templates/a.yaml\n${object('Secret', 'stringData: { a: 1 }')}`.repeat(50_000),
  ),
  '10,000 objects of misspelt kinds': finds(10_000, 'manifests/unknown-kind', () =>
    many(10_000, (index) => object(`Services${index}`, '')).join('---\n'),
  ),
  'a Service with 100,000 equal ports': finds(99_999, 'manifests/duplicate', () =>
    object(
      'Service',
      `spec:\n  ports:\n${many(100_000, (index) => `  - { name: p${index}, port: 80 }\n`).join('')}`,
    ),
  ),
  'a CustomResourceDefinition nested 100,000 deep': finds(1, 'yaml/too-deep', () =>
    object(
      'CustomResourceDefinition',
      `spec: { versions: [{ schema: { openAPIV3Schema: ${'{ not: '.repeat(100_000)}`,
    ),
  ),
  '50,000 faulty generated objects, and one that is nested 100,000 deep'() {
    const configMap = (name, data) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name },
      data,
    });
    const deep = many(100_000, String).reduce((inner) => ({ a: inner }), {});
    const objects = many(50_000, (index) => configMap(`a${index}`, { a: 1 }));
    assert.equal(reviewObjects(objects).diagnostics.length, 50_000);
    assert.equal(reviewObjects([configMap('a', deep)]).diagnostics[0].code, 'manifests/wrong-type');
  },
  '30,000 files against 30,000 old objects of one name'() {
    const against = many(30_000, (index) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'a', namespace: `n${index}` },
    }));
    const files = against.map((old, index) => ({
      file: `${index}.json`,
      content: JSON.stringify(old),
      skippable: true,
    }));
    assert.ok(reviewFiles(files, { against }).every(({ objects }) => objects[0].compared));
  },
};

export const cases = Object.entries(RUNS).map(([name, run]) => ({
  name: `manifests: ${name}`,
  heapMb: 512,
  seconds: 60,
  run,
}));
