import { describe, expect, it } from 'vitest';
import { compare } from '../../../../test/differential/compare.js';
import { corpusRows } from '../../../../test/support/corpus.js';
import { valueOf } from '../../../../test/support/results.js';
import { applyWorkloadDefaults, checkManifests, parseWorkloads } from '../../src/index.js';

const version = '1.34';

/** The corpus keeps a spec without its template, and Go leaves zero values out. */
function ownFields(value, key?: string) {
  if (key === 'template') return undefined;
  if (typeof value !== 'object' || value === null) return value || undefined;
  const entries = Object.entries(value)
    .map(([name, inner]) => [name, ownFields(inner, name)])
    .filter(([, inner]) => inner !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

describe.each(corpusRows('workloads/workloads.jsonl'))('the workload $id ($class)', (row) => {
  it('gets the verdict of the server from its text, with a place on every diagnostic', () => {
    const diagnostics = checkManifests(row.yaml, { version, strict: true });
    expect(diagnostics.every(({ severity }) => severity === 'warning')).toBe(row.valid);
    expect(diagnostics.filter(({ line, path, steps }) => !line || !path || !steps)).toEqual([]);
  });

  if (row.stage === 'decode') return;
  it('gets the causes and defaults of the server', () => {
    const [workload] = valueOf(parseWorkloads(row.yaml));
    expect(compare(workload, { ...row, defaulted: undefined }, version)).toBeUndefined();
    if (!row.valid) return;
    const { spec } = applyWorkloadDefaults(workload, { version });
    expect(ownFields(spec)).toEqual(ownFields(row.defaulted));
  });
});
