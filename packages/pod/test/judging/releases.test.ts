import { applyDefaults, checkManifests, validatePod, validateWorkload } from '@kubeparse/pod';
import { describe, expect, it } from 'vitest';

const podOf = (spec = {}, container = {}, rest = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'web' },
  spec: { containers: [{ name: 'app', image: 'web', ...container }], ...spec },
  ...rest,
});
const volume = (source) => podOf({ volumes: [{ name: 'data', ...source }] });
const certificate = (fields) => ({
  podCertificate: { signerName: 'example.com/a', keyType: 'ED25519', keyPath: 'key', ...fields },
});
const claim = (fields) => ({
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage: '1Gi' } },
  ...fields,
});
const jobOf = ({ spec }, own = {}) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'web' },
  spec: { template: { spec: { ...spec, restartPolicy: 'Never' } }, ...own },
});
const brief = (diagnostics) =>
  diagnostics.filter(({ path }) => path).map(({ code, path }) => `${code} ${path}`);
const strictErrors = (object, version) =>
  checkManifests(JSON.stringify(object), { version, strict: true }).filter(
    ({ severity }) => severity === 'error',
  );

describe('a field that a release lacks', () => {
  it.each([
    ['spec.workloadRef', podOf({ workloadRef: { name: 'a', podGroup: 'b' } }), '1.36', '1.35'],
    ['spec.schedulingGroup', podOf({ schedulingGroup: { podGroupName: 'a' } }), '1.35', '1.36'],
    ['spec.volumes[0].emptyDir.mode', volume({ emptyDir: { mode: 448 } }), '1.36', '1.37'],
    [
      'spec.volumes[0].ephemeral.volumeClaimTemplate.spec.dataSourceRef',
      volume({
        ephemeral: {
          volumeClaimTemplate: {
            spec: claim({ dataSourceRef: { kind: 'PersistentVolumeClaim', name: 'a' } }),
          },
        },
      }),
      '1.21',
      '1.22',
    ],
  ])('%s is refused in a Pod and in a template', (path, pod, lacking, having) => {
    expect(brief(strictErrors(pod, lacking))).toEqual([`pod/unknown-field ${path}`]);
    expect(brief(strictErrors(jobOf(pod), lacking))).toEqual([
      `pod/unknown-field spec.template.${path}`,
    ]);
    expect([...strictErrors(pod, having), ...strictErrors(jobOf(pod), having)]).toEqual([]);
  });

  it('is refused in the status too, which keeps it', () => {
    const pod = podOf({}, {}, { status: { observedGeneration: 1 } });
    expect(strictErrors(pod, '1.32')).toMatchObject([
      {
        path: 'status.observedGeneration',
        message: '1.32 does not have this field; 1.33 added it',
      },
    ]);
    expect(applyDefaults(pod, { version: '1.32' }).status).toEqual({ observedGeneration: 1 });
  });

  it('is refused inside a field that is only dropped', () => {
    const pod = podOf({ resourceClaims: [{ name: 'a', resourceClaimName: 'b' }] });
    expect(brief(validatePod(pod, { version: '1.30' }))).toEqual([
      'pod/dropped-field spec.resourceClaims',
      'pod/unknown-field spec.resourceClaims[0].resourceClaimName',
    ]);
  });

  it('is accepted by an old release that still has it', () => {
    const pod = podOf({ resourceClaims: [{ name: 'a', source: { resourceClaimName: 'b' } }] });
    expect(strictErrors(pod, '1.30')).toEqual([]);
    expect(brief(strictErrors(pod, '1.31'))).toEqual([
      'pod/unknown-field spec.resourceClaims[0].source',
    ]);
  });

  it("is refused among a workload's own fields, and dropped while its gate is off", () => {
    const job = jobOf(podOf(), { scheduling: { schedulingPolicy: { gang: {} } } });
    const found = (version) => brief(validateWorkload(job, { version }));
    expect(found('1.36')).toEqual(['pod/unknown-field spec.scheduling']);
    expect(found('1.37')).toEqual(['pod/dropped-field spec.scheduling']);
  });
});

it('says that 1.37 is provisional', () => {
  expect(validatePod(podOf(), { version: '1.37' })).toMatchObject([
    {
      severity: 'warning',
      code: 'version/unverified',
      message: expect.stringContaining('provisional'),
    },
  ]);
});

