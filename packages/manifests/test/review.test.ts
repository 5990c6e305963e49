import { reviewManifests } from '@kubeparse/manifests';
import { parseObjects } from '@kubeparse/yaml';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { POD_SPEC, deployment, findings, manifest } from './support.js';

const WIDGET = manifest('example.com/v1', 'Widget');
const pod = (fields) => manifest('v1', 'Pod', `spec: ${POD_SPEC.replace('{', `{ ${fields},`)}`);
const inModes = (text) =>
  ['kubectl', 'strict', 'warn'].map((validation) => findings(text, { validation }).join());

describe('objects', () => {
  it('accounts for each, with its line and its Helm template', () => {
    const text = [
      `---\n# Source: shop/templates/cart.yaml\n${deployment()}`,
      `---\n# Source: shop/templates/rbac.yaml\n${manifest('v1', 'ServiceAccount', 'secret: a', 'name: a, namespace: shop')}`,
      `---\n${WIDGET}`,
      '---\n# Source: shop/templates/broken.yaml\nkind: [',
    ].join('');
    const { objects, diagnostics } = reviewManifests(text.replaceAll('\n', '\r\n'));
    expect(objects).toEqual([
      {
        apiVersion: 'apps/v1',
        kind: 'Deployment',
        name: 'a',
        line: 3,
        template: 'shop/templates/cart.yaml',
        checked: 'rules',
      },
      {
        apiVersion: 'v1',
        kind: 'ServiceAccount',
        name: 'a',
        namespace: 'shop',
        line: 13,
        template: 'shop/templates/rbac.yaml',
        checked: 'schema',
      },
      { apiVersion: 'example.com/v1', kind: 'Widget', name: 'a', line: 18, checked: 'none' },
    ]);
    expect(diagnostics).toMatchObject([
      {
        code: 'manifests/unknown-field',
        objectIndex: 1,
        line: 16,
        object: 'ServiceAccount shop/a',
        template: 'shop/templates/rbac.yaml',
      },
      { code: 'yaml/unterminated', template: 'shop/templates/broken.yaml' },
    ]);
  });

  it('checks the types and the metadata of a kind without rules', () => {
    const text = manifest(
      'rbac.authorization.k8s.io/v1',
      'Role',
      'rules: [{ verbs: get, apiGroups: [""] }]',
      'name: "system:a", labels: { a: "b c" }',
    );
    expect(findings(text)).toEqual([
      'error manifests/invalid metadata.labels',
      'error manifests/required rules[0].resources',
      'error manifests/wrong-type rules[0].verbs',
    ]);
    const lease = (time) =>
      findings(manifest('coordination.k8s.io/v1', 'Lease', `spec: { renewTime: ${time} }`));
    expect(
      ['2025-01-01T00:00:00.000000Z', '2025-01-01T00:00:00Z', 5].map((time) => lease(time).length),
    ).toEqual([0, 1, 1]);
  });

  it('asks for the namespace of an account only in a ClusterRoleBinding', () => {
    const rest =
      'roleRef: { kind: ClusterRole, name: a }\nsubjects: [{ kind: User, name: a }, { kind: ServiceAccount, name: a }]';
    const binding = (kind) => findings(manifest('rbac.authorization.k8s.io/v1', kind, rest));
    expect(binding('RoleBinding')).toEqual([]);
    expect(binding('ClusterRoleBinding')).toEqual([
      'error manifests/required subjects[1].namespace',
    ]);
  });

  it('follows the schema of a CustomResourceDefinition into itself', () => {
    const schema = '{ properties: { a: { properties: { b: { tipe: string } } } } }';
    const text = manifest(
      'apiextensions.k8s.io/v1',
      'CustomResourceDefinition',
      `spec: { group: a.b, names: { kind: A, plural: as }, scope: Cluster, versions: [{ schema: { openAPIV3Schema: ${schema} } }] }`,
    );
    expect(findings(text)).toEqual([
      'error manifests/unknown-field spec.versions[0].schema.openAPIV3Schema.properties[a].properties[b].tipe',
    ]);
  });

  it('keeps what the reader finds in a custom resource', () => {
    const repeated = `${WIDGET}spec: { a: 1, a: 2 }`;
    expect(inModes(repeated)).toEqual(
      ['warning', 'error', 'warning'].map((level) => `${level} yaml/duplicate-key spec.a`),
    );
    expect(findings(WIDGET + WIDGET).join()).toContain('yaml/missing-separator');
    expect(findings(WIDGET.replace('name: a', 'name: a, labels: { a: 1 }'))).toEqual([
      'error manifests/wrong-type metadata.labels[a]',
    ]);
  });

  it('refuses an option that does not exist, and reports a bad version once', () => {
    expect(() => reviewManifests('', { validation: 'Strict' })).toThrow(RangeError);
    expect(() => reviewManifests('', { security: 'high' })).toThrow(RangeError);
    expect(findings(deployment(), { version: 'new', security: 'baseline' })).toEqual([
      'error version/invalid',
    ]);
  });

  it('never throws, and points only at its own objects', () => {
    const headers = fc.constantFrom(
      ['v1', 'Service'],
      ['v1', 'Secret'],
      ['v1', 'ConfigMap'],
      ['v1', 'Pod'],
      ['networking.k8s.io/v1', 'Ingress'],
      [1, null],
    );
    const field = fc.constantFrom(
      'metadata',
      'spec',
      'data',
      'stringData',
      'type',
      'ports',
      'rules',
      'name',
      '__proto__',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.jsonValue({ maxDepth: 1 }),
        fc.dictionary(field, tie('value')),
        fc.array(tie('value'), { maxLength: 2 }),
      ),
    }));
    fc.assert(
      fc.property(headers, fc.dictionary(field, value), ([apiVersion, kind], body) => {
        const object = { ...body, apiVersion, kind };
        const review = reviewManifests(JSON.stringify(object), {
          security: 'restricted',
          against: [object],
        });
        expect(JSON.parse(JSON.stringify(review))).toEqual(review);
        for (const { objectIndex } of review.diagnostics) expect(objectIndex ?? 0).toBe(0);
      }),
      { numRuns: 400 },
    );
  });
});

