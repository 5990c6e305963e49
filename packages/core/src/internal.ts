// For kubeparse's own packages only: outside the compatibility promise.
export { collect } from './collector.js';
export { type Place, errorOf, warningOf } from './diagnostics/diagnostic.js';
export { withoutJoinedValues } from './diagnostics/joined-values.js';
export { HIDDEN, excerpt } from './diagnostics/excerpt.js';
export { failure, resultOf } from './diagnostics/result.js';
export { didYouMean, nearestName } from './diagnostics/suggest.js';
export { isMappedIpv4, parseIp } from './formats/ip.js';
export { isDnsName, isDnsPart, isLabelKey, isLabelValue, isWord } from './formats/names.js';
export { isSysctlName, normalizeSysctl, sysctlNamespace } from './formats/sysctl.js';
export { closingQuote, unescapeGo } from './go/unquote.js';
export { copyJson, getOwn, isJsonObject, setOwn } from './json.js';
export { limitOf } from './limit.js';
export { roundQuantityUp } from './quantity/quantity.js';
export { hasSignOfSecret, isFreeOfSecrets } from './secrets/documents.js';
export { maskKey } from './secrets/mask.js';
export { isSecretName } from './secrets/names.js';
export { MASK } from './secrets/shapes.js';
export {
  type ChunkDecoder,
  type DecodedPiece,
  type Encoding,
  createChunkDecoder,
} from './text/decode.js';
export { chunksOf } from './text/chunks.js';
export { detach } from './text/detach.js';
export { createTopList } from './top-list.js';
export { nearestMinor } from './version.js';