const probe = (handler) => podOf({}, { readinessProbe: handler });
const mount = (source, bindMountOptions) =>
  podOf(
    { volumes: [{ name: 'data', ...source }] },
    { volumeMounts: [{ name: 'data', mountPath: '/data', bindMountOptions }] },
  );
const responder = (name, priority) => ({ name, priority });
const PROBE = 'spec.containers[0].readinessProbe';
const OPTIONS = 'spec.containers[0].volumeMounts[0].bindMountOptions';

it.each([
  [podOf({ workloadRef: { name: 'a.b', podGroup: 'a.b' } }), 'invalid spec.workloadRef.podGroup'],
  [podOf({ schedulingGroup: {} }), 'invalid spec.schedulingGroup.podGroupName'],
  [volume({ emptyDir: { mode: 0o2000 } }), 'invalid spec.volumes[0].emptyDir.mode'],
  [
    volume({ secret: { secretName: 'a', defaultUser: -1 } }),
    'invalid spec.volumes[0].secret.defaultUser',
  ],
  [
    volume({ projected: { sources: [certificate({ userAnnotations: { team: 'a' } })] } }),
    'invalid spec.volumes[0].projected.sources[0].podCertificate.userAnnotations',
  ],
  [mount({ emptyDir: {} }, ['ro']), `not-supported ${OPTIONS}[0]`],
  [mount({ emptyDir: {} }, ['nodev', 'nodev']), `duplicate ${OPTIONS}[1]`],
  [mount({ image: { reference: 'a' } }, ['nodev']), `invalid ${OPTIONS}`],
  [probe({ grpc: { port: 1, mode: 'tls' } }), `not-supported ${PROBE}.grpc.mode`],
  [
    probe({ httpGet: { port: 1, protocol: 'HTTP2', scheme: 'HTTPS' } }),
    `invalid ${PROBE}.httpGet.protocol`,
  ],
  [probe({ httpGet: { port: 1, protocol: 'HTTP2', host: 'a' } }), `invalid ${PROBE}.httpGet.host`],
  [
    podOf({ evictionResponders: [responder('a', 1000)] }),
    'invalid spec.evictionResponders[0].name',
  ],
  [
    podOf({ evictionResponders: [responder('a.k8s.io/b', 1000)] }),
    'invalid spec.evictionResponders[0].name',
  ],
  [
    podOf({ evictionResponders: [responder('a.io/b', 1)] }),
    'invalid spec.evictionResponders[0].priority',
  ],
  [
    podOf({ evictionResponders: [responder('a.io/b')] }),
    'required spec.evictionResponders[0].priority',
  ],
  [
    podOf({
      evictionResponders: [responder('a.io/b', 1000)],
      schedulingGroup: { podGroupName: 'a' },
    }),
    'forbidden spec.evictionResponders',
  ],
  [
    podOf({
      evictionResponders: Array.from({ length: 11 }, (_, n) => responder(`a.io/${n}`, 1000)),
    }),
    'too-many spec.evictionResponders',
  ],
])('judges the fields of 1.35 to 1.37 when every gate is on: %#', (pod, fault) => {
  expect(brief(validatePod(pod))).toEqual([`pod/${fault}`]);
});

it("allows the node's network in a user namespace only with its gate", () => {
  const pod = podOf({ hostUsers: false, hostNetwork: true });
  expect(validatePod(pod)).toEqual([]);
  expect(brief(validatePod(pod, { version: '1.36' }))).toEqual(['pod/forbidden spec.hostNetwork']);
});

it('needs the reference of an image volume in a template from 1.37', () => {
  const found = (version) => brief(validateWorkload(jobOf(volume({ image: {} })), { version }));
  expect(found('1.36')).toEqual([]);
  expect(found('1.37')).toEqual(['pod/required spec.template.spec.volumes[0].image.reference']);
});

it("derives the Pod's own limits and other requests from 1.37", () => {
  const pod = podOf(
    { resources: { requests: { cpu: '2' } } },
    { resources: { limits: { cpu: '1', memory: '1Gi' } } },
  );
  const resources = (version) => applyDefaults(pod, { version }).spec.resources;
  expect(resources('1.36')).toEqual({ requests: { cpu: '2' } });
  expect(resources('1.37')).toEqual({
    requests: { cpu: '2', memory: '1Gi' },
    limits: { cpu: '2', memory: '1Gi' },
  });
});
