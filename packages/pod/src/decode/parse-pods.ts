import type { Result } from '@kubeparse/core';
import type { ParseObjectsOptions, YamlCode } from '@kubeparse/yaml';
import type { PodCode } from '../codes.js';
import type { Pod } from '../generated/types.js';
import { decodeObject } from './decode-object.js';
import { parseManifests } from './parse-manifests.js';

/** How strictly `parsePods` judges an input, its name, and the limits on reading it. */
export interface ParsePodsOptions extends ParseObjectsOptions {
  /**
   * Makes unknown fields, duplicate keys, objects of other kinds and collapsed YAML errors instead
   * of warnings.
   *
   * @defaultValue false
   */
  strict?: boolean | undefined;
}

/**
 * Reads the Pods in YAML or JSON: a manifest, several documents, or the output of `kubectl get`.
 * It decodes them as the API server does, but applies no defaults and no validation. kubectl's
 * YAML is rebuilt if its line breaks were lost, with the warning `yaml/collapsed`.
 *
 * When the result is not ok, `value` still holds every Pod that could be read, without the values
 * that were refused.
 *
 * @category Read Pods and workloads
 * @example
 * ```ts
 * import { parsePods } from 'kubeparse/pod';
 *
 * const result = parsePods(`
 * apiVersion: v1
 * kind: Pod
 * metadata: { name: web }
 * spec:
 *   containers:
 *     - { name: app, imgae: nginx }
 * `);
 * console.log(result.value?.[0]?.metadata.name); // web
 * console.log(result.diagnostics[0]?.message); // Container has no field `imgae`; did you mean `image`?
 * ```
 */
export function parsePods(
  input: string | Uint8Array,
  options: ParsePodsOptions = {},
): Result<Pod[], PodCode | YamlCode> {
  return parseManifests(input, options, (source, objectIndex, strict) => {
    const { pod, diagnostics } = decodeObject(source, objectIndex, strict);
    return { value: pod, diagnostics };
  });
}
