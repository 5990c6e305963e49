import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { workload } from '../../../../test/differential/workload-scenarios.js';
import { workloadArbitrary } from '../../src/arbitraries.js';
import { checkManifests, decodeWorkload, validatePod, validateWorkload } from '../../src/index.js';
import { brief } from '../judging/support.js';

const faultsOf = (object, version?: string) => brief(validateWorkload(object, { version }));

describe('releases', () => {
  const zoned = (schedule, more = {}) => workload('CronJob', { schedule, ...more });
  const withRule = (rule) => {
    const { spec } = workload('Job', {
      podFailurePolicy: { rules: [{ action: 'Ignore', ...rule }] },
    });
    return workload('CronJob', { jobTemplate: { spec } });
  };
  const onDisruption = withRule({ onPodConditions: [{ type: 'DisruptionTarget' }] });
  const rule = 'spec.jobTemplate.spec.podFailurePolicy.rules[0]';

  it.each([
    [onDisruption, '1.33', `pod/required ${rule}.onPodConditions[0].status`],
    [onDisruption, '1.34', undefined],
    [withRule({}), '1.25', `pod/invalid ${rule}`],
    [
      workload('Job', { successPolicy: { rules: [] } }),
      '1.29',
      'pod/unknown-field spec.successPolicy',
    ],
    [
      workload('Job', { successPolicy: { rules: [] } }),
      '1.30',
      'pod/dropped-field spec.successPolicy',
    ],
    [workload('Job', { successPolicy: { rules: [] } }), '1.31', 'pod/invalid spec.successPolicy'],
    [workload('StatefulSet', { serviceName: 'A' }), '1.32', undefined],
    [workload('StatefulSet', { serviceName: 'A' }), '1.33', 'pod/invalid spec.serviceName'],
    [workload('StatefulSet', {}, { name: 'a.b' }), '1.26', undefined],
    [workload('StatefulSet', {}, { name: 'a.b' }), '1.27', 'pod/invalid metadata.name'],
    [workload('CronJob'), '1.20', 'pod/wrong-api-version apiVersion'],
    [zoned('CRON_TZ=Asia/Tokyo @daily'), '1.28', undefined],
    [zoned('CRON_TZ=Asia/Tokyo @daily'), '1.29', 'pod/invalid spec.schedule'],
    [zoned('TZ=Mars @daily'), '1.28', 'pod/invalid spec.schedule'],
    [zoned('TZ=UTC @daily', { timeZone: 'UTC' }), '1.28', 'pod/invalid spec.schedule'],
  ])('differ in what they take (%#)', (object, version, fault) => {
    expect(faultsOf(object, version)).toEqual(fault ? [fault] : []);
  });
});

it("only warns of a StatefulSet's bad maxUnavailable unless the release reads it", () => {
  const set = workload('StatefulSet', { updateStrategy: { rollingUpdate: { maxUnavailable: 0 } } });
  const last = (version) => validateWorkload(set, { version }).at(-1);
  expect([undefined, '1.34', '1.37'].map((version) => last(version).code)).toEqual([
    'pod/dropped-field',
    'pod/dropped-field',
    'pod/invalid',
  ]);
  expect(last(undefined).message).toContain('cannot be 0');
});

it('refuses an unknown field of a workload or a Pod, unless `strict` is off', () => {
  const object = workload('Deployment', { replica: 3 });
  const pod = { metadata: { name: 'a' }, spec: { ...object.spec.template.spec, replica: 3 } };
  for (const [strict, severity] of [
    [undefined, 'error'],
    [false, 'warning'],
  ]) {
    const expected = [{ severity, code: 'pod/unknown-field', steps: ['spec', 'replica'] }];
    expect(validateWorkload(object, { strict })).toMatchObject(expected);
    expect(validatePod(pod, { strict })).toMatchObject(expected);
  }
});

