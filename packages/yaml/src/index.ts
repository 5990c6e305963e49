/**
 * YAML and JSON as Kubernetes reads them, with the position of every problem.
 *
 * @module kubeparse/yaml
 */
export type { YamlCode } from './codes.js';
export type { ParseObjectsOptions } from './options.js';
export { formatObjects } from './write/format-objects.js';
export { type ListPage, type PageCollector, createPageCollector } from './pages.js';
export { type ParsedDocument, parseDocuments } from './parse-documents.js';
export { parseObjectStream } from './parse-object-stream.js';
export { parseObjects } from './parse-objects.js';
export type { SourceRange } from './source/source.js';
export type { StreamResult } from './stream/stream-result.js';
export type { WatchEventType } from './stream/watch.js';
