import type { Diagnostic } from '@kubeparse/core';
import type { ParseObjectsOptions, YamlCode } from '@kubeparse/yaml';
import { inTextOrder } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { readManifests } from '../decode/read-manifests.js';
import { releaseOf } from '../defaults/release.js';
import { checkObject } from './check-object.js';

/** Which API server `checkManifests` stands in for, the input's name, and the limits on reading. */
export interface CheckManifestsOptions extends ParseObjectsOptions {
  /** The cluster's version, as in `validatePod`. Without one, no field is dropped. */
  version?: string | undefined;
  /**
   * Makes unknown fields and duplicate keys errors instead of warnings, as the server's
   * `fieldValidation=Strict` does. With a `version`, that includes the fields that came after it.
   *
   * @defaultValue false
   */
  strict?: boolean | undefined;
}

/**
 * Finds everything that is wrong with the Pods and workloads in YAML or JSON: syntax, decoding, and
 * the rules of `validatePod` and `validateWorkload`. The diagnostics are in the order of the text,
 * each with its range.
 *
 * Objects of other kinds are skipped without a diagnostic. `reviewManifests` of
 * `kubeparse/manifests` checks those too, and says how far it checked each object.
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
  { version, strict = false, ...options }: CheckManifestsOptions = {},
): Diagnostic<PodCode | YamlCode | 'version/invalid' | 'version/unverified'>[] {
  const { release, diagnostics } = releaseOf(version);
  const read = readManifests(input, { ...options, strict });
  const found = [
    ...read.diagnostics,
    ...read.objects.flatMap((source, objectIndex) =>
      checkObject(source, { release, strict, objectIndex }),
    ),
  ];
  found.sort(inTextOrder);
  return [...diagnostics, ...found];
}
