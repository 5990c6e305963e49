import type { ChunkSource } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import type { StreamResult, YamlCode } from '@kubeparse/yaml';
import { type SourceObject, streamEntries, streamResultOf } from '@kubeparse/yaml/internal';
import type { PodCode } from '../codes.js';
import { rebuildSource } from '../collapsed/rebuild.js';
import type { Pod } from '../generated/types.js';
import type { EventInput } from '../queries/events.js';
import { toClusterObject } from './cluster-objects.js';
import { decodeObject } from './decode-object.js';
import { refuseEmpty } from './parse-manifests.js';
import type { ParsePodsOptions } from './parse-pods.js';

/** How to read a stream of Pods. */
export interface ParsePodStreamOptions extends ParsePodsOptions {
  /** Whether an Event is given as `clusterEvent`, and not skipped as another kind. Default: `false`. */
  events?: boolean | undefined;
}

/** How many unknown fields of one name get their own position. */
const MAX_KEY_SEARCHES = 1000;
const MAX_COUNTED_NAMES = 100;

/**
 * Reads Pods like {@link parsePods}, but one at a time, from a list of any length or from watch
 * output. Memory follows the largest Pod, and `maxInputSize` limits each Pod instead of the whole
 * input. An object of another kind gives a result without a `value`. After 1,000 unknown fields of
 * one name, further ones have the position of their Pod; their `path` stays exact.
 *
 * @param source - A Node stream, a web stream, or any iterable of strings or bytes.
 * @example
 * ```ts
 * import { parsePodStream } from 'kubeparse/pod';
 *
 * const list = new Blob(['{"kind":"PodList","apiVersion":"v1","items":[{"metadata":{"name":"web"}}]}']);
 * for await (const result of parsePodStream(list.stream())) {
 *   if (result.ok) console.log(result.value.metadata.name); // web
 * }
 * ```
 * @category Read Pods and workloads
 */
export async function* parsePodStream(
  source: ChunkSource | Uint8Array,
  { strict = false, events = false, ...options }: ParsePodStreamOptions = {},
): AsyncGenerator<
  StreamResult<Pod, PodCode | YamlCode> & { clusterEvent?: EventInput },
  void,
  undefined
> {
  const entries = streamEntries(source, {
    ...options,
    rebuild: (text) => rebuildSource(text, strict),
  });
  const limitKeySearches = createKeySearchLimit();
  for await (const entry of entries) {
    const { found } = entry;
    if (!found) {
      yield { ok: false, diagnostics: entry.diagnostics.map(refuseEmpty) };
      continue;
    }
    const { value } = found.object;
    const other =
      events && (value.involvedObject ?? value.regarding) ? toClusterObject(value) : undefined;
    if (other?.kind === 'Event') {
      yield { ok: false, diagnostics: entry.diagnostics, clusterEvent: other.object };
      continue;
    }
    const { pod, diagnostics } = decodeObject(
      limitKeySearches(found.object),
      found.objectIndex,
      strict,
    );
    // Its list may still give the header, after the items.
    const shown = diagnostics.filter(
      ({ code }) => !found.isKindUnseen || code !== 'pod/missing-header',
    );
    yield streamResultOf(entry, pod, shown);
  }
}

/**
 * In the dump of a newer cluster every Pod has the same unknown fields. Finding a key means reading
 * its Pod again, which would more than double the time.
 */
function createKeySearchLimit(): (object: SourceObject) => SourceObject {
  const searches = new Map<string, number>();
  return (object) => ({
    ...object,
    locate(steps, part) {
      if (part === 'value') return object.locate(steps, part);
      const name = String(steps.at(-1));
      const count = searches.get(name) ?? 0;
      if (count > 0 || searches.size < MAX_COUNTED_NAMES) searches.set(detach(name), count + 1);
      return object.locate(count < MAX_KEY_SEARCHES ? steps : [], part);
    },
  });
}
