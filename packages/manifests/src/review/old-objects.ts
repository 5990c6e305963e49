import type { JsonObject } from '@kubeparse/core';
import { partAt } from '@kubeparse/yaml/internal';
import { type Api, builtInKinds, groupOf } from '../api/versions.js';
import { identityOf } from './identity.js';

/** The objects of `against`, by their kind and name. */
export type OldObjects = ReadonlyMap<string, readonly JsonObject[]>;

/** Leaves out custom resources, and objects whose names the server makes up. */
export function indexOldObjects(objects: readonly JsonObject[]): OldObjects {
  const index = new Map<string, JsonObject[]>();
  for (const object of objects) {
    const { apiVersion = '', kind = '' } = identityOf(object);
    const apis = builtInKinds().get(kind) ?? [];
    const key = keyOf(object);
    if (!key || !apis.some((api) => groupOf(api.apiVersion) === groupOf(apiVersion))) continue;
    const known = index.get(key);
    if (known) known.push(object);
    else index.set(key, [object]);
  }
  return index;
}

/**
 * The old form of an object. A manifest may leave its namespace to kubectl, so a missing namespace
 * matches any, if only one object is left to choose.
 */
export function findOldObject(
  old: OldObjects,
  object: JsonObject,
  api: Api,
): JsonObject | undefined {
  const candidates = old.size > 0 ? old.get(keyOf(object)) : undefined;
  if (!candidates || !api.isNamespaced) return candidates?.at(-1);
  const { namespace } = identityOf(object);
  const same = candidates.findLast((other) => identityOf(other).namespace === namespace);
  if (same) return same;
  const possible = candidates.filter((other) => !namespace || !identityOf(other).namespace);
  return possible.length === 1 ? possible[0] : undefined;
}

function keyOf(object: JsonObject): string {
  const name = partAt(object, ['metadata', 'name']);
  return name ? JSON.stringify([object.kind, name]) : '';
}
