import { readFileSync } from 'node:fs';
import { reviewManifests } from '@kubeparse/manifests';
import { parseObjects } from '@kubeparse/yaml';
import { expect, it } from 'vitest';

// The answers of kube-apiserver and kubectl, recorded by `test:differential -- --manifests` and by
// `test/differential/manifests/common.ts`.
const rows = ['server', 'common-rules']
  .flatMap((name) =>
    readFileSync(new URL(`cases/${name}.jsonl`, import.meta.url), 'utf8')
      .trim()
      .split('\n'),
  )
  .map((row) => JSON.parse(row));

it.each(rows.map((row, index) => [index + 1, row]))(
  'agrees with recorded answer %i',
  (_, { text, before, valid, causes, version, validation }) => {
    const against = before && parseObjects(before).value;
    const errors = reviewManifests(text, { version, validation, against })
      .diagnostics.filter(({ severity }) => severity === 'error')
      .map(({ code, path }) => `${code} ${path}`);
    expect(errors.length === 0, text).toBe(valid);
    expect(errors).toEqual(expect.arrayContaining(causes));
  },
);
