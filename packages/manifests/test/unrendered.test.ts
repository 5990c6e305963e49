import { reviewFiles, reviewManifests } from '@kubeparse/manifests';
import { expect, it } from 'vitest';
import { manifest } from './support.js';

const ENC = 'ENC[AES256_GCM,data:YQ==,iv:YQ==,tag:YQ==,type:str]';
const SOPS = `\nsops:\n  mac: ${ENC}\n`;
const WARNING = 'manifests/unrendered';
const web = ({ selector = 'app: a', labels = 'app: a', container = '', pod = '' }) =>
  manifest(
    'apps/v1',
    'Deployment',
    `spec:
  selector: { matchLabels: { ${selector} } }
  template:
    metadata: { labels: { ${labels} } }
    spec:
      containers: [{ name: a, image: a, ${container} }]
      ${pod}`,
  );
const codesOf = (content, options?) =>
  reviewFiles([{ file: 'a.yaml', content, skippable: true }], options)[0].diagnostics.map(
    ({ code }) => code,
  );

it.each([
  manifest('v1', 'Secret', 'data:\n  a: ${A}\n  b: $B_C\n  ${KEY}: YQ=='),
  manifest('v1', 'Secret', `data:\n  a: ${ENC}${SOPS}`),
  `apiVersion: ${ENC}\nkind: ${ENC}\ndata: {}${SOPS}`,
  manifest('v1', 'Service', 'spec:\n  type: ${T:=NodePort}\n  ports:\n    - port: ${PORT}'),
  web({ selector: 'app: ${APP}', labels: 'app: ${APP}' }),
  web({ labels: 'app: "${APP}"' }),
  web({ selector: 'app: "${APP}"' }),
  'apiVersion: v1\nkind: Namespace\nmetadata:\n  name: #@ data.values.team',
  web({
    container: 'volumeMounts: [{ name: data, mountPath: /a }]',
    pod: 'volumes: [{ name: "${V}" }]',
  }),
])('warns once of what a tool fills in, and refuses it as written: %j', (content) => {
  expect(codesOf(content)).toEqual([WARNING]);
  expect(codesOf(content, { unrendered: 'error' })).not.toContain(WARNING);
  expect(reviewManifests(content).diagnostics[0].severity).toBe('error');
});

it.each([
  [web({ container: 'imagePullPolicy: Sometimes' }), 'pod/not-supported'],
  [web({ selector: 'a: "${A}"', labels: 'a: "${A}"', pod: 'dnsPolicy: x' }), 'pod/not-supported'],
  [web({ container: 'workDir: "${DIR}"' }), 'pod/unknown-field'],
  [manifest('v1', 'Secret', `data:\n  a: ${ENC}`), 'manifests/malformed-value'],
  [manifest('v1', 'Secret', 'data:\n  a: $${A}'), 'manifests/malformed-value'],
  [manifest('v1', 'Secret', 'sops: {}'), 'manifests/unknown-field'],
])('still refuses %j', (content, code) => {
  expect(codesOf(content.replace('name: a', 'name: "${NAME}"'))).toEqual([WARNING, code]);
});

it('still refuses a selector that no value of a variable can match', () => {
  const content = web({ selector: 'app: a, tier: b', labels: 'app: "${APP}", tier: c' });
  expect(codesOf(content)).toContain('pod/invalid');
});

it('says nothing of a variable in text that may hold anything', () => {
  expect(codesOf(manifest('v1', 'ConfigMap', 'data:\n  run.sh: cd ${HOME}'))).toEqual([]);
});

it('names the option in the error, and takes it for a text', () => {
  const content = manifest('v1', 'Secret', 'data:\n  a: ${A}');
  expect(reviewManifests(content).diagnostics[0].message).toContain('--unrendered unknown');
  expect(reviewManifests(content, { unrendered: 'unknown' }).diagnostics).toMatchObject([
    { severity: 'warning', code: WARNING, path: 'data[a]', sensitive: true },
  ]);
  expect(() => reviewManifests(content, { unrendered: 'yes' as never })).toThrow(RangeError);
});
