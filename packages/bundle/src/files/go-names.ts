// Old releases of kubectl dumped Go's own structs: `Items` and `Spec`, and no `metadata` or `kind`.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';

/** The capitals that a name starts with. In `APIVersion`, the last of them starts the next word. */
const LEADING_CAPITALS = /^[A-Z](?:[A-Z]*(?![a-z]))?/;

/** An item of such a dump as the API writes it. The fields of its metadata already have their names. */
export function fromGoNames(item: JsonObject): JsonObject {
  const entries = Object.entries(item);
  const isOwn = ([key]: [string, JsonValue]): boolean => LEADING_CAPITALS.test(key);
  const metadata = Object.fromEntries(entries.filter((entry) => !isOwn(entry)));
  return { ...renameFields(entries.filter(isOwn)), metadata };
}

/** Go writes every field, also those that were never set. */
function renameFields(entries: readonly [string, JsonValue][]): JsonObject {
  const set = entries.filter(([, value]) => value !== null && value !== '');
  return Object.fromEntries(set.map(([key, value]) => [nameOf(key), rename(value)]));
}

function rename(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(rename);
  return isJsonObject(value) ? renameFields(Object.entries(value)) : value;
}

function nameOf(goName: string): string {
  if (goName === 'LastTerminationState') return 'lastState';
  return goName.replace(LEADING_CAPITALS, (capitals) => capitals.toLowerCase());
}