it.each([
  [
    { schedule: '0 0 * * 7' },
    '`7` is not valid as the day of the week; use 0 to 6 or `sun` to `sat`',
  ],
  [{ schedule: '0 22-2 * * *' }, 'a range cannot wrap around'],
  [{ timeZone: 'europe/lisbon' }, 'did you mean `Europe/Lisbon`?'],
])('tells how to mend %j', (spec, advice) => {
  expect(validateWorkload(workload('CronJob', spec))[0].message).toContain(advice);
});

describe('in a text', () => {
  const marked = (object) => {
    const text = JSON.stringify(object);
    return checkManifests(text).map(({ column, endColumn }) =>
      text.slice(column - 1, endColumn - 1),
    );
  };

  it('a fault is marked where it was written, wherever the server reports it', () => {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: 1 } } };
    const set = workload('StatefulSet', {
      volumeClaimTemplates: [{ metadata: { name: 'A' }, spec }],
    });
    set.spec.template.spec.volumes = [{ name: 'B' }];
    expect(faultsOf(set)).toEqual([
      'pod/invalid spec.template.spec.volumes[0].name',
      'pod/invalid spec.template.spec.volumes[1].name',
    ]);
    expect(marked(set)).toEqual(['"B"', '"A"']);
    expect(marked(workload('Deployment', { strategy: { type: 'Blue' } }))).toEqual(['"Blue"']);
    const name = 'a'.repeat(64);
    expect(marked(workload('Job', {}, { name }))).toEqual([`"${name}"`]);
  });

  it.each([
    ['Deployment', { selector: 'app=web' }],
    ['Deployment', { selector: { matchLabels: { app: 1 } } }],
    ['DaemonSet', { updateStrategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0.5 } } }],
    ['Job', { completionMode: 'Indexed', parallelism: 2, completions: '3' }],
    ['Job', { completionMode: true, backoffLimitPerIndex: 1 }],
    ['Job', { manualSelector: 'true', selector: { matchLabels: { app: 'web' } } }],
    ['CronJob', { schedule: 5 }],
    ['CronJob', { jobTemplate: [] }],
  ])('a value of a %s that does not decode is reported once (%j)', (kind, spec) => {
    const codes = checkManifests(JSON.stringify(workload(kind, spec))).map(({ code }) => code);
    expect(codes).toEqual(['pod/wrong-type']);
  });
});

it('never throws, whatever a field holds', () => {
  const fields =
    'selector strategy updateStrategy template jobTemplate schedule timeZone successPolicy';
  const kinds = fc.constantFrom('Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'CronJob');
  fc.assert(
    fc.property(
      kinds,
      fc.constantFrom(...fields.split(' ')),
      fc.jsonValue(),
      (kind, field, value) => {
        const object = workload(kind, { [field]: value });
        const isRefused = (found) => found.some(({ severity }) => severity === 'error');
        expect(isRefused(checkManifests(JSON.stringify(object), { strict: true }))).toBe(
          isRefused(validateWorkload(object)),
        );
      },
    ),
  );
});

describe('workloadArbitrary', () => {
  it('generates plain, valid workloads of every kind', () => {
    const workloads = fc.sample(workloadArbitrary(), 200);
    for (const one of workloads) {
      expect(JSON.parse(JSON.stringify(one))).toStrictEqual(one);
      expect(decodeWorkload(one, { strict: true }).value).toStrictEqual(one);
      expect(validateWorkload(one, { version: '1.34' })).toEqual([]);
    }
    expect(new Set(workloads.map(({ kind }) => kind)).size).toBe(8);
  });

  it('keeps to one kind, and refuses one that is no workload', () => {
    const kinds = fc.sample(workloadArbitrary({ kind: 'Job' }), 5).map(({ kind }) => kind);
    expect(kinds).toEqual(Array(5).fill('Job'));
    expect(() => workloadArbitrary({ kind: 'Pod' })).toThrow(RangeError);
  });
});
