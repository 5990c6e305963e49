import type { Result } from '@kubeparse/core';
import { errorOf, failure, isJsonObject } from '@kubeparse/core/internal';
import { decodeValue } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { toWireForm } from '../decode/client-objects.js';
import type { DecodePodOptions } from '../decode/decode-pod.js';
import { asDecoded } from '../decode/struct.js';
import { atHeader, readHeader, refusalOf } from '../header/read-header.js';
import { workloadTable } from '../header/workload-table.js';
import { workloadStruct } from './struct.js';
import type { Workload, WorkloadOfKind } from './workload.js';

/** Which kind `decodeWorkload` expects, and how strictly it judges a value. */
export interface DecodeWorkloadOptions<
  Kind extends Workload['kind'] = Workload['kind'],
> extends DecodePodOptions {
  /**
   * The only kind to accept. A value without a `kind` gets this one, which is what the items of a
   * list from the API need.
   */
  kind?: Kind | undefined;
}

/**
 * Checks that a value, such as an API response, has the shape of a Deployment, StatefulSet,
 * DaemonSet, ReplicaSet, ReplicationController, Job, CronJob or PodTemplate, and gives it that type.
 * It also takes the objects of `@kubernetes/client-node`, whose `Date`s become RFC 3339 strings again.
 *
 * The argument is never changed. Parts of it that needed no change are shared with the result.
 *
 * @category Read Pods and workloads
 * @example
 * ```ts
 * import { decodeWorkload } from 'kubeparse/pod';
 *
 * const item = { metadata: { name: 'web' }, spec: { replicas: 3 } };
 * console.log(decodeWorkload(item, { kind: 'Deployment' }).value?.spec.replicas); // 3
 *
 * const result = decodeWorkload({ kind: 'Job', spec: { parallelism: '2' } });
 * console.log(result.diagnostics[0]?.path); // spec.parallelism
 * ```
 */
export function decodeWorkload<Kind extends Workload['kind'] = Workload['kind']>(
  value: unknown,
  { kind, strict, maxDepth }: DecodeWorkloadOptions<Kind> = {},
): Result<WorkloadOfKind<Kind>, PodCode> {
  if (!isJsonObject(value)) return failure('pod/wrong-type', 'a workload must be a map of fields');
  const object = kind && !value.kind ? { ...value, kind } : value;
  const header = readHeader(object, workloadTable());
  const { api } = header;
  if (!api) return { ok: false, diagnostics: header.faults };
  if (kind && api.kind !== kind) {
    const message = `the kind is \`${api.kind}\`, not \`${kind}\``;
    return { ok: false, diagnostics: [atHeader('kind', errorOf('pod/other-kind', message))] };
  }
  const wrongVersion = refusalOf(header);
  if (wrongVersion) return { ok: false, diagnostics: [wrongVersion] };
  const struct = workloadStruct(api.kind);
  const options = { area: 'pod', strict, maxDepth } as const;
  return asDecoded(decodeValue(toWireForm(object, struct), struct, options));
}
