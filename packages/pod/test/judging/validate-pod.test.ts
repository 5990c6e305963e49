import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generatePods } from '../../../../test/differential/generate.js';
import { isRealPath } from '../../../../test/differential/schema.js';
import { applyDefaults, validatePod } from '../../src/index.js';
import { app, faultsOf, podWith } from './support.js';

it('judges a Pod without metadata or spec', () => {
  expect(faultsOf({})).toEqual(['pod/required metadata.name', 'pod/required spec.containers']);
});

it('gives only the decoding errors of a Pod that does not decode', () => {
  expect(
    faultsOf(podWith({ hostname: '-' }, { resources: { limits: { memory: '1GB' } } })),
  ).toEqual(['pod/malformed-value spec.containers[0].resources.limits[memory]']);
});

it('never throws, whatever it is given', () => {
  fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(validatePod(value).length).toBeGreaterThan(0);
    }),
  );
});

it('names only real paths, changes nothing and gives plain data', () => {
  for (const [index, pod] of generatePods(600, 1).entries()) {
    const options = { version: `1.${20 + (index % 17)}` };
    const before = JSON.stringify(pod);
    const results = [validatePod(pod, options), applyDefaults(pod, options)] as const;
    expect(results[0].filter(({ path }) => !isRealPath(path))).toEqual([]);
    expect(JSON.parse(JSON.stringify(results))).toEqual(results);
    expect(JSON.stringify(pod)).toBe(before);
  }
});

it.each([
  [
    podWith({ restartPolicy: 'never' }),
    '`never` is not accepted here; use `Always`, `OnFailure` or `Never`',
  ],
  [
    podWith({ volumes: [{ name: 'data' }] }, { volumeMounts: [{ name: 'date', mountPath: '/a' }] }),
    '`volumes` has no entry named `date`; did you mean `data`?',
  ],
  [
    podWith({}, { resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } }),
    'the request for `cpu`, `2`, must be at most its limit, `1`',
  ],
  [
    podWith({}, { livenessProbe: { tcpSocket: { port: '80' } } }),
    'a port in quotes is read as a name; remove the quotes',
  ],
])('says what would be accepted (%#)', (pod, message) => {
  expect(validatePod(pod).map((diagnostic) => diagnostic.message)).toEqual([message]);
});

it('counts the size of annotations in bytes', () => {
  const sized = (value) => faultsOf(podWith({}, {}, { annotations: { ab: value } }));
  expect(sized('é'.repeat(131_071))).toEqual([]);
  expect(sized('é'.repeat(131_072))).toEqual(['pod/too-long metadata.annotations']);
});

it('judges long lists without running out of stack', () => {
  const env = Array.from({ length: 150_000 }, () => ({ name: '' }));
  expect(validatePod(podWith({}, { env }))).toHaveLength(env.length);
});

