import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusRows } from '../../../../test/support/corpus.js';
import { podArbitrary } from '../../src/arbitraries.js';
import { checkPodSecurity } from '../../src/index.js';
import { app, brief, podWith } from '../judging/support.js';
import { recordedCases } from '../updates/support.js';

const hardened = {
  runAsNonRoot: true,
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  seccompProfile: { type: 'RuntimeDefault' },
};
const hardenedWith = (spec = {}, context = {}, metadata = {}) =>
  podWith(spec, { securityContext: { ...hardened, ...context } }, metadata);
const controlsOf = (object, level, version?) => [
  ...new Set(checkPodSecurity(object, { level, version }).map(({ code }) => code.split('/')[1])),
];

describe.each(corpusRows('workloads/security.jsonl'))('the Pod $id ($class)', (row) => {
  it(`fails the controls that the server names at ${row.level} ${row.version}`, () => {
    expect(controlsOf(row.pod, row.level, row.version).sort()).toEqual([...row.controls].sort());
  });
});

it.each(recordedCases(import.meta.url))('names the controls of recorded case %#', (row) => {
  expect(controlsOf(row.pod, row.level, row.version).sort()).toEqual([...row.controls].sort());
});

it('differs from the server in refusing a source beside `image`, which 1.34 drops with it', () => {
  const volumes = [{ name: 'a', image: { reference: 'a' }, portworxVolume: { volumeID: 'a' } }];
  expect(controlsOf(hardenedWith({ volumes }), 'restricted', '1.34')).toEqual(['volume-types']);
});

