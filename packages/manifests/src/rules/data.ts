// Follows `ValidateConfigMap` and `ValidateSecret` in upstream's pkg/apis/core/validation.
// No message here quotes a value.
import { getOwn } from '@kubeparse/core/internal';
import { DATA_KEY, type Site, checkFormat } from '@kubeparse/pod/internal';
import type { Base64, ConfigMap, Secret } from './types.js';

const MAX_BYTES = 1024 * 1024;
const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';

/** The keys that each type of Secret must have. */
const NEEDED_KEYS: Readonly<Record<string, readonly string[]>> = {
  'kubernetes.io/basic-auth': ['username', 'password'],
  'kubernetes.io/dockercfg': ['.dockercfg'],
  'kubernetes.io/dockerconfigjson': ['.dockerconfigjson'],
  'kubernetes.io/ssh-auth': ['ssh-privatekey'],
  'kubernetes.io/tls': ['tls.crt', 'tls.key'],
};

/** A value as the server stores it, and the field that it was written in. */
type Entries = Map<string, { field: string; bytes: Uint8Array }>;

/** Checks the keys and the size of a ConfigMap. */
export function checkConfigMap(root: Site, { data = {}, binaryData = {} }: ConfigMap): void {
  checkEntries(root, entriesOf(binaryData, 'binaryData', data, 'data'), 'ConfigMap');
  for (const key of Object.keys(data).filter((key) => Object.hasOwn(binaryData, key))) {
    root.at('data').entry(key).key().invalid('`binaryData` has this key too; keep one');
  }
}

/** Checks the keys and the size of a Secret, and that it holds what its type needs. */
export function checkSecret(root: Site, secret: Secret): void {
  const { type = '', metadata } = secret;
  const entries = secretEntriesOf(secret);
  checkEntries(root, entries, 'Secret');

  if (
    type === 'kubernetes.io/service-account-token' &&
    !metadata?.annotations?.[ACCOUNT_ANNOTATION]
  ) {
    const entry = root.at('metadata', 'annotations').entry(ACCOUNT_ANNOTATION);
    entry.required(`a Secret of this type needs the annotation \`${ACCOUNT_ANNOTATION}\``);
  }
  const keys = getOwn(NEEDED_KEYS, type) ?? [];
  const needsOne = type === 'kubernetes.io/basic-auth';
  if (needsOne && keys.some((key) => entries.has(key))) return;
  for (const key of keys) {
    const entry = entries.get(key);
    const named = root.at('data').entry(key);
    const site = entry
      ? root.at(entry.field).entry(key).namedAs(named)
      : root.at('type').namedAs(named);
    if (!entry || (key === 'ssh-privatekey' && entry.bytes.length === 0)) {
      const wanted = needsOne ? keys.join('` or `') : key;
      site.required(`a Secret of the type \`${type}\` needs a value for \`${wanted}\``);
    } else if (key.startsWith('.docker') && !isJsonMap(entry.bytes)) {
      site.invalid(`this must be a JSON object${entry.field === 'data' ? ', in base64' : ''}`);
    }
  }
}

/** Reports a change to a ConfigMap that was marked immutable. */
export function checkConfigMapUpdate(root: Site, before: ConfigMap, after: ConfigMap): void {
  if (!checkStaysImmutable(root, before, after)) return;
  const textOf = ({ data = {} }: ConfigMap): Entries => entriesOf({}, '', data, 'data');
  const binaryOf = ({ binaryData = {} }: ConfigMap): Entries => entriesOf(binaryData, 'binaryData');
  checkSameEntries(root.at('data'), textOf(before), textOf(after));
  checkSameEntries(root.at('binaryData'), binaryOf(before), binaryOf(after));
}

/** Reports a change of a Secret's type, and of the data of one that was marked immutable. */
export function checkSecretUpdate(root: Site, before: Secret, after: Secret): void {
  const typeOf = ({ type = '' }: Secret): string => (type === '' ? 'Opaque' : type);
  if (typeOf(before) !== typeOf(after)) {
    root.at('type').invalid('this cannot change; delete the Secret and create it again');
  }
  if (!checkStaysImmutable(root, before, after)) return;
  const site = root.at(after.data ? 'data' : 'stringData').namedAs(root.at('data'));
  checkSameEntries(site, secretEntriesOf(before), secretEntriesOf(after));
}

/** Tells whether the old object is immutable, and reports if the new one is not. */
function checkStaysImmutable(
  root: Site,
  before: ConfigMap | Secret,
  after: ConfigMap | Secret,
): boolean {
  if (before.immutable && !after.immutable) {
    root.at('immutable').forbidden('`immutable: true` cannot be taken back');
  }
  return before.immutable ?? false;
}

function checkSameEntries(site: Site, before: Entries, after: Entries): void {
  const isSame = [...after].every(([key, { bytes }]) => {
    const old = before.get(key)?.bytes;
    return old?.length === bytes.length && old.every((byte, index) => byte === bytes[index]);
  });
  if (isSame && before.size === after.size) return;
  site.forbidden('the old object has `immutable: true`; give the new data a new name');
}

function checkEntries(root: Site, entries: Entries, kind: string): void {
  let size = 0;
  for (const [key, { field, bytes }] of entries) {
    const named = root.at(field === 'stringData' ? 'data' : field).entry(key);
    checkFormat(root.at(field).entry(key).key().namedAs(named), key, DATA_KEY);
    size += bytes.length;
  }
  if (size <= MAX_BYTES) return;
  const message = `the values have ${size} bytes in all; a ${kind} holds at most ${MAX_BYTES}`;
  root.at('data').key().add('pod/too-long', message);
}

function secretEntriesOf({ data = {}, stringData = {} }: Secret): Entries {
  return entriesOf(data, 'data', stringData, 'stringData');
}

/** Where both fields have a key, the text wins. */
function entriesOf(
  binary: Record<string, Base64>,
  binaryField: string,
  text: Record<string, string> = {},
  textField = '',
): Entries {
  const entries: Entries = new Map();
  for (const [key, value] of Object.entries(binary)) {
    const bytes = typeof value === 'string' ? fromBase64(value) : Uint8Array.from(value);
    entries.set(key, { field: binaryField, bytes });
  }
  const encoder = new TextEncoder();
  for (const [key, value] of Object.entries(text)) {
    entries.set(key, { field: textField, bytes: encoder.encode(value) });
  }
  return entries;
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
}

/** Go reads `null` into a map too. */
function isJsonMap(bytes: Uint8Array): boolean {
  try {
    const value: unknown = JSON.parse(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes));
    return typeof value === 'object' && !Array.isArray(value);
  } catch {
    return false;
  }
}
