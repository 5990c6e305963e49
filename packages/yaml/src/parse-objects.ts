import type { JsonObject, Result } from '@kubeparse/core';
import { resultOf } from '@kubeparse/core/internal';
import type { YamlCode } from './codes.js';
import type { ParseObjectsOptions } from './options.js';
import { readCheckedObjects } from './read/checked-objects.js';

/**
 * Reads the Kubernetes objects of a YAML or JSON input as kubectl does: every document, with lists
 * flattened, and scalars by Kubernetes' rules (`0644` is 420, `on` is true, `12:30` is a string).
 * Objects may be of any kind, and are neither validated nor defaulted.
 *
 * @param input - Text, or its bytes in UTF-8 or UTF-16.
 * @returns The objects in order. If there is an error, `value` still has those that could be read.
 *
 * @category Read and write objects
 * @example
 * ```ts
 * import { parseObjects } from 'kubeparse/yaml';
 *
 * const { value = [], diagnostics } = parseObjects(`apiVersion: example.com/v1
 * kind: Backup
 * spec: { mode: 0644, compress: on, at: 12:30 }
 * ---
 * kind: "Restore
 * `);
 * console.log(JSON.stringify(value[0]?.spec)); // {"mode":420,"compress":true,"at":"12:30"}
 * console.log(diagnostics[0]?.code, diagnostics[0]?.line); // yaml/unterminated 5
 * ```
 */
export function parseObjects(
  input: string | Uint8Array,
  options?: ParseObjectsOptions,
): Result<JsonObject[], YamlCode> {
  const { objects, diagnostics } = readCheckedObjects(input, options);
  return resultOf(
    objects.map(({ value }) => value),
    diagnostics,
  );
}
