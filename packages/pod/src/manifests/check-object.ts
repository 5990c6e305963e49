import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { errorOf, excerpt, nearestName, warningOf } from '@kubeparse/core/internal';
import {
  type SourceValue,
  type Steps,
  type StructType,
  type YamlCode,
  decodeSource,
} from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { decodeObject } from '../decode/decode-object.js';
import { asDecoded, podStruct } from '../decode/struct.js';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import { type Template, diagnosticOf, judge } from '../validate/judge.js';
import { withoutFollowOn } from './follow-on.js';
import { templateOf } from './template-rules.js';
import {
  WORKLOADS,
  type Workload,
  isExtension,
  missingTemplate,
  partAt,
  workloadOf,
} from './workloads.js';

type Found = Diagnostic<PodCode | YamlCode>;
type Source = SourceValue<JsonObject>;

/** How to check one object of a text. */
export interface Checking {
  readonly release: Release;
  readonly strict: boolean;
  readonly objectIndex: number;
}

/** The last release that serves CronJobs as `batch/v1beta1`. */
const LAST_BETA_CRONJOB = 24;

/** Decodes and judges one object, if it is a Pod or holds the template of one. */
export function checkObject(source: Source, checking: Checking): Found[] {
  const { kind } = source.value;
  const workload = workloadOf(source.value);
  if (workload)
    return [
      ...checkHeader(source, workload, checking),
      ...checkTemplate(source, workload, checking),
    ];
  if (isExtension(source.value)) return [];
  if (typeof kind === 'string' && kind !== '' && kind !== 'Pod')
    return checkSpelling(source, kind, checking);

  const { pod, diagnostics } = decodeObject(source, checking.objectIndex, checking.strict);
  return pod ? withFaults(diagnostics, source, pod, checking) : diagnostics;
}

/** Passing over a misspelt kind would pass for a clean bill of health. */
function checkSpelling(source: Source, kind: string, checking: Checking): Found[] {
  const meant = nearestName(kind.normalize('NFKC'), [
    'Pod',
    ...WORKLOADS.map((workload) => workload.kind),
  ]);
  if (meant === undefined) return [];
  const message = `there is no kind ${excerpt(kind)}; did you mean \`${meant}\`?`;
  return [located(errorOf('pod/other-kind', message), source, ['kind'], checking)];
}

function checkHeader(source: Source, { kind, group }: Workload, checking: Checking): Found[] {
  const { apiVersion } = source.value;
  const current = `${group}/v1`;
  const isServedBeta =
    kind === 'CronJob' &&
    apiVersion === 'batch/v1beta1' &&
    checking.release.minor <= LAST_BETA_CRONJOB;
  if (apiVersion === current || isServedBeta) return [];
  const diagnostic = apiVersion
    ? errorOf('pod/wrong-api-version', `a ${kind} has the apiVersion \`${current}\``)
    : warningOf(
        'pod/missing-header',
        `\`apiVersion\` is missing, and kubectl needs it; add \`apiVersion: ${current}\``,
      );
  return [located(diagnostic, source, ['apiVersion'], checking)];
}

function checkTemplate(source: Source, workload: Workload, checking: Checking): Found[] {
  const { strict, objectIndex } = checking;
  const at = [...workload.steps, 'template'];
  if (partAt(source.value, at) === undefined) {
    return [located(errorOf('pod/required', missingTemplate(workload)), source, at, checking)];
  }
  const { value, diagnostics } = asDecoded<Pod, PodCode | YamlCode>(
    decodeSource(source, templateStruct(), { area: 'pod', strict, objectIndex, at }),
  );
  return value
    ? withFaults(diagnostics, source, value, checking, templateOf(source.value, workload))
    : diagnostics;
}

/** A template has just the two members that a Pod must have. */
function templateStruct(): StructType {
  const { required } = podStruct();
  const fields = new Map(required.map((field) => [field.name, field]));
  return { kind: 'struct', name: 'PodTemplateSpec', fields, required };
}

function withFaults(
  decoding: Found[],
  source: Source,
  pod: Pod,
  { release, strict, objectIndex }: Checking,
  template?: Template,
): Found[] {
  const faults = withoutFollowOn(judge(pod, release, template), decoding).map((fault) => ({
    ...diagnosticOf(fault, strict),
    objectIndex,
    ...source.locate(fault.site.steps, fault.site.traits.isKey ? 'key' : 'value'),
  }));
  return [...decoding, ...faults];
}

function located(
  diagnostic: Found,
  source: Source,
  steps: Steps,
  { objectIndex }: Checking,
): Found {
  return { ...diagnostic, path: steps.join('.'), objectIndex, ...source.locate(steps, 'value') };
}
