// No object makes a check throw by lacking a field, or by having `null` in its place.
import { readFileSync } from 'node:fs';
import { reviewManifests } from '@kubeparse/manifests';
import * as pod from '@kubeparse/pod';
import { podArbitrary, workloadArbitrary } from '@kubeparse/pod/arbitraries';
import { parseObjects } from '@kubeparse/yaml';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { corpusRows } from '../../../test/support/corpus.js';
import { podStruct } from '../../pod/src/decode/struct.js';
import { workloadStruct } from '../../pod/src/workloads/struct.js';
import { structOf } from '../src/api/structs.js';
import { builtInKinds } from '../src/api/versions.js';
import { rulesOf } from '../src/rules/kinds.js';

const isContainer = (value) => typeof value === 'object' && value !== null;

const pathsIn = (value, before = []) =>
  Object.entries(isContainer(value) ? value : {}).flatMap(([key, part]) => [
    [...before, key],
    ...pathsIn(part, [...before, key]),
  ]);

function without(object, path, isNulled) {
  const copy = structuredClone(object);
  const parent = path.slice(0, -1).reduce((part, step) => part[step], copy);
  if (isNulled) parent[path.at(-1)] = null;
  else if (Array.isArray(parent)) parent.splice(Number(path.at(-1)), 1);
  else Reflect.deleteProperty(parent, path.at(-1));
  return copy;
}

const SCALARS = ['a', 1, true, '1', '2025-01-01T00:00:00.000000Z', 'YQ=='];

/** A value with every field that its type has. A struct that contains itself stops there. */
function filled(type, outer = []) {
  if (type.kind === 'json') return {};
  if (type.kind === 'scalar') return SCALARS.find((value) => !type.scalar.check(value));
  if (type.kind === 'list') return [filled(type.element, outer)];
  if (type.kind === 'map') return { a: filled(type.element, outer) };
  const fields = outer.includes(type) ? [] : [...type.fields.values()];
  return Object.fromEntries(fields.map((one) => [one.name, filled(one.type, [...outer, type])]));
}

const APIS = [...builtInKinds().values()]
  .flat()
  .filter(({ first, apiVersion }) => first > 0 && apiVersion !== 'batch/v2alpha1');

function fullObject({ apiVersion, kind, schema, struct, first, last }) {
  const ofPod = () => (kind === 'Pod' ? podStruct() : workloadStruct(kind));
  const type = schema === 'pod' ? ofPod() : structOf(struct, { from: first, to: last });
  return { ...filled(type), apiVersion, kind };
}

/** Reviews the object as new, as an update of the whole one, and as the old one of such an update. */
function review(whole, broken, version, validations = ['kubectl', 'strict', 'warn']) {
  for (const validation of validations) {
    for (const [object, old] of [
      [broken, whole],
      [whole, broken],
    ]) {
      const options = { version, validation, security: 'restricted', against: [old] };
      expect(reviewManifests(JSON.stringify(object), options).objects).toHaveLength(1);
    }
  }
}

const QUERIES = [
  'isMirrorPod',
  'isStaticPod',
  'podContainers',
  'podController',
  'podLimits',
  'podNetworks',
  'podProblems',
  'podReferences',
  'podRequests',
  'podSummary',
  'qosClass',
  'withoutManagedFields',
];

function callPodFunctions(whole, broken, version, isNulled) {
  pod.checkManifests(JSON.stringify(broken), { version });
  pod.checkPodSecurity(broken, { level: 'restricted', version });
  for (const method of ['replace', 'apply']) {
    pod.validateUpdate(whole, broken, { version, method });
    pod.validateUpdate(broken, whole, { version, method });
  }
  if (whole.kind === 'Pod') {
    pod.validatePod(broken, { version });
    pod.createPodSchema({ version })['~standard'].validate(broken);
    pod.applyDefaults(broken, { version });
  } else {
    pod.validateWorkload(broken, { version });
    if (broken.kind) pod.applyWorkloadDefaults(broken, { version });
  }
  const { value } = whole.kind === 'Pod' ? pod.decodePod(broken) : pod.extractPodTemplate(broken);
  // The queries also take a Pod that was not decoded, and its type has no nulls.
  for (const one of [value, whole.kind === 'Pod' && !isNulled && broken].filter(Boolean)) {
    for (const name of QUERIES) pod[name](one);
    pod.podCondition(one, 'Ready');
  }
}

const validOf = (rows) =>
  fc.constantFrom(
    ...rows
      .filter(({ valid }) => valid)
      .flatMap(
        ({ yaml, text }) => parseObjects(yaml ?? text).value?.filter(({ kind }) => kind) ?? [],
      ),
  );
const recorded = readFileSync(new URL('cases/server.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((row) => JSON.parse(row));
const holdsPod = ({ kind }) => builtInKinds().get(kind)?.[0].schema !== 'table';

describe('an object that lacks a field, or has null there', () => {
  it.each([
    ['a generated Pod', podArbitrary({ withStatus: true })],
    ['a generated workload', workloadArbitrary()],
    ['a Pod that the server took', validOf(corpusRows('pod/validate.jsonl'))],
    ['a workload that the server took', validOf(corpusRows('workloads/workloads.jsonl'))],
    ['another kind that the server took', validOf(recorded)],
    ['any kind with every field', fc.constantFrom(...APIS).map(fullObject)],
    [
      'a Pod or a workload with every field',
      fc.constantFrom(...APIS.filter(holdsPod)).map(fullObject),
    ],
  ])('makes nothing throw: %s', (_, objects) => {
    const versions = fc.constantFrom(undefined, '1.20', '1.27', '1.34', '1.37');
    const places = fc.noBias(fc.nat());
    fc.assert(
      fc.property(objects, places, fc.boolean(), versions, (whole, place, isNulled, version) => {
        const paths = pathsIn(whole);
        const broken = without(whole, paths[place % paths.length], isNulled);
        review(whole, broken, version);
        if (holdsPod(whole)) callPodFunctions(whole, broken, version, isNulled);
      }),
      { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 2) },
    );
  });

  // The decoder fills in nothing for the rules of these kinds, so every field is tried.
  it.each(APIS.filter((api) => rulesOf(api).create))('is judged: $apiVersion $kind', (api) => {
    const whole = fullObject(api);
    for (const path of pathsIn(whole)) {
      // kubectl removes a null, so its verdict covers the missing field too.
      review(whole, without(whole, path, true), undefined, ['kubectl', 'warn']);
    }
  });
});

it('asks an owner of any kind for its apiVersion', () => {
  const metadata = { name: 'a', ownerReferences: [{ kind: 'Job', name: 'a', uid: 'a' }] };
  const { diagnostics } = reviewManifests(
    JSON.stringify({ apiVersion: 'v1', kind: 'Secret', metadata }),
  );
  expect(diagnostics).toMatchObject([
    { code: 'manifests/invalid', path: 'metadata.ownerReferences[0].apiVersion' },
  ]);
});