describe('with a version', () => {
  const withInit = (fields) => podWith({ initContainers: [{ ...app, name: 'init', ...fields }] });
  const rule = { action: 'Restart', exitCodes: { operator: 'In', values: [1] } };

  it('names too many restart rules as that release does', () => {
    const pod = withInit({ restartPolicy: 'Never', restartPolicyRules: Array(21).fill(rule) });
    expect(faultsOf(pod, '1.35')).toEqual([
      'pod/too-long spec.initContainers[0].restartPolicyRules',
    ]);
    expect(faultsOf(pod, '1.36')).toEqual([
      'pod/too-many spec.initContainers[0].restartPolicyRules',
    ]);
  });

  it('warns of a dropped field, and says when it starts to work', () => {
    const pod = podWith({ hostnameOverride: 'a' });
    expect(validatePod(pod, { version: 'v1.34.1-eks-036c24b' })).toEqual([
      {
        severity: 'warning',
        code: 'pod/dropped-field',
        message:
          '1.34 has the feature gate HostnameOverride off by default, so this is dropped; it works from 1.35',
        path: 'spec.hostnameOverride',
        steps: ['spec', 'hostnameOverride'],
      },
    ]);
    expect(validatePod(pod, { version: '1.33' })[0].message).toMatch(
      /^1.33 does not have this field/,
    );
    expect(faultsOf(pod, '1.35')).toEqual([]);
    expect(faultsOf(pod)).toEqual([]);
  });

  it('does not hold a dropped lifecycle against an init container', () => {
    const pod = podWith({
      initContainers: [{ ...app, name: 'a', lifecycle: { stopSignal: 'SIGHUP' } }],
    });
    expect(faultsOf(pod, '1.34')).toEqual([
      'pod/dropped-field spec.initContainers[0].lifecycle.stopSignal',
    ]);
  });

  it('refuses a hook that is left empty', () => {
    const pod = podWith({}, { lifecycle: { preStop: { sleep: { seconds: 5 } } } });
    expect(faultsOf(pod, '1.29')).toEqual([
      'pod/dropped-field spec.containers[0].lifecycle.preStop.sleep',
      'pod/required spec.containers[0].lifecycle.preStop',
    ]);
  });

  it('reports one that it does not know or cannot read', () => {
    expect(validatePod(podWith(), { version: '1.50' })).toMatchObject([
      { severity: 'warning', code: 'version/unverified' },
    ]);
    expect(validatePod(podWith(), { version: 'new' })).toMatchObject([
      { severity: 'error', code: 'version/invalid' },
    ]);
  });

  it.each([
    [
      '1.31',
      '1.32',
      'pod/invalid spec.containers[0].env[0].name',
      podWith({}, { env: [{ name: '1 a' }] }),
    ],
    [
      '1.32',
      '1.33',
      'pod/invalid spec.dnsConfig.searches[0]',
      podWith({ dnsConfig: { searches: ['_a.b'] } }),
    ],
    [
      '1.25',
      '1.26',
      'pod/invalid spec.dnsConfig.searches',
      podWith({ dnsConfig: { searches: Array(7).fill('a') } }),
    ],
    [
      '1.33',
      '1.35',
      'pod/forbidden spec.containers[0].restartPolicy',
      podWith({}, { restartPolicy: 'Never' }),
    ],
    [
      '1.36',
      '1.35',
      'pod/invalid spec.hostAliases[0].ip',
      podWith({ hostAliases: [{ ip: '010.0.0.1' }] }),
    ],
    [
      '1.36',
      '1.35',
      'pod/invalid spec.hostAliases[0].ip',
      podWith({ hostAliases: [{ ip: '::ffff:1.2.3.4' }] }),
    ],
    [
      '1.36',
      undefined,
      'pod/not-supported spec.tolerations[0].operator',
      podWith({ tolerations: [{ key: 'a', operator: 'Gt', value: '5' }] }),
    ],
    [
      '1.35',
      '1.36',
      'pod/forbidden spec.initContainers[0].restartPolicyRules',
      withInit({ restartPolicy: 'Always', restartPolicyRules: [rule] }),
    ],
    [
      '1.35',
      undefined,
      'pod/required spec.initContainers[0].restartPolicy',
      withInit({ restartPolicyRules: [rule] }),
    ],
    [
      '1.36',
      '1.35',
      'pod/invalid spec.initContainers[0].resizePolicy[0].restartPolicy',
      withInit({ resizePolicy: [{ resourceName: 'cpu', restartPolicy: 'RestartContainer' }] }),
    ],
    ['1.32', '1.33', 'pod/invalid metadata.generation', podWith({}, {}, { generation: -1 })],
    [
      '1.34',
      '1.33',
      'pod/invalid spec.volumes[0].ephemeral.volumeClaimTemplate.spec.volumeAttributesClassName',
      podWith({
        volumes: [
          {
            name: 'a',
            ephemeral: {
              volumeClaimTemplate: {
                spec: {
                  accessModes: ['ReadWriteOnce'],
                  resources: { requests: { storage: 1 } },
                  volumeAttributesClassName: 'A',
                },
              },
            },
          },
        ],
      }),
    ],
    [
      '1.30',
      '1.29',
      'pod/invalid spec.volumes[0].projected.sources[0].serviceAccountToken.path',
      podWith({
        serviceAccountName: 'a',
        volumes: [
          { name: 'a', projected: { sources: [{ serviceAccountToken: { path: '../a' } }] } },
        ],
      }),
    ],
  ])('%s refuses what %s takes: %s', (refusing, taking, fault, pod) => {
    expect(faultsOf(pod, refusing)).toEqual([fault]);
    expect(faultsOf(pod, taking)).toEqual([]);
  });
});
