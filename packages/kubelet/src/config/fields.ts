// Look-ups in the generated schema. A "notation" is a type as the schema writes it.
import { getOwn } from '@kubeparse/core/internal';
import { LIFETIMES, SCHEMA } from '../generated/field-table.js';

export const ROOT = 'KubeletConfiguration';
export const API_VERSION = 'kubelet.config.k8s.io/v1beta1';

/** The type without its marks. */
export const bare = (notation: string): string => notation.replace(/^\*|!$/g, '');

/** The fields of a struct; `undefined` for any other type. */
export function fieldTypesOf(notation: string): Readonly<Record<string, string>> | undefined {
  return getOwn(SCHEMA, bare(notation));
}

/** The type of the items of a list or the values of a map; `undefined` for any other type. */
export function elementOf(notation: string): string | undefined {
  return /^(?:\[\]|\{\})/.test(notation) ? bare(notation).slice(2) : undefined;
}

/** The notation of the field at a dotted path; empty if there is none. */
export function notationAt(path: string): string {
  return path
    .split('.')
    .reduce((parent, name) => getOwn(fieldTypesOf(parent) ?? {}, name) ?? '', ROOT);
}

export const isMap = (path: string): boolean => notationAt(path).startsWith('{}');

/** Whether a zero in a file is kept. Otherwise Go cannot tell it from an absent field. */
export function keepsZero(path: string, minor: number): boolean {
  return notationAt(path).startsWith('*') && (path !== 'resolvConf' || minor >= 23);
}

/** Whether a release has the field at a dotted path. */
export function hasField(path: string, minor: number): boolean {
  const [since = 0, removed = Infinity] = getOwn(LIFETIMES, path) ?? [];
  return minor >= since && minor < removed;
}

/** The field that a name stands for when case does not count, as in Go's JSON decoder. */
export function fieldLike(name: string, notation: string): string | undefined {
  const fieldTypes = fieldTypesOf(notation) ?? {};
  if (Object.hasOwn(fieldTypes, name)) return name;
  const lowered = name.toLowerCase();
  return Object.keys(fieldTypes).find((field) => field.toLowerCase() === lowered);
}

export const childPath = (parent: string, name: string): string =>
  parent === '' ? name : `${parent}.${name}`;
