import { reviewFiles, reviewManifests, reviewObjects } from '@kubeparse/manifests';
import { describe, expect, it } from 'vitest';
import { deployment, findings, manifest } from './support.js';

const KEY = 'warning manifests/missing-key spec.template.spec.';
const app = (container = '', rest = '') =>
  deployment('a', `{ containers: [{ name: app, image: app, ${container} }], ${rest} }`);
const reader = (reference = 'name: login, key: tokens') =>
  app(`env: [{ name: A, valueFrom: { secretKeyRef: { ${reference} } } }]`);
const secret = (rest = 'stringData: { token: hunter2 }', metadata = 'name: login') =>
  manifest('v1', 'Secret', rest, metadata);
const service = (port = 'port: 80, targetPort: web', rest = 'selector: { app: a }') =>
  manifest('v1', 'Service', `spec: { ports: [{ ${port} }], ${rest} }`, 'name: front');
const ingress = (port: string) =>
  manifest(
    'networking.k8s.io/v1',
    'Ingress',
    `spec: { defaultBackend: { service: { name: front, port: { ${port} } } } }`,
  );
const image = (text: string) =>
  deployment('a', `{ containers: [{ name: app, image: '${text}' }] }`);
const together = (...texts: string[]) => findings(texts.join('---\n'));
const inFiles = (files: Record<string, string>) =>
  reviewFiles(Object.entries(files).map(([file, content]) => ({ file, content, skippable: true })))
    .flatMap(({ diagnostics }) => diagnostics)
    .filter(({ code }) => /missing-(?:key|port)|invalid-image/.test(code))
    .map(({ file, line, code }) => `${file}:${line} ${code}`);

describe('a key that a ConfigMap or Secret lacks', () => {
  it('is named with its place and without data', () => {
    const { diagnostics } = reviewManifests(`${secret()}---\n${reader()}`);
    expect(diagnostics).toMatchObject([
      {
        severity: 'warning',
        object: 'Deployment a',
        line: 13,
        path: 'spec.template.spec.containers[0].env[0].valueFrom.secretKeyRef.key',
        message:
          'the Secret `login` has no key `tokens`, so the Pod cannot start; did you mean `token`?',
      },
    ]);
    expect(JSON.stringify(diagnostics)).not.toContain('hunter2');
  });

  it('marks a warning whose code frame would show a Secret', () => {
    const text = `${secret()}---\n{ apiVersion: v1, kind: Secret, metadata: { name: login }, stringData: { a: hunter2 } }`;
    expect(reviewManifests(text).diagnostics).toMatchObject([{ sensitive: true }]);
  });

  it('is found in volumes', () => {
    const items = 'items: [{ key: b, path: b }]';
    const volumes = `volumes: [{ name: a, secret: { secretName: login, ${items} } }, { name: b, projected: { sources: [{ configMap: { name: a, ${items} } }] } }]`;
    expect(
      together(secret(), manifest('v1', 'ConfigMap', 'data: { a: b }'), app('', volumes)),
    ).toEqual([
      `${KEY}volumes[0].secret.items[0].key`,
      `${KEY}volumes[1].projected.sources[0].configMap.items[0].key`,
    ]);
  });

  it.each([
    ['it is there', secret(), reader('name: login, key: token')],
    ['it is optional', secret(), reader('name: login, key: b, optional: true')],
    ['the Secret is elsewhere', secret(), reader('name: other, key: b')],
    ['the namespace differs', secret(undefined, 'name: login, namespace: b'), reader()],
    ['the Secret is empty', secret(''), reader()],
    [
      'a controller adds keys',
      secret(undefined, 'name: login, annotations: { a.example.com/autogenerate: b }'),
      reader(),
    ],
  ])('is not reported if %s', (_, ...texts) => {
    expect(together(...texts)).toEqual([]);
  });

  const files = { 'a/secret.yaml': secret(), 'a/app.yaml': reader() };
  it('is found across the files of a folder, or of a namespace', () => {
    const expected = ['a/app.yaml:8 manifests/missing-key'];
    expect(inFiles({ ...files, 'a/kustomization.yaml': 'resources: [app.yaml]' })).toEqual(
      expected,
    );
    expect(inFiles({ 'b/secret.yaml': secret(), 'a/app.yaml': reader() })).toEqual([]);
    const placed = (text: string) =>
      text.replace('metadata: { name', 'metadata: { namespace: shop, name');
    expect(inFiles({ 'b/secret.yaml': placed(secret()), 'a/app.yaml': placed(reader()) })).toEqual(
      expected,
    );
  });

  it.each([
    ['a second copy', { 'b/secret.yaml': secret('stringData: { tokens: b }') }],
    [
      'a generator',
      {
        'b/kustomization.yaml':
          'secretGenerator: [{ name: login, behavior: merge, envs: [a.env] }]',
      },
    ],
    [
      'a patch',
      {
        'b/kustomization.yaml': 'patches: [{ path: p.yaml }]',
        'b/p.yaml': secret('stringData: { tokens: b }'),
      },
    ],
    [
      'a patch of a kind',
      { 'b/kustomization.yaml': 'patches: [{ path: p.yaml, target: { kind: Secret } }]' },
    ],
    [
      'a patch of Flux',
      {
        'b/flux.yaml': manifest(
          'kustomize.toolkit.fluxcd.io/v1',
          'Kustomization',
          'spec: { patches: [{ target: { name: "log.*" } }] }',
          'name: b',
        ),
      },
    ],
    ['a variable in the reference', { 'a/app.yaml': reader('name: login, key: "${KEY}"') }],
    ['a variable in the Secret', { 'a/secret.yaml': secret('stringData: { "${KEY}": b }') }],
  ])('is left open by %s', (_, more) => {
    expect(inFiles({ ...files, ...more })).toEqual([]);
  });
});

