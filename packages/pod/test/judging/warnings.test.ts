import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { podArbitrary, workloadArbitrary } from '../../src/arbitraries.js';
import { checkManifests } from '../../src/index.js';

const app = (fields = {}, name = 'app') => ({ name, image: 'nginx', ...fields });
const template = (spec = {}, metadata = {}) => ({
  metadata: { labels: { app: 'web' }, ...metadata },
  spec: { containers: [app()], ...spec },
});
const pod = (spec = {}, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  ...template(spec, { name: 'web', ...metadata }),
});
const controller = (kind: string, spec = {}, name = 'web') => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name },
  spec: { selector: { matchLabels: { app: 'web' } }, template: template(), ...spec },
});
const job = (spec = {}) => ({ template: template({ restartPolicy: 'Never' }), ...spec });
const batch = (kind: string, spec: object) => ({
  apiVersion: 'batch/v1',
  kind,
  metadata: { name: 'web' },
  spec,
});
const withApp = (fields: object) => pod({ containers: [app(fields)] });
const withVolume = (source: object) => pod({ volumes: [{ name: 'data', ...source }] });
const withPorts = (first: object, second: object) =>
  pod({
    containers: [first, second].map((port, index) =>
      app({ ports: [{ containerPort: 80, ...port }] }, `c${index}`),
    ),
  });
const withFiles = (...paths: string[]) =>
  withVolume({ configMap: { name: 'a', items: paths.map((path) => ({ key: 'a', path })) } });
const withEnv = (value: string) =>
  withApp({
    env: [
      { name: 'A', value: 'a' },
      { name: 'A', value },
    ],
  });
const preferring = (key: string, value: string) => {
  const preference = { matchExpressions: [{ key, operator: 'In', values: [value] }] };
  const nodeAffinity = {
    preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }],
  };
  return pod({ affinity: { nodeAffinity } });
};
const annotated = (key: string, spec = {}) =>
  pod(spec, { annotations: { [key]: 'runtime/default' } });

const check = (object: object, minor = 34) =>
  checkManifests(JSON.stringify(object), { version: `1.${minor}` }).filter(({ code }) =>
    code.startsWith('pod/'),
  );

const APPARMOR = 'container.apparmor.security.beta.kubernetes.io/app';
const SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/app';
const OWNER = { apiVersion: 'v1', kind: 'Service', name: 'web', uid: '1' };
const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1.1Gi' } } };
const HUGE = job({ completionMode: 'Indexed', completions: 100_001, parallelism: 10_001 });
const SPREAD = { maxSkew: 1, topologyKey: 'zone', whenUnsatisfiable: 'DoNotSchedule' };

