import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { compare } from '../../../../test/differential/compare.js';
import { corpusRows } from '../../../../test/support/corpus.js';
import { valueOf } from '../../../../test/support/results.js';
import { checkManifests, parsePods, validatePod } from '../../src/index.js';
import { brief } from './support.js';

const version = '1.34';

describe.each(corpusRows('pod/validate.jsonl'))('the manifest $id ($class)', (row) => {
  it('gets the verdict of the server from its text, with a range on every diagnostic', () => {
    const diagnostics = checkManifests(row.yaml, { version, strict: true });
    expect(diagnostics.every(({ severity }) => severity === 'warning')).toBe(row.valid);
    expect(diagnostics.filter(({ line, endColumn }) => !line || !endColumn)).toEqual([]);
  });

  if (row.stage === 'decode') return;
  it('gets the causes and defaults of the server', () => {
    const [pod] = valueOf(parsePods(row.yaml));
    expect(compare({ ...pod, kind: 'Pod' }, row, version)).toBeUndefined();
    expect(brief(checkManifests(row.yaml, { version }))).toEqual(
      expect.arrayContaining(brief(validatePod(pod, { version }))),
    );
  });
});

describe.each([
  ['default-gates', version],
  ['all-gates', undefined],
  ['workloads', version],
])('the recorded cases in %s', (name, version) => {
  const rows = readFileSync(new URL(`cases/${name}.jsonl`, import.meta.url), 'utf8')
    .trim()
    .split('\n');

  it.each(rows.map((row, index) => [index + 1, JSON.parse(row)]))('line %i', (_, row) => {
    expect(compare(row.object, row, version)).toBeUndefined();
  });
});

it('notices each way of differing from the server', () => {
  const [row] = corpusRows('pod/validate.jsonl');
  const [pod] = valueOf(parsePods(row.yaml));
  const refusal = {
    valid: false,
    stage: 'validate',
    causes: [{ field: 'spec.hostname', reason: 'FieldValueRequired' }],
  };
  expect(compare(pod, refusal, version)?.aspect).toBe('verdict');
  expect(compare({ ...pod, metadata: {} }, refusal, version)?.aspect).toBe('causes');
  const defaulted = { ...row.defaulted, hostPID: false };
  expect(compare(pod, { ...row, defaulted }, version)?.aspect).toBe('defaults');
});
