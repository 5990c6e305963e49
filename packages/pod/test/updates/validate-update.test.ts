import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { podArbitrary } from '../../src/arbitraries.js';
import { applyDefaults, validateUpdate } from '../../src/index.js';
import { app, brief, podWith } from '../judging/support.js';
import { edited, job, livePod, statefulSet, stored } from './support.js';

const faultsOf = (before, after, version = '1.34') =>
  brief(validateUpdate(before, after, { version }));

describe('a forbidden change', () => {
  it.each([
    [
      podWith({}, { env: [{ name: 'A', value: '1' }] }),
      podWith({}, { env: [{ name: 'A', value: '2' }] }),
      '`spec.containers[0].env[0].value` cannot change in an existing Pod; delete',
      ['spec', 'containers', 0, 'env', 0, 'value'],
    ],
    [
      podWith(),
      podWith({}, { image: 'nginx:latest' }),
      "from `IfNotPresent` to `Always` in an existing Pod; its default follows the image's tag",
      ['spec', 'containers', 0, 'imagePullPolicy'],
    ],
    [
      podWith({}, { resources: { requests: { cpu: 1 } } }),
      podWith(),
      'requests[cpu]` cannot be removed from an existing Pod; the `resize` subresource',
      ['spec', 'containers', 0, 'resources', 'requests', 'cpu'],
    ],
    [
      podWith(),
      podWith({ volumes: [{ name: 'data' }] }),
      '`spec.volumes` cannot change from 0 items to 1 item',
      ['spec', 'volumes'],
    ],
    [
      statefulSet('1Gi'),
      statefulSet('2Gi'),
      'requests[storage]` cannot change from `1Gi` to `2Gi` in an existing StatefulSet',
      ['spec', 'volumeClaimTemplates', 0, 'spec', 'resources', 'requests', 'storage'],
    ],
  ])('names its field where the server says `spec` (%#)', (before, after, words, steps) => {
    const message = expect.stringContaining(words);
    expect(validateUpdate(before, after)).toEqual([
      { severity: 'error', code: 'pod/forbidden', path: 'spec', steps, message },
    ]);
  });

  it('is no change of notation', () => {
    expect(faultsOf(statefulSet('1Gi'), statefulSet(2 ** 30))).toEqual([]);
    const template = (creationTimestamp) =>
      edited(job(), ({ spec }) => Object.assign(spec.template.metadata, { creationTimestamp }));
    expect(
      faultsOf(template('2025-01-01T01:00:00+01:00'), template(new Date('2025-01-01'))),
    ).toEqual([]);
  });
});

