// Turns what Go printed of its own structs, as JSON or with `%+v` and `%#v`, into v1beta1's forms.
import {
  type JsonObject,
  type JsonValue,
  formatDuration,
  formatQuantity,
  parseQuantity,
} from '@kubeparse/core';
import { isJsonObject, setOwn } from '@kubeparse/core/internal';
import { bare, elementOf, fieldLike, fieldTypesOf } from '../../config/fields.js';
import { readDuration, readQuantity } from '../../flags/values/scalars.js';

/** The value as a field of the type holds it; nothing if it is nil, an address or out of shape. */
export function fromGo(value: JsonValue | undefined, notation: string): JsonValue | undefined {
  if (value === undefined || value === null) return undefined;
  const element = elementOf(notation);
  if (fieldTypesOf(notation))
    return isJsonObject(value) ? structFromGo(value, notation) : undefined;
  if (element === undefined) return scalarFromGo(value, notation);
  if (notation.startsWith('{}')) return isJsonObject(value) ? mapFromGo(value, element) : undefined;
  const items = Array.isArray(value) ? value.map((item) => fromGo(item, element)) : undefined;
  return items?.every((item) => item !== undefined) ? items : undefined;
}

function structFromGo(struct: JsonObject, notation: string): JsonObject {
  const result: JsonObject = {};
  for (const [key, child] of Object.entries(struct)) {
    const name = key === 'ResolverConfig' ? 'resolvConf' : fieldLike(key, notation);
    const value =
      name === undefined ? undefined : fromGo(child, fieldTypesOf(notation)?.[name] ?? '');
    if (name !== undefined && value !== undefined) result[name] = value;
  }
  return result;
}

/** A map with one value missing would pass for a whole one, so it is all or nothing. */
function mapFromGo(map: JsonObject, element: string): JsonObject | undefined {
  const result: JsonObject = {};
  for (const [key, child] of Object.entries(map)) {
    const value = fromGo(child, element);
    if (value === undefined) return undefined;
    setOwn(result, key, value);
  }
  return result;
}

function scalarFromGo(value: JsonValue, notation: string): JsonValue | undefined {
  switch (bare(notation)) {
    case 'string':
    case 'time':
      // `%+v` has no quotes, so a string that looks like a number or a boolean was read as one.
      return typeof value === 'object' ? undefined : String(value);
    case 'bool':
      return typeof value === 'boolean' ? value : undefined;
    case 'duration':
      return durationFromGo(isJsonObject(value) ? value.Duration : value);
    case 'durationOrNanoseconds':
      return typeof value === 'number' ? value : durationFromGo(value);
    case 'quantity':
      return quantityFromGo(value);
    default:
      return typeof value === 'number' ? value : undefined;
  }
}

function durationFromGo(value: JsonValue | undefined): JsonValue | undefined {
  if (typeof value === 'string') return readDuration(value).value;
  return typeof value === 'number' && Number.isFinite(value) ? formatDuration(value) : undefined;
}

/** Inside a map, `%+v` shows a quantity's insides: `{i:{value:100 scale:-3} d:{Dec:<nil>} s:100m ...}`. */
function quantityFromGo(value: JsonValue): JsonValue | undefined {
  if (typeof value !== 'object') return readQuantity(String(value)).value;
  if (!isJsonObject(value)) return undefined;
  const { i, d, s: text, Format: format } = value;
  if (text && typeof text !== 'object') return readQuantity(String(text)).value;
  if (!isJsonObject(i) || !isJsonObject(d) || d.Dec !== null) return undefined;
  const quantity = parseQuantity(`${JSON.stringify(i.value)}e${JSON.stringify(i.scale)}`);
  if (!quantity.ok) return undefined;
  const { coefficient, exponent } = quantity.value;
  return formatQuantity({
    coefficient,
    exponent,
    format: format === 'BinarySI' ? 'binary-si' : 'decimal-si',
  });
}