describe('whose verdict it is', () => {
  it.each([
    [manifest('v1', 'ConfigMap', 'colour: red'), 'error', 'error', 'warning'],
    [manifest('v1', 'ConfigMap', 'colour: null'), '', 'error', 'warning'],
    [manifest('v1', 'ConfigMap', 'data: { a: b, a: c }'), 'warning', 'error', 'warning'],
    [manifest('v1', 'ConfigMap', '', 'generateName: a-'), 'error', '', ''],
    [
      manifest('v1', 'Service', 'spec: { type: NodePort, ports: [{ port: 80, nodePort: 80 }] }'),
      'error',
      'warning',
      'warning',
    ],
    [manifest('resource.k8s.io/v1beta1', 'DeviceClass'), 'error', 'error', 'warning'],
    [`metadata: { name: a }\nspec: ${POD_SPEC}`, 'error', 'warning', 'warning'],
    [manifest('example.com/v1', 'Widget', '', ''), 'error', 'error', 'error'],
    ['replicas: 2', 'error', 'error', 'warning'],
    ['# nothing', 'error', 'warning', 'warning'],
    [
      pod('volumes: [{ name: a, projected: { sources: [{ serviceAccountToken: { path: a } }] } }]'),
      '',
      'error',
      'error',
    ],
    [pod('priority: 5'), 'error', '', ''],
    [pod('priority: 5, priorityClassName: high'), '', '', ''],
    [pod('preemptionPolicy: Never'), 'error', '', ''],
    [pod('overhead: { cpu: 1 }'), 'error', '', ''],
  ])('%s', (text, ...severities) => {
    expect(inModes(text).map((found) => found.split(' ')[0])).toEqual(severities);
  });
});

