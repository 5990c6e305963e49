import type { JsonObject } from '@kubeparse/core';
import { partAt } from '@kubeparse/yaml/internal';
import { builtInKinds, groupOf } from '../api/versions.js';
import { identityOf } from './identity.js';

/** The objects of `against`: by their kind and name, and then by their namespace or `''`. */
export type OldObjects = ReadonlyMap<string, ReadonlyMap<string, JsonObject>>;

/** Leaves out custom resources, and objects whose names the server makes up. */
export function indexOldObjects(objects: readonly JsonObject[]): OldObjects {
  const index = new Map<string, Map<string, JsonObject>>();
  for (const object of objects) {
    const { apiVersion = '', kind = '', namespace = '' } = identityOf(object);
    const api = builtInKinds()
      .get(kind)
      ?.find((one) => groupOf(one.apiVersion) === groupOf(apiVersion));
    const key = keyOf(object);
    if (!key || !api) continue;
    const namespaces = index.get(key) ?? new Map<string, JsonObject>();
    index.set(key, namespaces.set(api.isNamespaced ? namespace : '', object));
  }
  return index;
}

/**
 * The old form of an object. A manifest may leave its namespace to kubectl, so a missing namespace
 * matches any, if only one object is left to choose.
 */
export function findOldObject(old: OldObjects, object: JsonObject): JsonObject | undefined {
  const namespaces = old.size > 0 ? old.get(keyOf(object)) : undefined;
  if (!namespaces) return undefined;
  const { namespace = '' } = identityOf(object);
  const [only] = namespace === '' && namespaces.size === 1 ? namespaces.values() : [];
  return namespaces.get(namespace) ?? namespaces.get('') ?? only;
}

function keyOf(object: JsonObject): string {
  const name = partAt(object, ['metadata', 'name']);
  return name ? JSON.stringify([object.kind, name]) : '';
}
