import type { Diagnostic } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import type { ParseObjectsOptions, YamlCode } from '@kubeparse/yaml';
import { type SourceObject, inTextOrder } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { readManifests } from '../decode/read-manifests.js';
import { releaseOf } from '../defaults/release.js';
import { podAndWorkloadTable } from '../header/check-table.js';
import { locateHeader, readHeader } from '../header/read-header.js';
import { checkBody } from './check-body.js';
import { findApplyFaults, withoutNulls } from './kubectl.js';
import { type Validation, withVerdicts } from './verdicts.js';

type ManifestFinding = Diagnostic<PodCode | YamlCode>;

/** Which API server `checkManifests` stands in for, the input's name, and the limits on reading. */
export interface CheckManifestsOptions extends ParseObjectsOptions {
  /** The cluster's version, as in `validatePod`. Without one, no field is dropped. */
  version?: string | undefined;
  /**
   * Gives the verdict of the server alone in place of kubectl's. With `true`, unknown fields and
   * duplicate keys are errors, as under `fieldValidation=Strict`. With `false` both are warnings, as
   * under `Warn`.
   */
  strict?: boolean | undefined;
}

/**
 * Finds everything that is wrong with the Pods and workloads in YAML or JSON: syntax, decoding, and
 * the rules of `validatePod` and `validateWorkload`. The diagnostics are in the order of the text,
 * each with its range.
 *
 * The verdict is that of `kubectl apply`, so an unknown field is an error. An object of another kind
 * gets the warning `pod/not-checked`; `reviewManifests` of `kubeparse/manifests` checks those too.
 *
 * @category Check Pods and workloads
 * @example
 * ```ts
 * import { checkManifests } from 'kubeparse/pod';
 *
 * const [problem] = checkManifests(`apiVersion: batch/v1
 * kind: Job
 * metadata: { name: backup }
 * spec:
 *   template:
 *     spec:
 *       restartPolicy: Never
 *       containers:
 *         - { name: Backup, image: busybox }
 * `);
 * console.log(problem?.path); // spec.template.spec.containers[0].name
 * console.log(`${problem?.line}:${problem?.column}`); // 9:19
 * ```
 */
export function checkManifests(
  input: string | Uint8Array,
  { version, strict, ...options }: CheckManifestsOptions = {},
): Diagnostic<PodCode | YamlCode | 'version/invalid' | 'version/unverified'>[] {
  const { release, diagnostics } = releaseOf(version);
  const read = readManifests(input, { strict: strict ?? true, ...options });
  const isKubectl = strict === undefined;
  const table = podAndWorkloadTable(release.minor);

  function checkObject(written: SourceObject, objectIndex: number): ManifestFinding[] {
    const source = isKubectl ? { ...written, value: withoutNulls(written.value) } : written;
    const header = readHeader(source.value, table);
    const { api } = header;
    const ofHeader = locateHeader(header, source, objectIndex);
    if (!api) return ofHeader;
    const ofApply = isKubectl
      ? findApplyFaults(source.value, api.kind === 'Pod', 'pod/forbidden')
      : [];
    return [
      ...ofHeader,
      ...checkBody(source, api.kind, { release, objectIndex, admitted: isKubectl }),
      ...ofApply.map((fault) => ({
        ...fault,
        objectIndex,
        ...source.locate(fault.steps ?? [], 'value'),
      })),
    ];
  }

  const found = [...read.diagnostics, ...read.objects.flatMap(checkObject)];
  if (isKubectl && read.objects.length + found.length === 0) {
    const place = { ...(options.file !== undefined && { file: options.file }), line: 1, column: 1 };
    found.push(errorOf('yaml/empty', 'the list is empty: it has no objects', place));
  }
  const ofServer: Validation = strict ? 'strict' : 'warn';
  return [
    ...diagnostics,
    ...withVerdicts(found.sort(inTextOrder), isKubectl ? 'kubectl' : ofServer),
  ];
}
