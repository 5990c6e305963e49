import { formatDiagnostic } from '@kubeparse/core';
import { reviewManifests } from '@kubeparse/manifests';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { manifest } from './support.js';

const secret = (rest, kind = 'Secret') => manifest('v1', kind, rest);
const BAD_MAP = manifest('v9', 'ConfigMap');

function printed(text, validation) {
  const { diagnostics } = reviewManifests(text, { validation });
  return diagnostics.map((one) => formatDiagnostic(one, { text }) + JSON.stringify(one)).join('\n');
}

it.each([
  secret('data: { a: S3CR! }'),
  secret('data: { a: 7351937 }'),
  secret('stringData: { a: 7351937 }'),
  secret('stringData: { a: 73519377351937735193773519 }'),
  secret('stringData: S3CR'),
  secret('stringData: [S3CR]'),
  secret('stringData: { password:S3CR }'),
  secret('stringData: { password:S3CR, password:S3CR }'),
  secret('stringData:\n  a: b\n  password:S3CR'),
  secret('stringData:\n  a: *S3CR'),
  secret('stringData:\n  a: !!int S3CR'),
  secret('stringData:\n  a: !S3CR!x y'),
  secret('stringData:\n  a: "S3CR\\q"'),
  secret('stringData:\n  a: "S3CR'),
  secret('stringData:\n  a: @S3CR'),
  secret('stringData:\n  a: {{ S3CR }}'),
  secret('stringData:\n  a: |\n-----BEGIN S3CR-----\nS3CR\nS3CR: [\n'),
  secret('stringData:\n  a: S3CR\n  a: S3CR'),
  secret('stringData:\npassword: S3CR'),
  secret('"password=S3CR": 1'),
  secret('data:\n  a: S3CR\nstringdata: {}'),
  secret('type: kubernetes.io/dockerconfigjson\nstringData: { .dockerconfigjson: S3CR }'),
  'data: { a: S3CR }\nkind: Secert\napiVersion: v1\n',
  'apiVersion: v1\ndata: { a: S3CR }\nmetadata: { name: a }\n"kind": "secret"\n',
  `${secret('data:\n  a: S3CR')}---\n${BAD_MAP}`,
  `${secret('data:\n  a: S3CR')}${BAD_MAP}`,
  secret('data: { a: 7351937 }') + manifest('v1', 'ConfigMap'),
  secret('Data: { a:S3CR, a:S3CR }'),
  'apiVersion: v1\nkind: SecretList\nitems: [{ data: { a: S3CR } }]',
  '{"kind":"List","items":[{"kind":"Secret","data":{"a":"S3CR"}},{"kind":"Pod"}]}',
])('shows no value of %j', (text) => {
  expect(printed(text, 'strict')).toMatch(/error|warning/);
  for (const validation of ['kubectl', 'strict']) {
    expect(printed(text, validation)).not.toMatch(/S3CR|7351937|7\.351937/);
  }
});

it('shows no value, whatever stands around it', () => {
  const noise = fc.string({
    unit: fc.constantFrom(...' \n\t:-#&*!|>\'"%@`[]{},\\?'),
    maxLength: 3,
  });
  fc.assert(
    fc.property(noise, noise, fc.constantFrom('data', 'stringData'), (before, after, field) => {
      expect(printed(secret(`${field}:\n  a: ${before}S3CR=${after}\n  b: c`))).not.toContain(
        'S3CR',
      );
    }),
    { numRuns: 2000 },
  );
});

it('still names the key and the fix, and frames the objects beside a Secret', () => {
  const text = `${secret('data: { pin: 1234, word: a }')}---\n${manifest('v1', 'ConfigMap', 'data: { port: 8080 }')}`;
  expect(printed(text)).toMatch(/data\[pin\]: expected a base64 string.*put the value in quotes/);
  expect(printed(text)).toMatch(/data\[word\]: this is not base64.*`stringData`/);
  expect(printed(text)).toContain('> 9 | data: { port: 8080 }');
});