describe('a port that is not there', () => {
  const web = 'ports: [{ name: web, containerPort: 80 }]';
  it('is found in a Service, if no selected Pod has it', () => {
    expect(together(app(), service())).toEqual([
      'warning manifests/missing-port spec.ports[0].targetPort',
    ]);
    expect(together(app(web), service())).toEqual([]);
    expect(together(app(), app(web).replace('name: a }', 'name: b }'), service())).toEqual([]);
    expect(together(app(), service(undefined, 'selector: { app: a, tier: b }'))).toEqual([]);
    expect(together(app(), service(undefined, ''))).toEqual([]);
  });

  it('is found in a probe', () => {
    expect(
      together(
        app(
          `${web}, livenessProbe: { httpGet: { port: web } }, startupProbe: { tcpSocket: { port: http } }`,
        ),
      ),
    ).toEqual([
      'warning manifests/missing-port spec.template.spec.containers[0].startupProbe.tcpSocket.port',
    ]);
  });

  it('is found in an Ingress', () => {
    const front = service('name: http, port: 80, targetPort: 8080');
    const found = (port: string) => together(front, ingress(port)).length;
    expect(['number: 8080', 'name: web'].map(found)).toEqual([1, 1]);
    expect(['number: 80', 'name: http', 'name: use-annotation'].map(found)).toEqual([0, 0, 0]);
  });
});

describe('an image that cannot be pulled', () => {
  it.each(['docker pull app:1', 'example.com/Shop/app', 'app:', 'https://example.com/app'])(
    'is found in %s',
    (text) => {
      expect(together(image(text))).toEqual([
        'warning manifests/invalid-image spec.template.spec.containers[0].image',
      ]);
    },
  );

  it.each(['ko://example.com/app', '<registry>/app', 'example.com/PROJECT_ID/app', 'app:$TAG'])(
    'is not the placeholder %s',
    (text) => {
      expect(inFiles({ 'app.yaml': image(text) })).toEqual([]);
    },
  );

  it('is left open by a kustomization that replaces it', () => {
    const files = { 'app.yaml': image('myApp:1') };
    expect(inFiles(files)).toHaveLength(1);
    expect(
      inFiles({
        ...files,
        'kustomization.yaml': 'resources: [app.yaml]\nimages: [{ name: myApp, newName: app }]',
      }),
    ).toEqual([]);
  });
});

it('finds the same object twice in one file', () => {
  expect(together(secret(), secret())).toEqual([
    'warning manifests/duplicate-object metadata.name',
  ]);
  expect(together(secret(), secret(undefined, 'name: login, namespace: b'))).toEqual([]);
  const generated = secret('', 'generateName: a');
  expect(findings(`${generated}---\n${generated}`, { validation: 'strict' })).toEqual([]);
});

it('warns of generated objects too, without a line', () => {
  const map = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } };
  expect(reviewObjects([map, map]).diagnostics).toMatchObject([
    {
      code: 'manifests/duplicate-object',
      objectIndex: 1,
      message: expect.stringMatching(/^an earlier item/),
    },
  ]);
});
