export { type DecodeCode, type DecodeOptions, decodeSource, decodeValue } from './decode.js';
export { suggestWord } from './suggest.js';
export { formatPath } from './path.js';
export {
  type Schema,
  type SchemaRows,
  type SchemaType,
  type StructType,
  compilePodSchema,
  compileSchema,
  splitRow,
  zeroOf,
} from './schema.js';
