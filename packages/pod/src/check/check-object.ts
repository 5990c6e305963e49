import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { errorOf, excerpt, nearestName, warningOf } from '@kubeparse/core/internal';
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
  if (typeof kind === 'string' && kind !== '' && (kind !== 'Pod' || isExtension(source.value))) {
    const found = ofOtherKind(kind, isExtension(source.value));
    return [locateHeader(atHeader('kind', found), source, objectIndex)];
  }
  const { pod, diagnostics } = decodeObject(source, objectIndex, strict);
  const faults = pod ? judge(admitted ? withAccount(pod) : pod, release) : [];
  return report(diagnostics, faults);
}

/** An object that is skipped says so, as silence would look like a pass. A misspelt kind is an error. */
function ofOtherKind(kind: string, isCustom: boolean): Diagnostic<PodCode> {
  const kinds = ['Pod', ...WORKLOAD_KINDS.map((workload) => workload.kind)];
  const meant = isCustom ? undefined : nearestName(kind.normalize('NFKC'), kinds);
  if (meant !== undefined) {
    return errorOf(
      'pod/other-kind',
      `there is no kind ${excerpt(kind)}; did you mean \`${meant}\`?`,
    );
  }
  const message = `this ${excerpt(kind)} was not checked, as it is not a built-in Pod or workload; \`reviewManifests\` checks every built-in kind`;
  return warningOf('pod/not-checked', message);
}

function withAccount(pod: Pod): Pod {
  const { spec } = pod;
  if (spec.serviceAccountName || spec.serviceAccount) return pod;
  return { ...pod, spec: { ...spec, serviceAccountName: 'default' } };
}
