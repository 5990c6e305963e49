// For kubeparse's own packages only: outside the compatibility promise.
export type { YamlCode } from './codes.js';
export type { ReadOptions } from './options.js';
export { pageOf } from './read/answers.js';
export { inTextOrder } from './read/checked-objects.js';
export { readDocuments } from './read/documents.js';
export { type Objects, type SourceObject, flattenDocuments, readObjects } from './read/objects.js';
export { locatorOf } from './source/locator.js';
export { type Steps, fieldAt, partAt } from './source/path.js';
export { type Source, createSource } from './source/source.js';
export { type Span, type Spans, createSpans } from './source/spans.js';
export { readScalar } from './read/scalar.js';
export type { SourceValue } from './source/source-value.js';
export { createEntryReader, streamEntries } from './stream/entries.js';
export { streamResultOf } from './stream/stream-result.js';
export { type DecodeCode, decodeSource, decodeValue } from './schema/decode.js';
export { suggestWord } from './schema/suggest.js';
export { formatPath } from './schema/path.js';
export {
  type Schema,
  type SchemaRows,
  type SchemaType,
  type StructType,
  compilePodSchema,
  compileSchema,
  splitRow,
} from './schema/schema.js';
