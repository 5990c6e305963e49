import { reviewManifests } from '@kubeparse/manifests';
import { describe, expect, it } from 'vitest';
import { POD_SPEC, deployment, findings, manifest } from './support.js';

function headerOf(apiVersion, kind, version) {
  const { objects, diagnostics } = reviewManifests(manifest(apiVersion, kind), { version });
  const found = diagnostics.filter(({ path }) => path === 'apiVersion' || path === 'kind');
  return [objects[0].checked, ...found.map(({ code, message }) => `${code}: ${message}`)].join(' ');
}

describe('the header', () => {
  it.each([
    ['policy/v1', 'PodDisruptionBudget', '1.21', /^schema$/],
    [
      'policy/v1beta1',
      'PodDisruptionBudget',
      undefined,
      /^none .*removed in 1.25; use `policy\/v1`$/,
    ],
    [
      'policy/v1beta1',
      'PodDisruptionBudget',
      '1.24',
      /^schema manifests\/deprecated-api.*1.25; use `policy\/v1`$/,
    ],
    ['policy/v1beta1', 'PodDisruptionBudget', '1.20', /use `policy\/v1` from 1.21 on$/],
    ['policy/v1beta1', 'PodSecurityPolicy', '1.25', /removed in 1.25; use the Pod Security labels/],
    [
      'autoscaling/v2',
      'HorizontalPodAutoscaler',
      '1.22',
      /came in 1.23; use `autoscaling\/v2beta2`$/,
    ],
    ['autoscaling/v2beta2', 'HorizontalPodAutoscaler', '1.26', /use `autoscaling\/v2`$/],
    ['extensions/v1beta1', 'Ingress', '1.22', /use `networking.k8s.io\/v1`$/],
    [
      'extensions/v1beta1',
      'Deployment',
      '1.20',
      /^rules pod\/wrong-api-version.*1.16; use `apps\/v1`$/,
    ],
    ['batch/v1', 'CronJob', '1.20', /pod\/wrong-api-version.*use `batch\/v1beta1`$/],
    ['batch/v1beta1', 'CronJob', '1.20', /^rules manifests\/deprecated-api[^:]*:[^:]*$/],
    ['batch/v2alpha1', 'CronJob', '1.20', /^rules manifests\/disabled-api[^:]*:[^:]*$/],
    ['batch/v1beta1', 'CronJob', '1.24', /^rules manifests\/deprecated-api[^:]*:[^:]*$/],
    [
      'settings.k8s.io/v1alpha1',
      'PodPreset',
      undefined,
      /^none manifests\/wrong.*admission webhook$/,
    ],
    ['networking.k8s.io/v1alpha1', 'ClusterCIDR', '1.29', /no longer exists$/],
    ['resource.k8s.io/v1', 'DeviceClass', '1.30', /^none .*came in 1.34$/],
    [
      'resource.k8s.io/v1',
      'DeviceClass',
      '1.33',
      /came in 1.34; .*`resource.k8s.io\/v1beta2`.*off by default/,
    ],
    ['resource.k8s.io/v9', 'DeviceClass', '1.30', /1.34 has it as `resource.k8s.io\/v1`$/],
    [
      'resource.k8s.io/v1beta1',
      'DeviceClass',
      '1.34',
      /^schema manifests\/disabled-api.*`resource.k8s.io\/v1`/,
    ],
    [
      'flowcontrol.apiserver.k8s.io/v1beta3',
      'FlowSchema',
      '1.28',
      /^schema manifests\/deprecated-api/,
    ],
    ['admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy', undefined, /^schema$/],
    ['admissionregistration.k8s.io/v1', 'MutatingAdmissionPolicy', '1.35', /^none .*came in 1.36/],
    ['networking.k8s.io/v1beta1', 'IPAddress', '1.37', /removed in 1.37/],
    ['app/v1', 'Deployment', undefined, /no API version `app\/v1`; use `apps\/v1`$/],
    ['apps.k8s.io/v1', 'Deployment', undefined, /use `apps\/v1`$/],
    ['networking.k8.io/v1', 'Ingress', undefined, /use `networking.k8s.io\/v1`$/],
    ['rbac.k8s.io/v1', 'Role', undefined, /use `rbac.authorization.k8s.io\/v1`$/],
    ['1', 'Service', undefined, /^rules manifests\/wrong-type: expected a string/],
    ['v1', 'Servce', undefined, /^none manifests\/unknown-kind.*`Service`\?$/],
    ['apps/v1', 'deployment', undefined, /^none pod\/other-kind.*`Deployment`\?$/],
    ['v1', 'Route', undefined, /^none manifests\/unknown-kind: `v1` has no kind `Route`/],
    ['networking.k8s.io/v1', 'Gateway', undefined, /^none manifests\/unknown-kind/],
    ['v1', '5', undefined, /^none manifests\/missing-kind.*manifests\/wrong-type/],
    ['""', 'Widget', undefined, /^none manifests\/missing-header/],
  ])('%s %s in %s', (apiVersion, kind, version, expected) => {
    expect(headerOf(apiVersion, kind, version)).toMatch(expected);
  });

  it.each([
    'serving.knative.dev/v1 Service',
    'crd.projectcalico.org/v1 NetworkPolicy',
    'networking.gke.io/v1 Ingress',
    'scheduling.x-k8s.io/v1alpha1 PodGroup',
    'migration.k8s.io/v1alpha1 StorageVersionMigration',
    'gateway.networking.k8s.io/v1 Gateway',
    'apps.kruise.io/v1beta1 StatefulSet',
    'batch.volcano.sh/v1alpha1 Job',
    'example.com/v1 constructor',
  ])('takes %s for a custom resource', (header) => {
    expect(headerOf(...header.split(' '))).toBe('none');
  });

  it('still checks the template of a workload whose API was removed', () => {
    expect(findings(deployment('a', '{ containers: [] }', 'apps/v1beta2'))).toEqual([
      'error pod/wrong-api-version apiVersion',
      'error pod/required spec.template.spec.containers',
    ]);
  });
});