describe('a stored object', () => {
  it('may have ephemeral containers, a status and what admission added', () => {
    const after = edited(livePod(), ({ spec }) => (spec.containers[0].image = 'nginx:1.28'));
    expect(faultsOf(livePod(), after)).toEqual([]);
  });

  it('is not replaced by the manifest that created it', () => {
    const steps = validateUpdate(livePod(), podWith()).map((found) => found.steps.join('.'));
    expect(steps).toEqual(
      expect.arrayContaining(['spec.tolerations', 'spec.nodeName', 'spec.ephemeralContainers']),
    );
  });

  it('can always replace itself', () => {
    const property = fc.property(podArbitrary({ withStatus: true }), (pod) => {
      const live = stored(applyDefaults(pod));
      const text = JSON.stringify(live);
      expect(validateUpdate(live, live)).toEqual([]);
      expect(JSON.stringify(live)).toBe(text);
    });
    fc.assert(property, { numRuns: 30 });
  });

  it.each([
    [{ name: 'other' }, 'pod/invalid metadata.name'],
    [{ name: undefined, generateName: 'web-' }, 'pod/required metadata.name'],
    [{ namespace: 'other' }, 'pod/invalid metadata.namespace'],
    [{ uid: 'other' }, 'pod/invalid metadata.uid'],
    [{ resourceVersion: '6' }, 'pod/invalid metadata.resourceVersion'],
    [{ deletionTimestamp: '2025-01-01T00:00:00Z' }, 'pod/invalid metadata.deletionTimestamp'],
    [{ deletionGracePeriodSeconds: 0 }, 'pod/invalid metadata.deletionGracePeriodSeconds'],
  ])('keeps its identity against %j', (metadata, fault) => {
    expect(faultsOf(stored(podWith()), podWith({}, {}, metadata))).toEqual([fault]);
  });

  it('gains no finalizer while it is being deleted', () => {
    const [old, added] = ['example.com/old', 'example.com/new'];
    const metadata = { deletionTimestamp: '2025-01-01T00:00:00Z', finalizers: [old] };
    const before = stored(podWith({}, {}, metadata));
    expect(faultsOf(before, podWith())).toEqual([]);
    expect(validateUpdate(before, podWith({}, {}, { finalizers: [old, added] }))).toMatchObject([
      { path: 'metadata.finalizers', steps: ['metadata', 'finalizers', 1] },
    ]);
  });

  it('keeps a value that only a newer rule refuses, but gains none', () => {
    const legacy = (key) =>
      edited(statefulSet('1Gi'), ({ spec }) => (spec.template.spec.nodeSelector = { [key]: 'a' }));
    const severities = (before, after) =>
      validateUpdate(before, after).map(({ severity }) => severity);
    expect(severities(stored(legacy('a b')), legacy('a b'))).toEqual(['warning']);
    expect(severities(stored(legacy('a b')), legacy('a c'))).toEqual(['error']);
    expect(severities(legacy('a b'), legacy('a b'))).toEqual(['error']);
  });

  it('keeps a zone in its schedule, unless `timeZone` is set', () => {
    const cronJob = (spec) => ({
      kind: 'CronJob',
      metadata: { name: 'web' },
      spec: { jobTemplate: { spec: { template: job().spec.template } }, ...spec },
    });
    const before = stored(cronJob({ schedule: 'TZ=UTC 0 1 * * *' }));
    expect(faultsOf(before, cronJob({ schedule: 'TZ=UTC 0 2 * * *' }))).toEqual([]);
    const after = cronJob({ schedule: 'TZ=UTC 0 1 * * *', timeZone: 'UTC' });
    expect(faultsOf(before, after)).toEqual(['pod/invalid spec.schedule']);
  });

  it('shows that its cluster has a gate on', () => {
    const named = (hostnameOverride) => podWith({ hostnameOverride });
    expect(faultsOf(stored(named('a')), named('a'))).toEqual([]);
    expect(faultsOf(stored(named('a')), named('b'))).toEqual(['pod/forbidden spec']);
    expect(faultsOf(named('a'), named('b'))).toEqual(['pod/dropped-field spec.hostnameOverride']);
  });

  it('may be an item of a list, without its kind', () => {
    expect(faultsOf({ ...stored(job()), kind: undefined }, job())).toEqual([]);
  });

  it('may be a Job that was saved without its uid', () => {
    const labels = { 'controller-uid': 'a1', 'job-name': 'web' };
    const saved = edited(job({ manualSelector: false }), ({ spec }) => {
      spec.selector.matchLabels = { 'controller-uid': 'a1' };
      spec.template.metadata.labels = labels;
    });
    expect(faultsOf(saved, saved)).toEqual([]);
  });
});

describe('releases', () => {
  const suspended = job({ suspend: true });
  const resized = edited(suspended, ({ spec }) => {
    spec.template.spec.containers[0].resources = { limits: { cpu: 1 } };
  });
  const placed = edited(suspended, ({ spec }) => (spec.template.spec.nodeSelector = { a: 'b' }));
  const ran = (status) => ({
    ...stored(suspended),
    status: { startTime: '2025-01-01T00:00:00Z', ...status },
  });
  const conditions = [{ type: 'Suspended', status: 'True' }];
  const indexed = (count) =>
    job({ completionMode: 'Indexed', completions: count, parallelism: count });
  const history = edited(statefulSet('1Gi'), ({ spec }) => (spec.revisionHistoryLimit = 3));

  it.each([
    [23, suspended, placed, 'pod/invalid spec.template'],
    [27, indexed(2), indexed(3), 'pod/invalid spec.completions'],
    [33, statefulSet('1Gi'), history, 'pod/forbidden spec'],
    [36, suspended, resized, 'pod/invalid spec.template'],
    [36, ran({ conditions }), placed, 'pod/invalid spec.template'],
    [37, podWith({ resources: { requests: { cpu: 1 } } }), podWith(), 'pod/forbidden spec'],
  ])('1.%i allows a change that the one before it refuses (%#)', (minor, before, after, fault) => {
    expect(faultsOf(before, after, `1.${minor - 1}`)).toEqual([fault]);
    expect(faultsOf(before, after, `1.${minor}`).filter((one) => one.startsWith('pod/'))).toEqual(
      [],
    );
  });

  it("1.37 lets only the size of a Job's gang change", () => {
    const scheduled = (schedulingPolicy) => job({ scheduling: { schedulingPolicy } });
    const gang = (minCount) => scheduled({ gang: { minCount } });
    expect(validateUpdate(gang(2), gang(3))).toEqual([]);
    expect(brief(validateUpdate(gang(2), job()))).toEqual(['pod/invalid spec.scheduling']);
  });

  it.each([[{}], [{ conditions, active: 1 }]])('1.36 waits for a Job to stop: %j', (status) => {
    expect(faultsOf(ran(status), placed, '1.36')).toEqual(['pod/invalid spec.template']);
  });
});

