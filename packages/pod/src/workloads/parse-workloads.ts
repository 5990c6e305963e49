import type { Result } from '@kubeparse/core';
import type { YamlCode } from '@kubeparse/yaml';
import type { PodCode } from '../codes.js';
import { locateHeader } from '../decode/header.js';
import { parseManifests } from '../decode/parse-manifests.js';
import type { ParsePodsOptions } from '../decode/parse-pods.js';
import { decodeWorkloadSource } from './decode-source.js';
import { notAWorkload } from './header.js';
import { workloadKindOf } from './kinds.js';
import type { Workload } from './workload.js';

/**
 * Reads the workloads in YAML or JSON: a manifest, several documents, or the output of
 * `kubectl get`. It decodes them as the API server does, but applies no defaults and no validation.
 * An object of another kind, even a Pod, is skipped with the warning `pod/other-kind`.
 *
 * When the result is not ok, `value` still holds every workload that could be read, without the
 * values that were refused.
 *
 * @category Read Pods and workloads
 * @example
 * ```ts
 * import { parseWorkloads } from 'kubeparse/pod';
 *
 * const result = parseWorkloads(`
 * apiVersion: apps/v1
 * kind: Deployment
 * metadata: { name: web }
 * spec: { replica: 3 }
 * `);
 * console.log(result.value?.[0]?.kind); // Deployment
 * console.log(result.diagnostics[0]?.message); // DeploymentSpec has no field `replica`; did you mean `replicas`?
 * ```
 */
export function parseWorkloads(
  input: string | Uint8Array,
  options: ParsePodsOptions = {},
): Result<Workload[], PodCode | YamlCode> {
  return parseManifests(input, options, (source, objectIndex, strict) => {
    const header = workloadKindOf(source.value);
    if (header) return decodeWorkloadSource(source, header, objectIndex, strict);
    const refusal = locateHeader(notAWorkload(source.value), source, objectIndex);
    return { diagnostics: [{ ...refusal, severity: strict ? 'error' : 'warning' }] };
  });
}
