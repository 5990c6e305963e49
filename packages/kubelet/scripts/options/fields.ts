import type { JsonObject, JsonValue } from '@kubeparse/core';
import { minorOf, oldestMinor } from '../releases.js';
import { type ObservedField, amendments, fields, observedDefaults } from './data.js';

export const ROOT = 'KubeletConfiguration';

const NOTATIONS: Record<string, string> = {
  boolean: 'bool',
  'duration|nanoseconds': 'durationOrNanoseconds',
  float64: 'float',
};
/** The kubelet derives these from `--cert-dir` after all else, so they are no defaults. */
const DERIVED = new Set(['tlsCertFile', 'tlsPrivateKeyFile']);

/** The members of the struct at `parent`; the root's path is empty. */
export function membersOf(parent: string): { name: string; path: string; field: ObservedField }[] {
  const prefix = parent && `${parent}.`;
  return Object.entries(fields)
    .filter(([path]) => path.startsWith(prefix) && !path.includes('.', prefix.length))
    .map(([path, field]) => ({ name: path.slice(prefix.length), path, field }));
}

export function isRequired(parent: string, name: string): boolean {
  return amendments.itemTypes[parent]?.required.includes(name) ?? false;
}

/** The structs in the notation of the schema decoder. A nested one is named by its path. */
export function schema(): Record<string, Record<string, string>> {
  const structs: Record<string, Record<string, string>> = {};
  function notationOf(type: string, path: string): string {
    const [, collection, element = ''] = /^(list|map)<(.*)>$/.exec(type) ?? [];
    if (collection) return (collection === 'list' ? '[]' : '{}') + notationOf(element, `${path}[]`);
    return type === 'object' ? structOf(path) : (NOTATIONS[type] ?? type);
  }
  function structOf(parent: string): string {
    const name = amendments.itemTypes[parent]?.name ?? (parent || ROOT);
    const members = (structs[name] = parent ? {} : { apiVersion: 'string', kind: 'string' });
    for (const { name: member, path, field } of membersOf(parent)) {
      const required = isRequired(parent, member) ? '!' : '';
      const notation = (field.pointer ? '*' : '') + notationOf(field.type, path) + required;
      Object.assign(members, { [member]: notation });
    }
    return name;
  }
  structOf('');
  return structs;
}

/** The first release with a field and the first without, for those that not every release has. */
export function lifetimes(): Record<string, number[]> {
  return Object.fromEntries(
    Object.entries(fields)
      .filter(([, { since, removed }]) => minorOf(since) > oldestMinor || removed !== null)
      .filter(([path]) => !path.includes('[]'))
      .map(([path, { since, removed }]) => [path, [since, removed ?? []].flat().map(minorOf)]),
  );
}

/** The newest observed defaults by path: with a file, and those that differ without one. */
export function defaults(): Record<'withFile' | 'flagsOnly', JsonObject> {
  const newest = observedDefaults.at(-1);
  const withFile = flatten(newest?.withFile ?? {}, '');
  const flagsOnly = flatten(newest?.flagsOnly ?? {}, '');
  const isSet = ([path, value]: [string, JsonValue]): boolean =>
    value !== null && value !== '' && !DERIVED.has(path);
  const differs = ([path, value]: [string, JsonValue]): boolean =>
    value !== null && JSON.stringify(value) !== JSON.stringify(withFile[path]);
  return {
    withFile: Object.fromEntries(Object.entries(withFile).filter(isSet)),
    flagsOnly: Object.fromEntries(Object.entries(flagsOnly).filter(differs)),
  };
}

/** The defaults that changed, as pairs of a release and the value from it on. */
export function defaultHistory(): Record<string, [number, JsonValue][]> {
  return Object.fromEntries(
    Object.entries(amendments.defaults).map(([path, values]) => [
      path,
      Object.entries(values).map(([version, value]) => [minorOf(version), value]),
    ]),
  );
}

function flatten(object: JsonObject, prefix: string): JsonObject {
  const flat: JsonObject = {};
  for (const [name, value] of Object.entries(object)) {
    const path = prefix + name;
    const isStruct = fields[path]?.type === 'object' && value !== null;
    Object.assign(flat, isStruct ? flatten(value as JsonObject, `${path}.`) : { [path]: value });
  }
  return flat;
}
