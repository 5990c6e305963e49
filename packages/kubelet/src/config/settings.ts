// A configuration as a flat map, in which layers are easy to lay over one another.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { copyJson, getOwn, isJsonObject } from '@kubeparse/core/internal';
import { readDuration, readQuantity } from '../flags/values/scalars.js';
import type { KubeletConfiguration } from '../generated/configuration.js';
import { ROOT, bare, childPath, elementOf, fieldTypesOf } from './fields.js';

/** Values by dotted path. Structs are taken apart; maps and lists are single values. */
export type Settings = Map<string, JsonValue>;

/** Takes a configuration apart, without its header and without what is null. */
export function flatten(config: Readonly<KubeletConfiguration> | JsonObject): Settings {
  const settings: Settings = new Map();
  function visit(struct: object, notation: string, parent: string): void {
    for (const [name, value] of Object.entries(struct) as [string, JsonValue | undefined][]) {
      const path = childPath(parent, name);
      if (value === null || value === undefined || path === 'apiVersion' || path === 'kind')
        continue;
      const type = getOwn(fieldTypesOf(notation) ?? {}, name) ?? '';
      if (fieldTypesOf(type) && isJsonObject(value)) {
        const { size } = settings;
        visit(value, type, path);
        // `tracing: {}` turns tracing on.
        if (settings.size === size && type.startsWith('*')) settings.set(path, {});
      } else {
        settings.set(path, value);
      }
    }
  }
  visit(config, ROOT, '');
  return settings;
}

/** Puts known fields together again, sorted, in a tree that shares nothing with the settings. */
export function unflatten(settings: Settings): JsonObject {
  const root: JsonObject = {};
  for (const [path, value] of [...settings].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const names = path.split('.');
    const last = names.pop() ?? '';
    const parent = names.reduce((struct, name) => {
      const child = struct[name];
      return isJsonObject(child) ? child : (struct[name] = {});
    }, root);
    parent[last] = copy(value);
  }
  return root;
}

/** Only for what the schema has checked, or what was built from the tables. */
export const asConfig = (checked: JsonObject): KubeletConfiguration => checked;

export function copy<T extends JsonValue>(value: T): T {
  return typeof value === 'object' ? copyJson(value) : value;
}

/** Writes durations and quantities as the kubelet prints them once it has read them. */
export function canonical(value: JsonValue, notation: string): JsonValue {
  const [element, fieldTypes] = [elementOf(notation), fieldTypesOf(notation)];
  if (Array.isArray(value)) return value.map((item) => canonical(item, element ?? ''));
  if (isJsonObject(value)) {
    const entries = Object.entries(value).map(([key, child]): [string, JsonValue] => [
      key,
      canonical(child, element ?? getOwn(fieldTypes ?? {}, key) ?? ''),
    ]);
    return Object.fromEntries(entries);
  }
  if (bare(notation) === 'quantity') return readQuantity(String(value)).value ?? value;
  const isDuration = bare(notation).startsWith('duration') && typeof value === 'string';
  return isDuration ? (readDuration(value).value ?? value) : value;
}

/** Whether the value is Go's zero for a scalar field. Durations must be canonical. */
export function isZero(value: JsonValue, notation: string): boolean {
  return !value || (value === '0s' && bare(notation).startsWith('duration'));
}

export function isEmpty(value: JsonValue): boolean {
  return value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);
}

/** Where a key of a map stands, in sources and diagnostics. */
export const keyPath = (path: string, key: string): string => `${path}[${key}]`;