describe('policy versions', () => {
  const sysctl = (name) => hardenedWith({ securityContext: { sysctls: [{ name, value: '1' }] } });
  const annotated = (key) => hardenedWith({}, {}, { annotations: { [key]: 'unconfined' } });
  const inUserNamespace = (context) => hardenedWith({ hostUsers: false }, context);
  const probe = { livenessProbe: { tcpSocket: { host: 'db', port: 80 } } };

  it.each([
    [8, 'privilege-escalation', hardenedWith({}, { allowPrivilegeEscalation: true })],
    [19, 'seccomp', hardenedWith({}, { seccompProfile: undefined })],
    [22, 'capabilities', hardenedWith({}, { capabilities: { drop: ['ALL'], add: ['CHOWN'] } })],
    [23, 'run-as-user', hardenedWith({}, { runAsUser: 0 })],
    [34, 'host-probes', podWith({}, { ...probe, securityContext: hardened })],
  ])('v1.%i starts to refuse under %s', (minor, control, pod) => {
    expect(controlsOf(pod, 'restricted', `v1.${minor - 1}`)).toEqual([]);
    expect(controlsOf(pod, 'restricted', `v1.${minor}`)).toEqual([control]);
  });

  it.each([
    [19, 'baseline', 'seccomp', annotated('seccomp.security.alpha.kubernetes.io/pod')],
    [19, 'restricted', 'seccomp', annotated('container.seccomp.security.alpha.kubernetes.io/app')],
    [35, 'restricted', 'run-as-user', inUserNamespace({ runAsUser: 0 })],
    [35, 'restricted', 'run-as-non-root', inUserNamespace({ runAsNonRoot: false })],
    [35, 'baseline', 'proc-mount', inUserNamespace({ procMount: 'Unmasked' })],
    [37, 'baseline', 'sysctls', sysctl('net.ipv4.tcp_notsent_lowat')],
    [37, 'baseline', 'sysctls', sysctl('net.ipv4.tcp_slow_start_after_idle')],
  ])('v1.%i %s stops refusing under %s', (minor, level, control, pod) => {
    expect(controlsOf(pod, level, `v1.${minor - 1}`)).toEqual([control]);
    expect(controlsOf(pod, level, `v1.${minor}`)).toEqual([]);
    expect(controlsOf(pod, level, 'latest')).toEqual([]);
    const severities = checkPodSecurity(pod, { level }).map(({ severity }) => severity);
    expect(severities).toEqual(minor > 34 ? ['error'] : []);
  });

  it('never unmasks /proc at the restricted level', () => {
    const pod = inUserNamespace({ procMount: 'Unmasked' });
    expect(controlsOf(pod, 'restricted', 'latest')).toEqual(['proc-mount']);
  });

  it('says which later version allows a value', () => {
    const [finding] = checkPodSecurity(sysctl('net.ipv4.tcp_rmem'), {
      level: 'baseline',
      version: 'v1.29.4-eks-036c24b',
    });
    expect(finding.message).toMatch(/before the policy version v1\.32; use only `kernel/);
  });

  it('reports a version that it does not know or cannot read', () => {
    expect(controlsOf(podWith({ hostPID: true }), 'baseline', '1.99')).toEqual([
      'unverified',
      'host-namespaces',
    ]);
    expect(controlsOf(podWith(), 'baseline', 'new')).toEqual(['invalid']);
  });
});

describe('findings', () => {
  it('are at the field at fault, in ephemeral containers too', () => {
    const key = 'container.apparmor.security.beta.kubernetes.io/app';
    const debug = { ...app, name: 'debug', securityContext: { capabilities: { add: ['BPF'] } } };
    const pod = podWith(
      { hostNetwork: true, ephemeralContainers: [debug] },
      { ports: [{ containerPort: 80 }] },
      { annotations: { [key]: 'unconfined' } },
    );
    const findings = checkPodSecurity(pod, { level: 'baseline' });
    expect(brief(findings)).toEqual([
      'security/host-namespaces spec.hostNetwork',
      'security/capabilities spec.ephemeralContainers[0].securityContext.capabilities.add[0]',
      'security/host-ports spec.containers[0].ports[0].containerPort',
      `security/app-armor metadata.annotations[${key}]`,
    ]);
    expect(findings.at(-1).steps).toEqual(['metadata', 'annotations', key]);
  });

  it.each([
    ['Deployment', ['spec', 'template']],
    ['StatefulSet', ['spec', 'template']],
    ['DaemonSet', ['spec', 'template']],
    ['ReplicaSet', ['spec', 'template']],
    ['Job', ['spec', 'template']],
    ['ReplicationController', ['spec', 'template']],
    ['PodTemplate', ['template']],
    ['CronJob', ['spec', 'jobTemplate', 'spec', 'template']],
  ])('start at the root of a %s', (kind, at) => {
    const body = at.reduceRight((inner, step) => ({ [step]: inner }), podWith({ hostIPC: true }));
    const steps = [...at, 'spec', 'hostIPC'];
    expect(checkPodSecurity({ kind, ...body }, { level: 'baseline' })).toMatchObject([
      { severity: 'error', path: steps.join('.'), steps },
    ]);
  });

  it('only grow from baseline to restricted, and leave the argument as it was', () => {
    const property = fc.property(podArbitrary(), (pod) => {
      const before = JSON.stringify(pod);
      const [baseline, restricted] = ['baseline', 'restricted'].map((level) =>
        checkPodSecurity(pod, { level, version: '1.24' }).map(({ path }) => path),
      );
      expect(restricted).toEqual(expect.arrayContaining(baseline));
      expect(JSON.stringify(pod)).toBe(before);
    });
    fc.assert(property, { numRuns: 50 });
  });
});

describe('what cannot be checked never passes', () => {
  it.each([
    ['another kind', { kind: 'Service', spec: {} }, 'pod/other-kind kind'],
    ['a workload without a template', { kind: 'Job', spec: {} }, 'pod/required spec.template'],
    ['an empty object', {}, 'pod/required spec.containers'],
    ['a string for a boolean', podWith({ hostPID: 'true' }), 'pod/wrong-type spec.hostPID'],
  ])('%s', (_, object, fault) => {
    expect(brief(checkPodSecurity(object, { level: 'baseline' }))).toEqual([fault]);
  });

  it('a misspelt level', () => {
    expect(() => checkPodSecurity(podWith(), { level: 'Restricted' })).toThrow(RangeError);
  });
});

it('allows everything at the privileged level', () => {
  expect(checkPodSecurity(podWith({ hostPID: true }), { level: 'privileged' })).toEqual([]);
});

it('exempts a Windows Pod from the fields of Linux only from 1.25', () => {
  const pod = podWith({ os: { name: 'windows' }, securityContext: { runAsNonRoot: true } });
  expect(controlsOf(pod, 'restricted', '1.24').sort()).toEqual([
    'capabilities',
    'privilege-escalation',
    'seccomp',
  ]);
  expect(controlsOf(pod, 'restricted', '1.25')).toEqual([]);
});
