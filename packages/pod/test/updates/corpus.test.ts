import { parseObjects } from '@kubeparse/yaml';
import { describe, expect, it } from 'vitest';
import { outcomeOf } from '../../../../test/differential/updates/measure.js';
import { corpusRows } from '../../../../test/support/corpus.js';
import { valueOf } from '../../../../test/support/results.js';
import { validateUpdate } from '../../src/index.js';
import { brief, podWith } from '../judging/support.js';
import { edited, recordedCases, statefulSet } from './support.js';

const version = '1.34';
const objectOf = (text) => valueOf(parseObjects(text))[0];

describe.each(corpusRows('workloads/updates.jsonl'))('the update $id ($class)', (row) => {
  const [before, after] = [row.before, row.after].map(objectOf);

  // The corpus was recorded with strict decoding, which refuses an unknown field.
  if (row.stage === 'decode') {
    it('has a field that does not decode', () => {
      expect(validateUpdate(before, after, { version })[0].code).toMatch(
        /unknown-field|wrong-type/,
      );
    });
    return;
  }
  it('gets the verdict and the causes of the server, with steps to each', () => {
    expect(outcomeOf({ ...row, before, after }, version).differences).toEqual([]);
    expect(
      validateUpdate(before, after, { version }).filter(({ steps }) => !steps?.length),
    ).toEqual([]);
  });
});

it.each(recordedCases(import.meta.url))('gives the answer of recorded case %#', (row) => {
  expect(outcomeOf(row, version).differences).toEqual([]);
});

describe('is stricter than the server', () => {
  it('about a `generateName` that an existing workload no longer uses', () => {
    const after = edited(statefulSet('1Gi'), ({ metadata }) => (metadata.generateName = 'A'));
    expect(brief(validateUpdate(statefulSet('1Gi'), after))).toEqual([
      'pod/invalid metadata.generateName',
    ]);
  });

  it('about a repeated key in a list, which `kubectl apply` merges into one item', () => {
    const gated = (...names) => podWith({ schedulingGates: names.map((name) => ({ name })) });
    expect(brief(validateUpdate(gated('a'), gated('a', 'a'), { method: 'apply' }))).toEqual([
      'pod/duplicate spec.schedulingGates[1]',
    ]);
  });
});