describe('the warnings of the server', () => {
  it.each<[number, string, string, object]>([
    [
      22,
      'deprecated',
      'nodeSelector[beta.kubernetes.io/os]',
      pod({ nodeSelector: { 'beta.kubernetes.io/os': 'linux' } }),
    ],
    [
      31,
      'deprecated',
      'matchExpressions[0].key',
      preferring('node-role.kubernetes.io/master', 'a'),
    ],
    [22, 'deprecated', 'critical-pod]', annotated('scheduler.alpha.kubernetes.io/critical-pod')],
    [27, 'deprecated', `[${SECCOMP}]`, annotated(SECCOMP)],
    [30, 'deprecated', `[${APPARMOR}]`, annotated(APPARMOR)],
    [28, 'deprecated', 'volumes[0].cephfs', withVolume({ cephfs: { monitors: ['a'] } })],
    [
      22,
      'repeated',
      'imagePullSecrets[1].name',
      pod({ imagePullSecrets: [{ name: 'a' }, { name: 'a' }] }),
    ],
    [22, 'repeated', 'hostAliases[1].ip', pod({ hostAliases: [{ ip: '::1' }, { ip: '::1' }] })],
    [22, 'repeated', 'env[1]', withEnv('$(A)')],
    [28, 'repeated', 'containers[1].ports[0]', withPorts({}, { protocol: 'TCP' })],
    [
      28,
      'repeated',
      'containers[1].ports[0]',
      withPorts({ hostPort: 80 }, { hostPort: 80, hostIP: '::1' }),
    ],
    [
      33,
      'repeated',
      'containers[1].ports[0]',
      withPorts({ name: 'a' }, { name: 'a', containerPort: 81 }),
    ],
    [32, 'repeated', 'items[1].path', withFiles('a/b', 'a/')],
    [32, 'repeated', 'items[1].path', withFiles('a', 'a/b')],
    [22, 'no-effect', 'imagePullSecrets[0].name', pod({ imagePullSecrets: [{}] })],
    [28, 'no-effect', '[0].labelSelector', pod({ topologySpreadConstraints: [SPREAD] })],
    [28, 'no-effect', 'ports[0]', withApp({ ports: [{ containerPort: 80, hostIP: '::1' }] })],
    [32, 'no-effect', 'sources[0]', withVolume({ projected: { sources: [{}] } })],
    [33, 'no-effect', 'values[0]', preferring('zone', 'a b')],
    [22, 'risky-value', 'limits[memory]', withApp({ resources: { limits: { memory: '128m' } } })],
    [
      26,
      'risky-value',
      'requests[storage]',
      withVolume({ ephemeral: { volumeClaimTemplate: { spec: CLAIM } } }),
    ],
    [
      26,
      'risky-value',
      'requests[storage]',
      controller('StatefulSet', {
        volumeClaimTemplates: [{ metadata: { name: 'a' }, spec: CLAIM }],
      }),
    ],
    [27, 'risky-value', 'metadata.name', controller('Deployment', {}, 'web.v2')],
    [
      27,
      'risky-value',
      'GracePeriodSeconds',
      controller('DaemonSet', { template: template({ terminationGracePeriodSeconds: -1 }) }),
    ],
    [28, 'risky-value', 'spec', batch('Job', HUGE)],
    [
      28,
      'risky-value',
      'jobTemplate.spec',
      batch('CronJob', { schedule: '@daily', jobTemplate: { spec: HUGE } }),
    ],
    [
      33,
      'risky-value',
      'revisionHistoryLimit',
      controller('StatefulSet', { revisionHistoryLimit: -1 }),
    ],
    [33, 'risky-value', 'nameservers[0]', pod({ dnsConfig: { nameservers: ['010.0.0.1'] } })],
  ])('from 1.%i, gives pod/%s at %s', (since, code, ending, object) => {
    const found = check(object, since);
    expect(found).toMatchObject([{ severity: 'warning', code: `pod/${code}`, line: 1 }]);
    expect(found[0]?.path?.slice(-ending.length)).toBe(ending);
    expect(check(object, since - 1)).toEqual([]);
  });

  it.each<[string, object]>([
    ['a variable that builds on its earlier value', withEnv('$(A):b')],
    ['one port with two protocols', withPorts({}, { protocol: 'UDP' })],
    ['one port at two ports of the host', withPorts({ hostPort: 80 }, { hostPort: 81 })],
    ['files in one folder', withFiles('a/b', 'a/c', 'ab')],
    ['whole bytes', withApp({ resources: { limits: { memory: '1.5Gi', cpu: '100m' } } })],
    ['a dot in the name of a DaemonSet', controller('DaemonSet', {}, 'web.v2')],
    ["a Pod's negative grace period", pod({ terminationGracePeriodSeconds: -1 })],
    [
      "an annotation equal to the Pod's profile",
      annotated(APPARMOR, { securityContext: { appArmorProfile: { type: 'RuntimeDefault' } } }),
    ],
  ])('is silent on %s', (_, object) => {
    expect(check(object)).toEqual([]);
  });

  it('warns of the same owner twice', () => {
    expect(check(pod({}, { ownerReferences: [OWNER, OWNER] }))).toMatchObject([
      { code: 'pod/repeated', path: 'metadata.ownerReferences[1]' },
    ]);
  });

  it('warns of a zone in a schedule until it becomes an error', () => {
    const cronJob = batch('CronJob', {
      schedule: 'TZ=UTC 0 0 * * *',
      jobTemplate: { spec: job() },
    });
    expect(check(cronJob, 28)).toMatchObject([{ code: 'pod/deprecated' }]);
    expect(check(cronJob, 29)).toMatchObject([{ severity: 'error' }]);
  });

  it.each([
    ['::ffff:a00:1', '10.0.0.1'],
    ['FD00:0::A', 'fd00::a'],
    ['1::2:0:0:0:3', '1:0:0:2::3'],
    ['1::2:3:4:5:6:7', '1:0:2:3:4:5:6:7'],
  ])('writes %s as %s', (ip, standard) => {
    expect(check(pod({ hostAliases: [{ ip }] }))[0]?.message).toContain(`write \`${standard}\``);
  });

  it('warns beside an error, but not of the same field', () => {
    const codes = (object: object) =>
      check(object)
        .map(({ code }) => code)
        .sort();
    expect(codes(pod({ imagePullSecrets: [{}] }, { name: 'Web' }))).toEqual([
      'pod/invalid',
      'pod/no-effect',
    ]);
    expect(codes(pod({ topologySpreadConstraints: [{ ...SPREAD, labelSelector: 'a' }] }))).toEqual([
      'pod/wrong-type',
    ]);
  });

  it('does not take a `hostPort` that failed to decode for a missing one', () => {
    const ports = [{ containerPort: 80, hostIP: '::1', hostPort: '${PORT}' }];
    expect(check(withApp({ ports }))).toMatchObject([{ code: 'pod/wrong-type' }]);
  });

  it("never shows a variable's value", () => {
    const found = check(withEnv('correct-horse'));
    expect(found).toHaveLength(1);
    expect(JSON.stringify(found)).not.toContain('correct-horse');
  });

  it('gives a place for whatever it finds in a valid object', () => {
    const objects = fc.oneof(podArbitrary(), workloadArbitrary());
    fc.assert(
      fc.property(objects, (object) => check(object).every(({ line }) => line === 1)),
      { seed: 1, numRuns: 50 },
    );
  });
});
