// Whether a finding stops an object depends on who is asked. This table alone decides that.
import type { Diagnostic } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';

/** Who is asked: `kubectl apply` on a stock cluster, or the server under each `fieldValidation`. */
export type Validation = 'kubectl' | 'strict' | 'warn';

/** A column of the table. `besideObjects` revises the verdict on a file when others have objects. */
type Case = Validation | 'besideObjects';

type Verdict = Diagnostic['severity'] | 'nothing';

/** A code or a column that is not here keeps the severity that it was found with. */
const VERDICTS: Readonly<Record<string, Partial<Record<Case, Verdict>>>> = {
  'manifests/unknown-field': { kubectl: 'error', strict: 'error', warn: 'warning' },
  'pod/unknown-field': { kubectl: 'error', strict: 'error', warn: 'warning' },
  // kubectl converts YAML to JSON, which has no repeated keys.
  'yaml/duplicate-key': { kubectl: 'warning', strict: 'error', warn: 'warning' },
  'yaml/merge-override': { kubectl: 'nothing', strict: 'error', warn: 'nothing' },
  // Under `warn`, what a flag of the server would allow passes.
  'manifests/cluster-setting': { kubectl: 'error', strict: 'warning', warn: 'warning' },
  'manifests/disabled-api': { kubectl: 'error', strict: 'error', warn: 'warning' },
  'manifests/missing-kind': { kubectl: 'error', strict: 'error', warn: 'warning' },
  'pod/other-kind': { kubectl: 'error', strict: 'error' },
  // kubectl does not send these at all.
  'manifests/missing-header': { kubectl: 'error' },
  'pod/missing-header': { kubectl: 'error' },
  'yaml/empty': { kubectl: 'error', besideObjects: 'warning' },
  'yaml/nonstandard': { kubectl: 'error' },
};

/** Gives each finding its severity in one column of the table, and leaves out those that are none there. */
export function withVerdicts<Item extends Diagnostic>(
  diagnostics: readonly Item[],
  column: Case,
): Item[] {
  return diagnostics.flatMap((found) => {
    const severity = getOwn(VERDICTS, found.code)?.[column] ?? found.severity;
    return severity === 'nothing' ? [] : [{ ...found, severity }];
  });
}
