import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { compareKeys } from './key-order.js';
import { INDENT, formatString } from './strings.js';

/** kubectl puts a longer key, in bytes, after a `?`. No reader takes one of over 1,024 without it. */
const MAX_SIMPLE_KEY = 128;

/**
 * Writes objects as YAML documents in the style of `kubectl get -o yaml`, with sorted keys. kubectl
 * reads the text back as the same objects, because each string that it could take for something
 * else (`"yes"`, `"0644"`, `"1e3"`) is quoted.
 *
 * Values are taken as `JSON.stringify` takes them: a field that is `undefined` is left out, and a
 * `Date` becomes a string.
 *
 * @throws TypeError if an item is not an object, or has a cycle or a number that is not finite.
 * @category Read and write objects
 * @example
 * ```ts
 * import { formatObjects } from 'kubeparse/yaml';
 *
 * const text = formatObjects([{ kind: 'ConfigMap', apiVersion: 'v1', data: { mode: '0644' } }]);
 * console.log(JSON.stringify(text)); // "apiVersion: v1\ndata:\n  mode: \"0644\"\nkind: ConfigMap\n"
 * ```
 */
export function formatObjects(objects: Iterable<object>): string {
  return [...objects].map((object) => formatNode(toJson(object), 0, 0)).join('---\n');
}

function toJson(object: object): JsonObject {
  const text = JSON.stringify(object, (key, value: unknown) => {
    if (typeof value !== 'number' || Number.isFinite(value)) return value;
    throw new TypeError(`The field ${key} is ${value}, which Kubernetes cannot hold`);
  });
  const value: unknown = isJsonObject(object) ? JSON.parse(text) : undefined;
  if (!isJsonObject(value)) throw new TypeError('formatObjects takes a list of objects');
  return value;
}

/** Writes a node from `column` to the end of its last line. Its later lines start at `indent`. */
function formatNode(value: JsonValue, indent: number, column: number): string {
  if (typeof value === 'string') return formatString(value, indent, column);
  if (!isBlock(value)) return `${JSON.stringify(value)}\n`;
  const inner = indent + INDENT;
  const entries = Array.isArray(value)
    ? value.map((item) => `- ${formatNode(item, inner, inner)}`)
    : Object.entries(value)
        .sort(([a], [b]) => compareKeys(a, b))
        .map(([key, child]) => formatEntry(key, child, indent));
  return entries.join(' '.repeat(indent));
}

function formatEntry(key: string, value: JsonValue, indent: number): string {
  const inner = indent + INDENT;
  if (key.includes('\n') || new TextEncoder().encode(key).length > MAX_SIMPLE_KEY) {
    const name = formatString(key, inner, inner);
    return `? ${name}${' '.repeat(indent)}: ${formatNode(value, inner, inner)}`;
  }
  const name = `${formatString(key, inner, -Infinity).trimEnd()}:`;
  if (!isBlock(value)) {
    return `${name} ${formatNode(value, inner, indent + Array.from(name).length + 1)}`;
  }
  // The dashes of a list stand under its key.
  const below = Array.isArray(value) ? indent : inner;
  return `${name}\n${' '.repeat(below)}${formatNode(value, below, below)}`;
}

function isBlock(value: JsonValue): value is JsonObject | JsonValue[] {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}
