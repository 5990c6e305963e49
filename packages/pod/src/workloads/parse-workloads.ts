import type { Result } from '@kubeparse/core';
import { type YamlCode, decodeSource } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { parseManifests } from '../decode/parse-manifests.js';
import type { ParsePodsOptions } from '../decode/parse-pods.js';
import { asDecoded } from '../decode/struct.js';
import { locateHeader, readHeader, refusalOf, withoutVersion } from '../header/read-header.js';
import { workloadTable } from '../header/workload-table.js';
import { workloadStruct } from './struct.js';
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
  const table = workloadTable();
  return parseManifests(input, options, (source, objectIndex, strict) => {
    const header = readHeader(source.value, table);
    const ofHeader = locateHeader(header, source, objectIndex);
    if (!header.api) {
      const severity = strict ? 'error' : 'warning';
      return { diagnostics: ofHeader.map((refusal) => ({ ...refusal, severity })) };
    }
    // Under a wrong `apiVersion` too, so that one run shows all that a move to the right one needs.
    const { value, diagnostics } = asDecoded<Workload, PodCode | YamlCode>(
      decodeSource(source, workloadStruct(header.api.kind), { area: 'pod', strict, objectIndex }),
    );
    return {
      value: value && refusalOf(header) ? withoutVersion(value) : value,
      diagnostics: [...ofHeader, ...diagnostics],
    };
  });
}
