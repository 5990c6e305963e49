import { formatQuantity } from '@kubeparse/core';
import { applyDefaults, parsePods, podLimits, podRequests, qosClass } from '@kubeparse/pod';
import { podArbitrary } from '@kubeparse/pod/arbitraries';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusRows } from '../../../../test/support/corpus.js';

const printed = (amounts) =>
  Object.fromEntries(
    Object.entries(amounts).map(([name, amount]) => [name, formatQuantity(amount)]),
  );
const requests = (spec, status?) => printed(podRequests({ spec, status }));
const limits = (spec, status?) => printed(podLimits({ spec, status }));
const asking = (requests, limits?) => ({ name: 'app', resources: { requests, limits } });
const sidecar = (container) => ({ ...container, restartPolicy: 'Always' });

describe('containers', () => {
  it('add up exactly, in the notation of the first', () => {
    const containers = [
      asking({ cpu: 0.1, memory: '1Gi' }),
      asking({ cpu: '200m', memory: 2 ** 29 }),
    ];
    expect(requests({ containers })).toEqual({ cpu: '300m', memory: '1536Mi' });
    expect(limits({ containers })).toEqual({});
  });

  it('get their defaults: a limit is the request, and amounts round up to 1m', () => {
    const containers = [
      asking({ cpu: '0' }, { cpu: 2, 'example.com/gpu': 1 }),
      asking({ cpu: '1n' }),
    ];
    expect(requests({ containers })).toEqual({ cpu: '1m', 'example.com/gpu': '1' });
  });

  it('count an init container beside only the sidecars before it', () => {
    const [init, proxy] = [
      asking({ cpu: 4, memory: '1Mi' }),
      sidecar(asking({ cpu: 1, memory: '2Mi' })),
    ];
    const containers = [asking({ cpu: 2, memory: '8Mi' })];
    expect(requests({ containers, initContainers: [init, proxy] })).toEqual({
      cpu: '4',
      memory: '10Mi',
    });
    expect(requests({ containers, initContainers: [proxy, init] })).toEqual({
      cpu: '5',
      memory: '10Mi',
    });
  });

  it('count nothing for ephemeral ones', () => {
    expect(
      requests({
        containers: [asking({ cpu: 0 })],
        ephemeralContainers: [asking({ cpu: 1 })],
      }),
    ).toEqual({ cpu: '0' });
  });

  it('may name a resource __proto__', () => {
    const containers = [asking(JSON.parse('{"__proto__":1}'))];
    expect(Object.entries(requests({ containers }))).toEqual([['__proto__', '1']]);
  });
});

it('adds overhead to every request, but only to limits that limit', () => {
  const overhead = { cpu: '250m', memory: '1Mi', 'ephemeral-storage': '1M' };
  const spec = { containers: [asking({}, { cpu: 1, memory: 0 })], overhead };
  expect(requests(spec)).toEqual({ ...overhead, cpu: '1250m' });
  expect(limits(spec)).toEqual({ cpu: '1250m', memory: '0' });
});

describe('pod-level resources', () => {
  const containers = [asking({ cpu: 1, 'ephemeral-storage': '1Gi' }, { 'hugepages-2Mi': '4Mi' })];

  it('replace those of the containers, where they are allowed', () => {
    const resources = { requests: { cpu: 3, 'ephemeral-storage': '9Gi' } };
    expect(requests({ containers, resources })).toMatchObject({
      cpu: '3',
      'ephemeral-storage': '1Gi',
    });
  });

  it("default to the containers' requests, and only then to their own limits", () => {
    const resources = { limits: { cpu: 4, memory: '2Gi', 'hugepages-2Mi': '8Mi' } };
    expect(requests({ containers, resources })).toMatchObject({
      cpu: '1',
      memory: '2Gi',
      'hugepages-2Mi': '8Mi',
    });
    expect(limits({ containers, resources })).toEqual({
      cpu: '4',
      memory: '2Gi',
      'hugepages-2Mi': '8Mi',
    });
  });
});