describe('security and updates', () => {
  it('locates the findings of Pod Security', () => {
    const text = deployment('a', POD_SPEC.replace('{', '{ hostPID: true,'));
    expect(findings(text)).toEqual([]);
    expect(reviewManifests(text, { security: 'baseline' }).diagnostics).toMatchObject([
      { code: 'security/host-namespaces', line: 8, column: 22, object: 'Deployment a' },
    ]);
  });

  it('compares an object with the old one of its kind, name and namespace', () => {
    const inNamespace = (text, namespace) =>
      text.replace('name: a', `name: a, namespace: ${namespace}`);
    const review = (text, ...old) => {
      const { objects, diagnostics } = reviewManifests(text, {
        against: parseObjects(old.join('---\n')).value,
      });
      return [objects[0].compared, ...diagnostics.map(({ path }) => path)];
    };
    const [old, changed] = [deployment('a'), deployment('b')];
    expect(review(old, old)).toEqual([true]);
    expect(review(changed, old)).toEqual([true, 'spec.selector']);
    expect(review(changed, inNamespace(old, 'shop'))).toEqual([true, 'spec.selector']);
    expect(review(inNamespace(changed, 'shop'), inNamespace(changed, 'shop'), old)).toEqual([true]);
    expect(review(inNamespace(changed, 'test'), inNamespace(old, 'shop'))).toEqual([undefined]);
    expect(review(changed, old.replace('apps/v1', 'example.com/v1'))).toEqual([undefined]);
  });

  it('says so if it cannot tell which old object is meant, or is given none', () => {
    const map = (namespace) => ({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'a', namespace },
    });
    const text = manifest('v1', 'ConfigMap');
    expect(findings(text, { against: [map('a'), map('b')] })).toEqual([
      'warning manifests/not-compared metadata.name',
    ]);
    for (const old of [{ kind: 'List', items: [map('a')] }, { kind: 'Status' }, { error: 'no' }]) {
      expect(findings(text, { against: [old] })).toEqual(['error manifests/not-compared']);
    }
  });

  const storage = (rest, metadata?) =>
    manifest('storage.k8s.io/v1', 'StorageClass', `provisioner: a\n${rest}`, metadata);
  const claim = (size, rest = '') =>
    manifest(
      'v1',
      'PersistentVolumeClaim',
      `spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: ${size} } } }\n${rest}`,
    );
  const SHRUNK = 'error manifests/forbidden spec.resources.requests.storage';

  it.each([
    [storage(''), storage('reclaimPolicy: Delete'), ''],
    [storage(''), storage('reclaimPolicy: Retain'), 'error manifests/invalid reclaimPolicy'],
    [storage('parameters: { a: b }'), storage(''), 'error manifests/invalid parameters'],
    [storage('parameters: { a: b }', 'name: a, uid: a'), storage(''), ''],
    [storage('parameters: { a: b, c: d }'), storage('parameters: { c: d, a: b }'), ''],
    [claim('2Gi'), claim('2048Mi'), ''],
    [claim('2Gi'), claim('1Gi'), SHRUNK],
    [claim('9Gi', 'status: { capacity: { storage: 1Gi } }'), claim('2Gi'), ''],
  ])('compares fixed fields with their defaults: %j to %j', (before, after, expected) => {
    expect(findings(after, { against: parseObjects(before).value }).join()).toBe(expected);
  });

  it('lets an unchanged Job be applied again, and reports a fault of the new object once', () => {
    const job = manifest(
      'batch/v1',
      'Job',
      `spec: { template: { spec: ${POD_SPEC.replace('{', '{ restartPolicy: Never,')} } }`,
    );
    const against = parseObjects(job).value;
    expect(findings(job, { against })).toEqual([]);
    expect(findings(job.replace('spec: {', 'spec: { backoffLimit: -1,'), { against })).toEqual([
      'error pod/invalid spec.backoffLimit',
    ]);
  });
});

it("does not send a chart's image to the volumes", () => {
  const text = 'apiVersion: v1\nkind: Pod\nmetadata: { name: a }\nspec: { image: { tag: b } }';
  const { message } = reviewManifests(text).diagnostics.find(({ path }) => path === 'spec.image');
  expect(message).not.toContain('volumes');
});
