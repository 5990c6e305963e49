import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { type SourceValue, type YamlCode, decodeSource } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { asDecoded, podStruct } from '../decode/struct.js';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import { withoutVersion } from '../header/read-header.js';
import { judge } from '../validate/judge.js';
import type { Fault } from '../general-rules/site.js';
import { findWarnings } from '../warnings/find-warnings.js';
import { judgeWorkload } from '../workloads/judge-workload.js';
import { WORKLOAD_KINDS } from '../workloads/kinds.js';
import { workloadStruct } from '../workloads/struct.js';
import { type Workload, isWorkload } from '../workloads/workload.js';
import { locateFaults } from './locate-faults.js';
import { withoutRetiredFields } from './retired-fields.js';

/** How to check one object of a text. */
export interface Checking {
  readonly release: Release;
  readonly objectIndex: number;
  /** Whether a Pod gets the account `default`, as a stock cluster's admission gives it. */
  readonly admitted: boolean;
}

/**
 * Decodes and judges a Pod or a workload whose header has been read as `kind`. The severities are
 * those of the strict server; `withVerdicts` gives the others.
 */
export function checkBody(
  source: SourceValue<JsonObject>,
  kind: string,
  { release, objectIndex, admitted }: Checking,
): Diagnostic<PodCode | YamlCode>[] {
  const workload = WORKLOAD_KINDS.find((row) => row.kind === kind);
  const struct = workload ? workloadStruct(workload.kind) : podStruct();
  const { value, diagnostics } = asDecoded<Pod | Workload, PodCode | YamlCode>(
    decodeSource(source, struct, { area: 'pod', strict: true, objectIndex }),
  );
  const faults = value ? judgeDecoded(value, release, admitted) : [];
  const warnings = value ? findWarnings(value, release, faults) : [];
  return [
    ...withoutRetiredFields(diagnostics, release.minor),
    ...locateFaults(faults, diagnostics, source, objectIndex),
    ...locateFaults(warnings, diagnostics, source, objectIndex).map((found) => ({
      ...found,
      severity: 'warning' as const,
    })),
  ];
}

function judgeDecoded(object: Pod | Workload, release: Release, admitted: boolean): Fault[] {
  if (isWorkload(object)) return judgeWorkload(withoutVersion(object), release);
  return judge(admitted ? withAccount(object) : object, release);
}

function withAccount(pod: Pod): Pod {
  const { spec } = pod;
  if (spec.serviceAccountName || spec.serviceAccount) return pod;
  return { ...pod, spec: Object.assign({}, spec, { serviceAccountName: 'default' }) };
}