describe('what cannot be compared never passes', () => {
  it('a uid that the earlier object does not show', () => {
    expect(validateUpdate(podWith(), podWith({}, {}, { uid: 'a1' }))).toMatchObject([
      { severity: 'warning', code: 'pod/not-compared', steps: ['metadata', 'uid'] },
    ]);
  });

  it.each([
    ['two kinds', job(), podWith(), 'pod/other-kind', []],
    ['two kinds of workload', job(), statefulSet('1Gi'), 'pod/other-kind', []],
    ['another kind', { kind: 'Service' }, { kind: 'Service' }, 'pod/other-kind', ['kind']],
    ['a bad `before`', podWith({ hostPID: 'yes' }), podWith(), 'pod/wrong-type', []],
    [
      'a bad `after`',
      podWith(),
      podWith({ hostPID: 'yes' }),
      'pod/wrong-type',
      ['spec', 'hostPID'],
    ],
  ])('%s', (_, before, after, code, steps) => {
    expect(validateUpdate(before, after)).toMatchObject([{ severity: 'error', code, steps }]);
  });

  it('a misspelt method', () => {
    expect(() => validateUpdate(podWith(), podWith(), { method: 'patch' })).toThrow(RangeError);
  });
});

describe('the method `apply`', () => {
  const applying = (before, after) => validateUpdate(before, after, { method: 'apply' });
  const labelled = (object) => edited(object, ({ metadata }) => (metadata.labels = { a: 'b' }));
  const withLast = (object, last) =>
    edited(object, ({ metadata }) => {
      metadata.annotations = { 'kubectl.kubernetes.io/last-applied-configuration': last };
    });

  it('keeps what the cluster added', () => {
    const generated = job({ manualSelector: undefined, selector: undefined });
    expect(applying(generated, labelled(generated))).toEqual([]);
    delete generated.spec.template.metadata;
    expect(applying(generated, generated)).toEqual([]);
    expect(applying(livePod(), labelled(podWith()))).toEqual([]);
    expect(applying(livePod(), podWith({ tolerations: [{ key: 'gpu' }] }))).toEqual([]);
  });

  it('removes what the last manifest had, and what is null', () => {
    const before = podWith({ hostname: 'a' });
    const removal = [{ steps: ['spec', 'hostname'] }];
    expect(applying(before, podWith())).toMatchObject(removal);
    expect(applying(withLast(stored(before), JSON.stringify(before)), podWith())).toMatchObject(
      removal,
    );
    expect(applying(stored(before), podWith({ hostname: null }))).toMatchObject(removal);
    expect(applying(stored(before), podWith())).toEqual([]);
  });

  it('survives a damaged note of the last manifest', () => {
    const deep = `{"spec":{"containers":[{"name":${'['.repeat(5e4)}${']'.repeat(5e4)}}]}}`;
    for (const last of ['{', '7', deep]) {
      expect(applying(withLast(stored(podWith()), last), podWith())).toEqual([]);
    }
  });

  it('places a finding in the manifest, whatever was injected before it', () => {
    const live = stored(podWith({ containers: [{ ...app, name: 'proxy' }, app] }));
    expect(applying(live, podWith({}, { tty: true }))).toMatchObject([
      { steps: ['spec', 'containers', 0, 'tty'] },
    ]);
  });

  it('cannot merge a pull secret without a name', () => {
    const nameless = podWith({ imagePullSecrets: [{ name: null }] });
    expect(brief(applying(nameless, nameless))).toEqual(['pod/required spec.imagePullSecrets']);
    expect(validateUpdate(nameless, nameless)).toEqual([]);
  });

  it('pairs up the items that share a key', () => {
    const dns = podWith(
      {},
      { ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }] },
    );
    expect(applying(dns, dns)).toEqual([]);
  });

  it("leaves a StatefulSet's default `rollingUpdate`, but not a Deployment's", () => {
    const onDelete = edited(
      statefulSet('1Gi'),
      ({ spec }) => (spec.updateStrategy = { type: 'OnDelete' }),
    );
    expect(brief(applying(statefulSet('1Gi'), onDelete))).toEqual([
      'pod/invalid spec.updateStrategy.rollingUpdate',
    ]);
    const { selector, template } = onDelete.spec;
    const deployment = (strategy) => ({
      kind: 'Deployment',
      metadata: { name: 'web' },
      spec: { selector, template, strategy },
    });
    expect(applying(deployment(undefined), deployment({ type: 'Recreate' }))).toEqual([]);
  });
});

it('refuses an unknown field of the new object, unless `strict` is off', () => {
  const before = { metadata: { name: 'a' }, spec: { containers: [{ name: 'a', image: 'a' }] } };
  const after = { ...before, colour: 'red' };
  const severities = (options?) =>
    validateUpdate(before, after, options).map(({ severity }) => severity);
  expect([severities(), severities({ strict: false })]).toEqual([['error'], ['warning']]);
});
