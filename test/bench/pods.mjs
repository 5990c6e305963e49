import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { Pod } from 'kubernetes-models/v1';
import * as yaml from 'yaml';
import { checkManifests, parsePods, podRequests, podSummary, validatePod } from '../../dist/pod.js';
import { GOALS } from './goals.mjs';
import { flat, validManifests } from './inputs.mjs';
import { compare } from './measure.mjs';

// Its CommonJS build is the faster one on Node 20.
const jsYaml = createRequire(import.meta.url)('js-yaml');

function validateWithModels(object) {
  try {
    return new Pod(object).validate();
  } catch (error) {
    return error;
  }
}

const hasError = (diagnostics) => diagnostics.some(({ severity }) => severity === 'error');
const namesOf = (pods) => pods.map(({ metadata }) => metadata?.name);

export function benchPods(text) {
  const pods = parsePods(text).value;
  const list = { apiVersion: 'v1', kind: 'List', items: pods };
  const objectsIn = (documents) =>
    documents.flatMap((document) => document?.items ?? document ?? []);

  compare(`${pods.length} Pods from YAML`, text.length, [
    { name: 'js-yaml, untyped', run: () => jsYaml.loadAll(text) },
    {
      name: 'parsePods',
      run: () => parsePods(text),
      check: ({ value }) =>
        assert.deepEqual(
          namesOf(value),
          namesOf(objectsIn(jsYaml.loadAll(text)).filter(({ kind }) => kind === 'Pod')),
        ),
      goal: GOALS.podsFromYaml,
    },
    {
      name: 'parsePods and validatePod',
      run: () => parsePods(text).value.map((pod) => validatePod(pod)),
    },
    {
      name: 'js-yaml and kubernetes-models',
      run: () => objectsIn(jsYaml.loadAll(text)).map(validateWithModels),
    },
    {
      name: 'yaml, untyped',
      run: () => yaml.parseAllDocuments(text).map((document) => document.toJS()),
    },
  ]);
  for (const [layout, indent] of [
    ['compact', 0],
    ['indented', 4],
  ]) {
    const json = flat(JSON.stringify(list, undefined, indent));
    compare(`The same from ${layout} JSON`, json.length, [
      { name: 'JSON.parse', run: () => JSON.parse(json) },
      {
        name: 'parsePods',
        run: () => parsePods(json),
        check: ({ value }) => assert.deepEqual(value, pods),
        goal: GOALS.podsFromJson,
      },
    ]);
  }

  const json = flat(JSON.stringify(pods));
  const parsed = JSON.parse(json);
  compare("A dashboard's refresh", json.length, [
    { name: 'JSON.parse of the Pods', run: () => JSON.parse(json) },
    {
      name: 'podSummary and podRequests',
      run: () => parsed.map((pod) => [podSummary(pod), podRequests(pod)]),
      goal: GOALS.summaries,
    },
  ]);
}

export function benchManifests() {
  const texts = Array(10).fill(validManifests('pod/validate.jsonl')).flat();
  compare(`Every rule on ${texts.length} small manifests`, texts.join('').length, [
    { name: 'js-yaml, untyped', run: () => texts.map((text) => jsYaml.load(text)) },
    {
      name: 'checkManifests',
      run: () => texts.map((text) => checkManifests(text, { version: '1.34' })),
      // The server took them all, and kubectl refuses only a few of those.
      check: (results) => assert.ok(results.filter(hasError).length < texts.length / 10),
      goal: GOALS.checkManifests,
    },
  ]);
}