describe('the fields of a release', () => {
  const service = (field) => manifest('v1', 'Service', `spec: { ports: [{ port: 80 }], ${field} }`);
  const messages = (text, version) =>
    reviewManifests(text, { version }).diagnostics.map(({ message }) => message);

  it('says when a field came or went', () => {
    const [added, removed] = [
      service('trafficDistribution: PreferClose'),
      service('topologyKeys: [a]'),
    ];
    expect(messages(added, '1.29')).toEqual(['1.29 does not have this field, which came in 1.30']);
    expect(messages(removed)).toEqual(['this field was removed in 1.22']);
    expect([messages(added, '1.31'), messages(removed, '1.21')]).toEqual([[], []]);
  });

  it('accepts the fields of releases after 1.34, also without a version', () => {
    const driver = manifest(
      'storage.k8s.io/v1',
      'CSIDriver',
      'spec: { serviceAccountTokenInSecrets: true }',
    );
    expect(
      [undefined, '1.34', '1.35', '1.36'].map((version) => messages(driver, version).length),
    ).toEqual([0, 1, 0, 0]);
  });

  it('accepts what only earlier Pods had', () => {
    const spec = POD_SPEC.replace(
      '{',
      '{ resourceClaims: [{ name: a, source: { resourceClaimName: b } }],',
    );
    const errors = (version) =>
      findings(manifest('v1', 'Pod', `spec: ${spec}`), { version }).filter((one) =>
        one.startsWith('error'),
      );
    expect(errors('1.30')).toEqual([]);
    expect(errors('1.31')).toContain('error pod/unknown-field spec.resourceClaims[0].source');
  });

  it.each([
    ['type: LoadBalancer', '80', '10250', '1.32', '1.33'],
    [
      'type: LoadBalancer',
      'port: 80',
      'name: a, port: 80 }, { name: b, port: 80, protocol: UDP',
      '1.23',
      '1.24',
    ],
    ['type: ClusterIP', 'name: a', 'name: 1st', '1.35', '1.36'],
    ['externalIPs: [010.0.0.1]', '', '', '1.36', '1.35'],
    ['type: LoadBalancer, loadBalancerSourceRanges: [10.0.0.1/8]', '', '', '1.36', '1.35'],
    ['trafficDistribution: PreferSameNode', '', '', '1.33', '1.34'],
    ['externalIPs: [192.0.2.1], externalTrafficPolicy: Local', '', '', '1.28', '1.29'],
  ])('judges a Service with %s %s %s by its release', (field, from, to, refusing, accepting) => {
    const text = service(field).replace(from, to);
    expect([refusing, accepting].map((version) => messages(text, version).length)).toEqual([1, 0]);
  });
});
