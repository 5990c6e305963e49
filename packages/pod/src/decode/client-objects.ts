import type { SchemaType, StructType } from '@kubeparse/yaml/internal';

/** Generated clients put an underscore before a field whose name is a keyword in some language. */
const RENAMED = /^_(?:continue|default|enum|exec|from|int)$/;

/**
 * Undoes what a client such as `@kubernetes/client-node` does to the server's JSON: times that
 * became `Date`s, and renamed fields. Parts without either are shared. The schema bounds the depth.
 */
export function toWireForm(value: unknown, type: SchemaType): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (type.kind === 'scalar') return type.scalar.zero === null ? timeAsText(value) : value;
  if (Array.isArray(value)) return type.kind === 'list' ? listOf(value, type.element) : value;
  // A Pod's maps hold only strings and quantities.
  return type.kind === 'struct' ? structOf(value, type) : value;
}

/** A `Date` as the server would write it. Any other value is given back. */
export function timeAsText(value: unknown): unknown {
  // Unlike `instanceof`, this also knows the Dates of another realm, such as a test sandbox.
  if (Object.prototype.toString.call(value) !== '[object Date]') return value;
  const time = new Date(Number(value));
  return Number.isNaN(time.getTime()) ? String(time) : time.toISOString().replace('.000Z', 'Z');
}

function listOf(list: readonly unknown[], element: SchemaType): unknown {
  const converted = list.map((item) => toWireForm(item, element));
  return converted.every((item, index) => item === list[index]) ? list : converted;
}

function structOf(object: object, { fields }: StructType): object {
  const written = object as Readonly<Record<string, unknown>>;
  let copy: Record<string, unknown> | undefined;
  for (const key of Object.keys(written)) {
    const isRenamed = RENAMED.test(key) && written[key.slice(1)] === undefined;
    const field = fields.get(isRenamed ? key.slice(1) : key);
    if (!field || written[key] === undefined) continue;
    const converted = toWireForm(written[key], field.type);
    if (converted === written[key] && !isRenamed) continue;
    copy ??= { ...written };
    if (isRenamed) Reflect.deleteProperty(copy, key);
    copy[field.name] = converted;
  }
  return copy ?? object;
}
