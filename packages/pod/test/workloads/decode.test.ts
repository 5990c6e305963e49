import { describe, expect, it } from 'vitest';
import { workload } from '../../../../test/differential/workload-scenarios.js';
import { applyWorkloadDefaults, decodeWorkload, parseWorkloads } from '../../src/index.js';
import { brief } from '../judging/support.js';

describe('decodeWorkload', () => {
  it('gives back a sound value as it is', () => {
    const job = workload('Job');
    expect(decodeWorkload(job).value).toBe(job);
  });

  it('gives the item of a list the kind that is asked for, and refuses another', () => {
    const item = { ...workload('Deployment'), apiVersion: undefined, kind: undefined };
    expect(decodeWorkload(item, { kind: 'Deployment' }).value?.kind).toBe('Deployment');
    expect(brief(decodeWorkload(item).diagnostics)).toEqual(['pod/other-kind kind']);
    expect(decodeWorkload(workload('Job'), { kind: 'CronJob' }).ok).toBe(false);
  });

  it.each([
    [null, 'pod/wrong-type undefined'],
    [{ kind: 'Pod' }, 'pod/other-kind kind'],
    [{ kind: 'Job', apiVersion: 'batch.example.com/v1' }, 'pod/other-kind kind'],
    [{ kind: 'Deployment', apiVersion: 'extensions/v1beta1' }, 'pod/wrong-api-version apiVersion'],
  ])('refuses %j', (value, fault) => {
    const result = decodeWorkload(value);
    expect([result.value, ...brief(result.diagnostics)]).toEqual([undefined, fault]);
  });

  it('takes the dates and renamed fields of a generated client', () => {
    const cronJob = workload('CronJob', {}, { creationTimestamp: new Date(0) });
    const [container] = cronJob.spec.jobTemplate.spec.template.spec.containers;
    const livenessProbe = { _exec: { command: ['true'] } };
    cronJob.spec.jobTemplate.spec.template.spec.containers = [{ ...container, livenessProbe }];
    const { value, diagnostics } = decodeWorkload(cronJob, { strict: true });
    expect(diagnostics).toEqual([]);
    expect(value.metadata.creationTimestamp).toBe('1970-01-01T00:00:00Z');
    expect(JSON.stringify(value)).toContain('{"exec":');
  });
});

describe('a misplaced field', () => {
  const hintFor = (kind, edit) => {
    const object = structuredClone(workload(kind));
    edit(object, (object.spec.jobTemplate ?? object).spec.template.spec);
    return decodeWorkload(object).diagnostics[0].message.split('; ')[1];
  };

  it.each([
    ['Deployment', ({ spec }) => (spec.volumes = []), 'in `spec.template.spec`'],
    ['Deployment', ({ spec }) => (spec.image = 'a'), 'in `spec.template.spec.containers[]`'],
    ['Deployment', (object) => (object.labels = {}), 'in `metadata`'],
    ['Deployment', (_, pod) => (pod.replicas = 1), 'in `spec`'],
    ['Deployment', (_, pod) => (pod.apiVersion = 'v1'), 'at the top level'],
    [
      'Job',
      (_, pod) => (pod.containers[0].runAsUser = 1),
      'in `spec.template.spec.containers[0].securityContext`',
    ],
    [
      'Job',
      (_, pod) => (pod.containers[0].securityContext = { fsGroup: 1 }),
      'in `spec.template.spec.securityContext`',
    ],
    ['CronJob', ({ spec }) => (spec.backoffLimit = 1), 'in `spec.jobTemplate.spec`'],
    ['CronJob', ({ spec }) => (spec.containers = []), 'in `spec.jobTemplate.spec.template.spec`'],
  ])('in a %s says where it belongs (%#)', (kind, edit, place) => {
    expect(hintFor(kind, edit)).toBe(`it belongs ${place}`);
  });

  it('in a selector is taken for a label', () => {
    const hint = hintFor('Deployment', ({ spec }) => (spec.selector = { name: 'web' }));
    expect(hint).toBe('a label belongs under `matchLabels`');
  });

  it('gets no hint from a field with another shape, or from another source of a volume', () => {
    const volumes = [{ name: 'a', storageos: { pool: 'b' } }];
    expect(hintFor('Deployment', (_, pod) => (pod.volumes = volumes))).toBeUndefined();
    expect(hintFor('Deployment', ({ spec }) => (spec.volumes = 1))).toBeUndefined();
  });
});

describe('parseWorkloads', () => {
  const text = [workload('Job'), { apiVersion: 'v1', kind: 'Service' }, workload('PodTemplate')]
    .map((object) => JSON.stringify(object))
    .join('\n---\n');

  it('says which objects it skipped', () => {
    const { ok, value, diagnostics } = parseWorkloads(text);
    expect([ok, value.map(({ kind }) => kind)]).toEqual([true, ['Job', 'PodTemplate']]);
    expect(diagnostics).toMatchObject([{ code: 'pod/other-kind', objectIndex: 1, line: 3 }]);
    expect(parseWorkloads(text, { strict: true }).ok).toBe(false);
  });

  it('reads a file saved on Windows like a clean one, and refuses an empty one', () => {
    const saved = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(parseWorkloads(saved)).toEqual(parseWorkloads(text));
    expect(parseWorkloads('\n').ok).toBe(false);
  });

  it('gives the items of a typed list their kind', () => {
    const list = {
      apiVersion: 'batch/v1',
      kind: 'JobList',
      items: [{ spec: workload('Job').spec }],
    };
    expect(parseWorkloads(JSON.stringify(list))).toMatchObject({
      ok: true,
      value: [{ kind: 'Job' }],
    });
  });

  it('reads the rest of an object with a removed apiVersion', () => {
    const old = { ...workload('Deployment', { rollbackTo: {} }), apiVersion: 'extensions/v1beta1' };
    const { value, diagnostics } = parseWorkloads(JSON.stringify(old));
    expect(value[0]).not.toHaveProperty('apiVersion');
    expect(brief(diagnostics)).toEqual([
      'pod/wrong-api-version apiVersion',
      'pod/unknown-field spec.rollbackTo',
    ]);
  });
});

describe('applyWorkloadDefaults', () => {
  it('leaves its argument alone, and gives a template only the defaults of a template', () => {
    const job = workload('Job');
    const before = structuredClone(job);
    const { metadata, spec } = applyWorkloadDefaults(job);
    expect(job).toEqual(before);
    expect(metadata.labels).toEqual(spec.template.metadata.labels);
    expect(spec.template.spec.dnsPolicy).toBe('ClusterFirst');
    expect(spec.template.spec).not.toHaveProperty('enableServiceLinks');
  });

  it('gives only the defaults that a release has', () => {
    const fieldsIn = (version) =>
      Object.keys(applyWorkloadDefaults(workload('Job'), { version }).spec);
    expect(fieldsIn('1.20').sort()).toEqual([
      'backoffLimit',
      'completions',
      'parallelism',
      'template',
    ]);
    expect(fieldsIn('1.29')).toContain('podReplacementPolicy');
  });

  it('throws for misuse', () => {
    expect(() => applyWorkloadDefaults({ kind: 'Pod' })).toThrow(TypeError);
    expect(() => applyWorkloadDefaults(workload('Job'), { version: 'new' })).toThrow(RangeError);
  });
});
