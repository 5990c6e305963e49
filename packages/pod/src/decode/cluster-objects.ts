// Pods, Events and Nodes as a dump holds them, where the items of a list may have no kind.
import type { JsonObject } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { type StructType, compileSchema, decodeValue, partAt } from '@kubeparse/yaml/internal';
import { CLUSTER_SCHEMA } from '../generated/cluster-schema.js';
import type { ClusterNode, CoreEvent, EventsApiEvent } from '../generated/cluster-types.js';
import type { Pod } from '../generated/types.js';
import { podAndWorkloadSchema } from '../workloads/struct.js';

/** An object that tells how a cluster is doing. */
export type ClusterObject =
  | { kind: 'Pod'; object: Pod }
  | { kind: 'Event'; object: CoreEvent | EventsApiEvent }
  | { kind: 'Node'; object: ClusterNode };

/** For each struct: its kind, and a field that shows an object without a kind to be one. */
const SHAPES = [
  ['Pod', 'Pod', ['spec', 'containers']],
  ['CoreEvent', 'Event', ['involvedObject']],
  ['EventsApiEvent', 'Event', ['regarding']],
  ['ClusterNode', 'Node', ['status', 'nodeInfo']],
] as const;

let structs: Map<string, StructType> | undefined;

/**
 * Decodes a Pod, an Event or a Node that a cluster has stored. What does not fit the schema is left
 * out. A manifest has no status, and gives `undefined` as other kinds do.
 *
 * @category Read Pods and workloads
 */
export function toClusterObject(value: JsonObject): ClusterObject | undefined {
  const { kind, apiVersion, status } = value;
  if (typeof apiVersion === 'string' && !/^(?:v1|events\.k8s\.io\/\w+|)$/.test(apiVersion))
    return undefined;
  const shape =
    SHAPES.find((row) => (!kind || kind === row[1]) && partAt(value, row[2]) !== undefined) ??
    SHAPES.find((row) => kind === row[1]);
  if (!shape) return undefined;
  const [name, found] = shape;
  if (found !== 'Event' && !(isJsonObject(status) && Object.keys(status).length > 0))
    return undefined;
  const struct =
    structs?.get(name) ?? compileSchema({ ...podAndWorkloadSchema(), ...CLUSTER_SCHEMA }, name);
  (structs ??= new Map()).set(name, struct);
  const decoded = decodeValue(value, struct, { area: 'pod', unknownFields: 'drop' }).value;
  // The decoder has made it fit the schema, and the schema and the types come from one model.
  return (
    decoded &&
    ({
      kind: found,
      object: found === 'Pod' ? { ...decoded, apiVersion: 'v1', kind: found } : decoded,
    } as ClusterObject)
  );
}
