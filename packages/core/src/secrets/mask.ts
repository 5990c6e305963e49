import { isJsonObject } from '../json.js';
import { dumpedValueAfter } from './dumped-values.js';
import { maskRefused } from './errors.js';
import { isSecretValue, maskNamedValues } from './named-values.js';
import { isSecretName } from './names.js';
import { maskSecretData } from './secret-data.js';
import { maskSentences } from './sentences.js';
import { MASK, maskShapes } from './shapes.js';

/** The fields that hold the value of what a `name` or a `path` beside them names. */
const VALUE_FIELDS: readonly string[] = ['value', 'before', 'after', 'default'];
/** A key such as `X-Key:abc`, which YAML gives when the space after a colon is missing. */
const NAME_BEFORE_VALUE = /^[\w./-]*:/;

/**
 * Gives a copy of a text or of plain data in which credentials read `<masked>`, for printing or
 * sharing. It masks the user part of URLs, bearer tokens, JWTs, private keys, the data of a Secret,
 * and the values of keys, variables and flags that are named like passwords or tokens.
 *
 * @example
 * ```ts
 * import { maskSecrets } from 'kubeparse/core';
 *
 * console.log(maskSecrets('dial postgres://app:pa/ss@db')); // dial postgres://<masked>@db
 * console.log(maskSecrets({ name: 'DB_PASSWORD', value: 'abc' }).value); // <masked>
 * ```
 * @category Show diagnostics
 */
export function maskSecrets(text: string): string;
export function maskSecrets<Data extends object>(data: Data): Data;
export function maskSecrets(value: unknown): unknown {
  return mask(value, '');
}

/** The masker for a piece of a document, which keeps the rest of this file out of a bundle. */
export function maskText(text: string): string {
  return maskNamedValues(maskShapes(text));
}

/** A key without the value that a missing space has joined to it. */
export function maskKey(key: string): string {
  return /^[\w./-]*$/.test(key) ? key : (NAME_BEFORE_VALUE.exec(key)?.[0] ?? '') + MASK;
}

/** `name` is the key that the value has in its parent, or the flag before it in a list. */
function mask(value: unknown, name: string): unknown {
  if (isSecretName(name) && !isSettings(value, name)) return maskWhole(value, name);
  if (typeof value === 'string') {
    const text = maskSecretData(maskShapes(maskRefused(value)));
    return maskSentences(maskNamedValues(text, dumpedValueAfter));
  }
  if (Array.isArray(value)) return value.map((item, index) => maskItem(item, value[index - 1]));
  if (!isJsonObject(value)) return value;
  const subject = [value.path, value.name].find((one) => typeof one === 'string');
  return mapEntries(value, (key, field) => {
    if (name === 'sources') return [maskText(key), maskSource(field, key)];
    if (value.kind === 'Secret' && /data$/i.test(key)) return [key, maskWhole(field, '')];
    return [maskText(key), mask(field, subject && VALUE_FIELDS.includes(key) ? subject : key)];
  });
}

/** A kubelet's `authorization` and a gate such as `CSIServiceAccountToken` hold no credential. */
function isSettings(value: unknown, name: string): boolean {
  if (!isJsonObject(value)) return false;
  if (name === 'authorization') return 'mode' in value || 'webhook' in value;
  return 'enabled' in value && 'setBy' in value;
}

function maskItem(item: unknown, before: unknown): unknown {
  if (typeof item !== 'string' || typeof before !== 'string') return mask(item, '');
  if (before === 'staticPodURLHeader') return maskKey(item);
  return mask(item, /^--?[\w.-]+$/.test(before) && !item.startsWith('--') ? before : '');
}

/** A kubelet's `sources` has, under the path of each setting, where it came from and its values. */
function maskSource(source: unknown, path: string): unknown {
  if (Array.isArray(source)) return source.map((item) => maskSource(item, path));
  if (!isJsonObject(source)) return source;
  return mapEntries(source, (key, field) => [
    key,
    key === 'value' ? mask(field, path) : maskSource(field, path),
  ]);
}

function maskWhole(value: unknown, name: string): unknown {
  if (Array.isArray(value)) return value.map((item) => maskWhole(item, ''));
  if (isJsonObject(value)) {
    return mapEntries(value, (key, field) => [maskKey(key), maskWhole(field, '')]);
  }
  if (typeof value === 'number') return MASK;
  if (typeof value !== 'string' || !isSecretValue(name, value)) return value;
  if (!name.endsWith('header')) return MASK;
  return value.replace(/[^,]+/g, (item) => item.slice(0, item.indexOf(':') + 1) + MASK);
}

function mapEntries(
  object: Readonly<Record<string, unknown>>,
  change: (key: string, value: unknown) => [string, unknown],
): Record<string, unknown> {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => change(key, value)));
}
