/**
 * What the other packages share: results and diagnostics, exact quantities, Go durations and quoted
 * strings, Kubernetes versions, and bytes to text.
 *
 * @module kubeparse/core
 */
export type { Collector } from './collector.js';
export type { Diagnostic } from './diagnostics/diagnostic.js';
export { type FormatDiagnosticOptions, formatDiagnostic } from './diagnostics/format.js';
export type { Result } from './diagnostics/result.js';
export { formatDuration, parseDuration } from './go/duration.js';
export { quoteGoString } from './go/quote.js';
export { unquoteGoString } from './go/unquote.js';
export type { JsonObject, JsonValue } from './json.js';
export {
  type QuantityInput,
  addQuantities,
  compareQuantities,
  quantityToNumber,
  subtractQuantities,
} from './quantity/arithmetic.js';
export { formatQuantity } from './quantity/format.js';
export { type ParseQuantityOptions, type QuantityCode, parseQuantity } from './quantity/parse.js';
export type { Quantity, QuantityFormat } from './quantity/quantity.js';
export { maskSecrets } from './secrets/mask.js';
export type { ChunkSource, ChunkStream } from './text/chunks.js';
export { decodeText } from './text/decode.js';
export { escapeControls } from './text/escape-controls.js';
export { type Version, compareVersions, parseVersion } from './version.js';
