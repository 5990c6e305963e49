import type { Result } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { decodeValue } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import type { Pod } from '../generated/types.js';
import { POD_TABLE } from '../header/pod-table.js';
import { readHeader, refusalOf } from '../header/read-header.js';
import { toWireForm } from './client-objects.js';
import { asDecoded, podStruct } from './struct.js';

/** How strictly `decodePod` and `extractPodTemplate` judge a value. */
export interface DecodePodOptions {
  /**
   * Makes unknown fields errors instead of warnings.
   *
   * @defaultValue false
   */
  strict?: boolean | undefined;
  /**
   * How many maps and lists may lie inside one another.
   *
   * @defaultValue 100
   */
  maxDepth?: number | undefined;
}

/**
 * Checks that a value, such as an API response, has the shape of a Pod, and gives it that type.
 * `kind` and `apiVersion` may be absent, as they are in the items of a list. It also takes the objects
 * of `@kubernetes/client-node`, whose `Date`s become RFC 3339 strings again.
 *
 * The argument is never changed. Parts of it that needed no change are shared with the result.
 *
 * @category Read Pods and workloads
 * @example
 * ```ts
 * import { decodePod } from 'kubeparse/pod';
 *
 * const result = decodePod({ spec: { containers: [{ name: 'app', ports: [{ containerPort: '80' }] }] } });
 * console.log(result.ok); // false
 * console.log(result.diagnostics[0]?.path); // spec.containers[0].ports[0].containerPort
 * ```
 */
export function decodePod(
  value: unknown,
  { strict, maxDepth }: DecodePodOptions = {},
): Result<Pod, PodCode> {
  const table = { ...POD_TABLE, assume: (): string => 'Pod' };
  const foreign = isJsonObject(value) ? refusalOf(readHeader(value, table)) : undefined;
  if (foreign) return { ok: false, diagnostics: [foreign] };
  const struct = podStruct();
  return asDecoded(
    decodeValue(toWireForm(value, struct), struct, { area: 'pod', strict, maxDepth }),
  );
}
