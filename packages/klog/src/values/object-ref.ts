import type { JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';

/** Names a Kubernetes object. */
export interface ObjectRef {
  /** Absent for a cluster-wide object, such as a node. */
  namespace?: string;
  /** Its `metadata.name`. */
  name: string;
}

const TEXT_FORM = /^(?:([a-z\d][a-z\d-]*)\/)?([^\s/[\]{}<>]+)$/;

/**
 * Reads a field that names an object, alike for text logs (`"ns/name"`) and JSON logs
 * (`{"name":…,"namespace":…}`); `undefined` for any other value.
 *
 * @example
 * ```ts
 * import { toObjectRef } from 'kubeparse/klog';
 *
 * console.log(toObjectRef('shop/web-0')?.name); // web-0
 * console.log(toObjectRef({ name: 'web-0', namespace: 'shop' })?.name); // web-0
 * ```
 * @category Read values in records
 */
export function toObjectRef(value: JsonValue | undefined): ObjectRef | undefined {
  if (typeof value === 'string') {
    const match = TEXT_FORM.exec(value);
    return refOf(match?.[1], match?.[2]);
  }
  return isJsonObject(value) ? refOf(value.namespace, value.name) : undefined;
}

/**
 * Reads a field that lists objects, in any of klog's spellings: an array of text or of objects, or
 * `[ns/a ns/b]` before Kubernetes 1.28. Gives `undefined` unless every item names an object.
 *
 * @example
 * ```ts
 * import { toObjectRefs } from 'kubeparse/klog';
 *
 * console.log(toObjectRefs('[shop/web-0 shop/web-1]')?.length); // 2
 * ```
 * @category Read values in records
 */
export function toObjectRefs(value: JsonValue | undefined): ObjectRef[] | undefined {
  return readList(value, toObjectRef);
}

/** {@link toObjectRefs}, each as `namespace/name`. */
export function toObjectNames(value: JsonValue | undefined): string[] | undefined {
  return readList(value, toObjectName);
}

function readList<Item>(
  value: JsonValue | undefined,
  read: (item: JsonValue) => Item | undefined,
): Item[] | undefined {
  const isList = typeof value === 'string' && value.startsWith('[') && value.endsWith(']');
  const items = isList ? (value.slice(1, -1).match(/\S+/g) ?? []) : value;
  if (!Array.isArray(items)) return undefined;
  const list: Item[] = [];
  for (const written of items) {
    const item = read(written);
    if (item === undefined) return undefined;
    list.push(item);
  }
  return list;
}

/** {@link toObjectRef} as `namespace/name`. A text log has it so already, and then nothing is built. */
export function toObjectName(value: JsonValue | undefined): string | undefined {
  if (typeof value === 'string') return TEXT_FORM.test(value) ? value : undefined;
  const ref = toObjectRef(value);
  return ref?.namespace === undefined ? ref?.name : `${ref.namespace}/${ref.name}`;
}

function refOf(
  namespace: JsonValue | undefined,
  name: JsonValue | undefined,
): ObjectRef | undefined {
  if (typeof name !== 'string' || name === '') return undefined;
  return typeof namespace === 'string' && namespace !== '' ? { namespace, name } : { name };
}
