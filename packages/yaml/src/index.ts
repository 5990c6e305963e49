/**
 * YAML and JSON as Kubernetes reads them, with the position of every problem.
 *
 * @module kubeparse/yaml
 */
export type { YamlCode } from './codes.js';
export type { ParseObjectsOptions } from './options.js';
export { type ParsedDocument, parseDocuments } from './parse-documents.js';
export { parseObjects } from './parse-objects.js';
export type { SourceRange } from './source/source.js';
