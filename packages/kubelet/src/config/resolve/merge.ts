// The two halves of how drop-ins are merged: as JSON, and then into Go's structs.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject, setOwn } from '@kubeparse/core/internal';
import { elementOf, fieldLike, fieldTypesOf } from '../fields.js';

/** RFC 7386: maps merge, null deletes and anything else replaces. Neither argument is changed. */
export function mergePatch(target: JsonValue | undefined, patch: JsonObject): JsonObject {
  const merged: JsonObject = isJsonObject(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) Reflect.deleteProperty(merged, key);
    else setOwn(merged, key, isJsonObject(value) ? mergePatch(getOwn(merged, key), value) : value);
  }
  return merged;
}

/**
 * Gives each field its proper spelling, in a copy. The merged JSON has sorted keys, and Go's decoder
 * ignores case, so of two spellings the one that sorts last wins. Unknown fields are left out.
 */
export function foldCase(struct: JsonObject, notation: string): JsonObject {
  const folded: JsonObject = {};
  for (const key of Object.keys(struct).sort()) {
    const name = fieldLike(key, notation);
    if (name === undefined) continue;
    const value = foldValue(struct[key] ?? null, fieldTypesOf(notation)?.[name] ?? '');
    const earlier = folded[name];
    folded[name] = isJsonObject(value) && earlier ? mergePatch(earlier, value) : value;
  }
  return folded;
}

function foldValue(value: JsonValue, notation: string): JsonValue {
  const element = elementOf(notation);
  if (Array.isArray(value) && element !== undefined) {
    return value.map((item) => foldValue(item, element));
  }
  return isJsonObject(value) && fieldTypesOf(notation) ? foldCase(value, notation) : value;
}
