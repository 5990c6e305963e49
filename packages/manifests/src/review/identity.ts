import type { JsonObject } from '@kubeparse/core';
import { partAt } from '@kubeparse/yaml/internal';
import type { ReviewedObject } from './types.js';

type Identity = Pick<ReviewedObject, 'apiVersion' | 'kind' | 'name' | 'namespace'>;

/** What an object says that it is, as far as it says so in strings. */
export function identityOf(object: JsonObject): Identity {
  const textAt = (...steps: string[]): string | undefined => {
    const value = partAt(object, steps);
    return typeof value === 'string' && value !== '' ? value : undefined;
  };
  const [apiVersion, kind] = [textAt('apiVersion'), textAt('kind')];
  const name = textAt('metadata', 'name') ?? textAt('metadata', 'generateName');
  const namespace = textAt('metadata', 'namespace');
  return {
    ...(apiVersion && { apiVersion }),
    ...(kind && { kind }),
    ...(name && { name }),
    ...(namespace && { namespace }),
  };
}

/** The longest name that Kubernetes allows. A longer one must not fill every finding. */
const MAX_NAME = 253;

/** Such as `Deployment shop/cart`. Empty if the object has neither a kind nor a name. */
export function labelOf({ kind, name, namespace }: Identity): string {
  const join = (parts: (string | undefined)[], separator: string): string =>
    parts.filter(Boolean).join(separator);
  const [first, second, third] = [kind, name && namespace, name].map((part) =>
    part?.slice(0, MAX_NAME),
  );
  return join([first, join([second, third], '/')], ' ');
}
