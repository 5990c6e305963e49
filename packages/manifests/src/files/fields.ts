import type { JsonValue } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';

/** The values at a dotted path, through every item of the lists on the way. A gap is `undefined`. */
export function valuesAt(root: JsonValue | undefined, path: string): (JsonValue | undefined)[] {
  let values = [root];
  for (const key of path.split('.')) {
    values = values.flatMap((value) => (isJsonObject(value) ? getOwn(value, key) : undefined));
  }
  return values;
}

/** The strings among {@link valuesAt}. */
export function stringsAt(root: JsonValue | undefined, path: string): string[] {
  return valuesAt(root, path).filter((value) => typeof value === 'string');
}
