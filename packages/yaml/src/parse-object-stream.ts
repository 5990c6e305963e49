import type { ChunkSource, Diagnostic, JsonObject } from '@kubeparse/core';
import type { YamlCode } from './codes.js';
import type { ParseObjectsOptions } from './options.js';
import { checkObject } from './read/checked-objects.js';
import { streamEntries } from './stream/entries.js';
import { type StreamResult, streamResultOf } from './stream/stream-result.js';

const KIND_UNSEEN =
  'this item has no `kind`, and its list gives one only after too many items to wait for; JSON gives it first';

/**
 * Reads the objects of a YAML or JSON input of any length, one at a time: documents, the items of
 * lists, and watch events. Memory follows the largest object, and `maxInputSize` limits each object
 * instead of the whole input. It reads only as fast as results are taken, and leaving the loop
 * closes the source. If the source fails, what was read comes first and its error after that.
 *
 * @param source - A Node stream, a web stream, or any iterable of strings or bytes.
 * @category Read and write objects
 * @example
 * ```ts
 * import { parseObjectStream } from 'kubeparse/yaml';
 *
 * const watch = new Blob(['{"type":"DELETED","object":{"apiVersion":"v1","kind":"Node"}}\n']);
 * for await (const { event, value } of parseObjectStream(watch.stream())) {
 *   console.log(event, value?.kind); // DELETED Node
 * }
 * ```
 */
export async function* parseObjectStream(
  source: ChunkSource | Uint8Array,
  options?: ParseObjectsOptions,
): AsyncGenerator<StreamResult<JsonObject, YamlCode>, void, undefined> {
  for await (const entry of streamEntries(source, options)) {
    const { found } = entry;
    const diagnostics = found ? checkObject(found.object, found.objectIndex) : [];
    const shown = found?.isKindUnseen ? diagnostics.map(excuseMissingKind) : diagnostics;
    yield streamResultOf(entry, found?.object.value, shown);
  }
}

function excuseMissingKind(diagnostic: Diagnostic<YamlCode>): Diagnostic<YamlCode> {
  if (diagnostic.code !== 'yaml/missing-kind') return diagnostic;
  return { ...diagnostic, severity: 'warning', message: KIND_UNSEEN };
}