describe('an in-place resize', () => {
  const resized = asking({ cpu: 4, memory: '1Gi' }, { cpu: 8, memory: '1Gi' });
  const actual = {
    ...asking({ cpu: 1, memory: '2Gi' }, { cpu: 2, memory: '3Gi' }),
    allocatedResources: { cpu: 2 },
  };
  const pending = (reason) => ({
    containerStatuses: [actual],
    conditions: [{ type: 'PodResizePending', status: 'True', reason }],
  });

  it('holds the greater of what is and what will be', () => {
    expect(requests({ containers: [resized] }, pending('Deferred'))).toEqual({
      cpu: '4',
      memory: '2Gi',
    });
    expect(limits({ containers: [resized] }, pending('Deferred'))).toEqual({
      cpu: '8',
      memory: '3Gi',
    });
  });

  it('ignores the spec once it is infeasible', () => {
    expect(requests({ containers: [resized] }, pending('Infeasible'))).toEqual({
      cpu: '2',
      memory: '2Gi',
    });
    expect(limits({ containers: [resized] }, pending('Infeasible'))).toEqual({
      cpu: '2',
      memory: '3Gi',
    });
  });

  it('concerns sidecars, but no other init container', () => {
    const status = { initContainerStatuses: [actual] };
    expect(requests({ initContainers: [sidecar(resized)] }, status).memory).toBe('2Gi');
    expect(requests({ initContainers: [resized] }, status).memory).toBe('1Gi');
  });
});

it('never changes the Pod', () => {
  const pod = {
    spec: { containers: [asking({}, { cpu: '1n' })], resources: { limits: { cpu: 4 } } },
    status: { containerStatuses: [asking({ cpu: 2 })] },
  };
  const before = structuredClone(pod);
  for (const read of [podRequests, podLimits, qosClass]) read(pod);
  expect(pod).toStrictEqual(before);
});

it('gives the same answers before and after applyDefaults', () => {
  const answers = (pod) => [printed(podRequests(pod)), printed(podLimits(pod)), qosClass(pod)];
  fc.assert(
    fc.property(podArbitrary(), (pod) => {
      expect(answers(applyDefaults(pod))).toEqual(answers(pod));
    }),
  );
});

describe('qosClass', () => {
  it("is the server's for every valid Pod of the corpus", () => {
    const rows = corpusRows('pod/validate.jsonl').filter(({ valid }) => valid);
    expect(rows.map(({ id, yaml }) => [id, qosClass(parsePods(yaml).value[0])])).toEqual(
      rows.map((row) => [row.id, row.qosClass]),
    );
  });

  const limited = asking({}, { cpu: 1, memory: '1Gi' });
  it.each([
    ['BestEffort', { containers: [asking({ cpu: 0, 'ephemeral-storage': '1Gi' })] }],
    ['Guaranteed', { containers: [limited], initContainers: [limited] }],
    ['Burstable', { containers: [limited], initContainers: [{}] }],
    ['Guaranteed', { containers: [{}], resources: limited.resources }],
    ['Burstable', { containers: [asking({ cpu: '1m' })], resources: limited.resources }],
    ['BestEffort', { containers: [limited], resources: {} }],
  ])('is %s for %j', (expected, spec) => {
    expect(qosClass({ spec, status: { qosClass: 'stale' } })).toBe(expected);
  });
});

describe('the option version', () => {
  const cpuOf = (read, pod, version?) => printed(read(pod, { version })).cpu;
  const resizing = {
    spec: { ...asking({ cpu: 1 }, { cpu: 4 }), containers: [asking({ cpu: '500m' })] },
    status: { ...asking({ cpu: 2 }, { cpu: 8 }), allocatedResources: { cpu: 3 } },
  };

  it.each([
    ['1.33', '500m', undefined],
    ['1.35', '1', '4'],
    ['1.36', '3', '8'],
    [undefined, '3', '8'],
  ])('decides whether Pod-level resources and their resize count: %s', (version, ...expected) => {
    expect([podRequests, podLimits].map((read) => cpuOf(read, resizing, version))).toEqual(
      expected,
    );
  });

  it('ignores the Pod-level spec once its resize is infeasible', () => {
    const conditions = [{ type: 'PodResizePending', reason: 'Infeasible' }];
    const pod = { spec: asking({ cpu: 9, memory: 1 }), status: { ...resizing.status, conditions } };
    expect(printed(podRequests(pod, { version: '1.36' }))).toEqual({ cpu: '3', memory: '0' });
  });

  it('counts what that release would store', () => {
    fc.assert(
      fc.property(podArbitrary(), fc.constantFrom('1.28', '1.33', '1.36'), ({ spec }, version) => {
        const stored = applyDefaults({ spec }, { version });
        expect(printed(podRequests({ spec }, { version }))).toEqual(printed(podRequests(stored)));
      }),
      { endOnFailure: true },
    );
  });

  it('must be a version', () => {
    expect(() => podRequests({}, { version: 'latest' })).toThrow(RangeError);
  });
});

it('gives amounts that the caller may change', () => {
  const pod = { spec: { containers: [asking({ cpu: '7m' })] } };
  podRequests(pod).cpu.coefficient = '8';
  expect(requests(pod.spec)).toEqual({ cpu: '7m' });
});
