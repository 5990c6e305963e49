import type { JsonObject } from '@kubeparse/core';
import { errorOf, isJsonObject } from '@kubeparse/core/internal';
import { partAt } from '@kubeparse/yaml/internal';
import { builtInKinds, groupOf } from '../api/versions.js';
import { identityOf } from './identity.js';
import type { ManifestDiagnostic } from './types.js';

/** The objects of `against`: by their kind and name, and then by their namespace or `''`. */
export type OldObjects = ReadonlyMap<string, ReadonlyMap<string, JsonObject>>;

/** Leaves out custom resources, and objects whose names the server makes up. */
export function indexOldObjects(objects: readonly object[]): OldObjects {
  const index = new Map<string, Map<string, JsonObject>>();
  for (const object of objects.filter(isJsonObject)) {
    const { apiVersion = '', kind = '', namespace = '' } = identityOf(object);
    const api = builtInKinds()
      .get(kind)
      ?.find((one) => apiVersion === '' || groupOf(one.apiVersion) === groupOf(apiVersion));
    const key = keyOf(object);
    if (!key || !api) continue;
    const namespaces = index.get(key) ?? new Map<string, JsonObject>();
    index.set(key, namespaces.set(api.isNamespaced ? namespace : '', object));
  }
  return index;
}

/**
 * The old objects that may be this one. A manifest may leave its namespace to kubectl, so a missing
 * namespace matches any.
 */
export function findOldObjects(old: OldObjects, object: JsonObject): JsonObject[] {
  const namespaces = old.size > 0 ? old.get(keyOf(object)) : undefined;
  if (!namespaces) return [];
  const { namespace = '' } = identityOf(object);
  const exact = namespaces.get(namespace) ?? namespaces.get('');
  if (exact) return [exact];
  return namespace === '' ? [...namespaces.values()] : [];
}

/** The error for an entry of `against` that is not one object, and so would match nothing. */
export function checkOldObjects(objects: readonly object[]): ManifestDiagnostic[] {
  const index = objects.findIndex((object) => {
    const { kind, name } = identityOf(isJsonObject(object) ? object : {});
    return !kind || (!name && (kind === 'Status' || kind.endsWith('List')));
  });
  if (index < 0) return [];
  const message = `\`against[${index}]\` is a list or a Status, or has no \`kind\`; give the objects that \`parseObjects\` reads`;
  return [errorOf('manifests/not-compared', message)];
}

function keyOf(object: JsonObject): string {
  const name = partAt(object, ['metadata', 'name']);
  return name ? JSON.stringify([object.kind, name]) : '';
}
