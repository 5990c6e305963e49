import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { errorOf, excerpt, nearestName } from '@kubeparse/core/internal';
import type { SourceValue, YamlCode } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { decodeObject } from '../decode/decode-object.js';
import { atHeader, locateHeader } from '../decode/header.js';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import { judge } from '../validate/judge.js';
import type { Fault } from '../validate/site.js';
import { decodeWorkloadSource } from '../workloads/decode-source.js';
import { judgeWorkload } from '../workloads/judge-workload.js';
import { WORKLOAD_KINDS, isExtension, workloadKindOf } from '../workloads/kinds.js';
import { locateFaults } from './locate-faults.js';
import { withoutRetiredFields } from './retired-fields.js';

type Found = Diagnostic<PodCode | YamlCode>;
type Source = SourceValue<JsonObject>;

/** How to check one object of a text. */
export interface Checking {
  readonly release: Release;
  readonly strict: boolean;
  readonly objectIndex: number;
  /** Whether a Pod gets the account `default`, as a stock cluster's admission gives it. */
  readonly admitted?: boolean;
}

/** Decodes and judges one object, if it is a Pod or a workload. */
export function checkObject(source: Source, checking: Checking): Found[] {
  const { release, strict, objectIndex, admitted } = checking;
  const report = (decoding: Found[], faults: Fault[]): Found[] => [
    ...withoutRetiredFields(decoding, release.minor),
    ...locateFaults(faults, decoding, source, checking),
  ];
  const header = workloadKindOf(source.value);
  if (header) {
    const { value, diagnostics } = decodeWorkloadSource(source, header, objectIndex, strict);
    const faults = value ? judgeWorkload(value, release) : [];
    return report(diagnostics, faults);
  }

  const { kind } = source.value;
  if (isExtension(source.value)) return [];
  if (typeof kind === 'string' && kind !== '' && kind !== 'Pod') {
    return checkSpelling(source, kind, objectIndex);
  }
  const { pod, diagnostics } = decodeObject(source, objectIndex, strict);
  const faults = pod ? judge(admitted ? withAccount(pod) : pod, release) : [];
  return report(diagnostics, faults);
}

/** A misspelt kind is an error, because skipping it would look like a pass. */
function checkSpelling(source: Source, kind: string, objectIndex: number): Found[] {
  const kinds = ['Pod', ...WORKLOAD_KINDS.map((workload) => workload.kind)];
  const meant = nearestName(kind.normalize('NFKC'), kinds);
  if (meant === undefined) return [];
  const message = `there is no kind ${excerpt(kind)}; did you mean \`${meant}\`?`;
  return [locateHeader(atHeader('kind', errorOf('pod/other-kind', message)), source, objectIndex)];
}

function withAccount(pod: Pod): Pod {
  const { spec } = pod;
  if (spec.serviceAccountName || spec.serviceAccount) return pod;
  return { ...pod, spec: { ...spec, serviceAccountName: 'default' } };
}
