import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { ReviewedObject } from './types.js';

type Identity = Pick<ReviewedObject, 'apiVersion' | 'kind' | 'name' | 'namespace'>;

/** What an object says that it is, as far as it says so in strings. */
export function identityOf(object: JsonObject): Identity {
  const identity: Identity = {};
  const take = (field: keyof Identity, value: JsonValue | undefined): void => {
    if (typeof value === 'string' && value !== '') identity[field] ??= value;
  };
  const metadata = isJsonObject(object.metadata) ? object.metadata : {};
  take('apiVersion', object.apiVersion);
  take('kind', object.kind);
  take('name', metadata.name);
  take('name', metadata.generateName);
  take('namespace', metadata.namespace);
  return identity;
}

/** The longest name that Kubernetes allows. A longer one must not fill every finding. */
const MAX_NAME = 253;

/** Such as `Deployment shop/cart`. Empty if the object has neither a kind nor a name. */
export function labelOf({ kind, name, namespace }: Identity): string {
  const fullName =
    name && [namespace, name].flatMap((part) => part?.slice(0, MAX_NAME) ?? []).join('/');
  return [kind?.slice(0, MAX_NAME), fullName].filter(Boolean).join(' ');
}
