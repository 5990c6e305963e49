import { parseObjects } from '@kubeparse/yaml';
import { describe, expect, it } from 'vitest';
import { corpusRows } from '../../../../test/support/corpus.js';
import { valueOf } from '../../../../test/support/results.js';
import { validateUpdate } from '../../src/index.js';

const objectOf = (text) => valueOf(parseObjects(text))[0];

describe.each(corpusRows('workloads/updates.jsonl'))('the update $id ($class)', (row) => {
  it('gets the verdict of the server', () => {
    const found = validateUpdate(objectOf(row.before), objectOf(row.after), { version: '1.34' });
    // The corpus was recorded with strict decoding, which refuses an unknown field.
    const refusals = found.filter(
      ({ severity, code }) => severity === 'error' || code === 'pod/unknown-field',
    );
    expect(refusals.length === 0).toBe(row.valid);
  });
});
