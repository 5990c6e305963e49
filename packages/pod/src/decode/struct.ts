import type { JsonObject, Result } from '@kubeparse/core';
import { type StructType, compilePodSchema } from '@kubeparse/yaml/internal';
import { POD_SCHEMA } from '../generated/schema.js';
import { withPlainHeader } from '../header/read-header.js';

let compiled: StructType | undefined;

/** The schema of a Pod, compiled on first use so that importing the package costs nothing. */
export function podStruct(): StructType {
  return (compiled ??= compilePodSchema(POD_SCHEMA, 'Pod'));
}

/** Gives its type to a Pod or workload that was decoded, once its header has been checked. */
export function asDecoded<Value, Code extends string>(
  result: Result<JsonObject, Code>,
): Result<Value, Code> {
  const { value } = result;
  // The decoder has made it fit the schema, and the schema and the types come from one model.
  return (value ? { ...result, value: withPlainHeader(value) } : result) as Result<Value, Code>;
}
