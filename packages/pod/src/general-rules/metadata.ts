import { excerpt } from '@kubeparse/core/internal';
import type { ManagedFieldsEntry, ObjectMeta, OwnerReference } from '../generated/types.js';
import { checkFormat, checkIfSet, checkLength } from './checks.js';
import {
  ANNOTATION_KEY,
  DNS_LABEL,
  type Format,
  QUALIFIED_NAME,
  asPrefix,
  byteLength,
} from './formats.js';
import { checkLabels } from './labels.js';
import type { Site } from './site.js';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const MAX_GENERATED_PREFIX = 58;
const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];
const MAX_MANAGER = 128;
const MAX_SUBRESOURCE = 256;

const MANAGER: Format = {
  test: (text) => !/[\p{C}\p{Z}]/u.test(text.replaceAll(' ', '')),
  expected: 'the name of a manager: use printable characters',
};

/** The name that an object will have, with a stand-in for the random part of a generated one. */
export function nameOf({ name, generateName }: ObjectMeta): string {
  if (name || !generateName) return name ?? '';
  return `${generateName.slice(0, MAX_GENERATED_PREFIX)}xxxxx`;
}

/** The site of what gave an object its name, under the path `name` that the server reports. */
export function nameSite(site: Site, metadata: ObjectMeta): Site {
  return site.at(metadata.name ? 'name' : 'generateName').namedAs(site.at('name'));
}

/**
 * Checks the metadata of an object of any kind, given the format that the kind asks of a name.
 * `anyFinalizer` is for the API groups that accept a finalizer without a prefix.
 */
export function checkMetadata(
  site: Site,
  metadata: ObjectMeta,
  nameFormat: Format,
  { anyFinalizer = false } = {},
): void {
  const name = nameOf(metadata);
  if (name) checkFormat(nameSite(site, metadata), name, nameFormat);
  else site.at('name').required('`metadata` needs a `name` or a `generateName`');
  const { generateName, ownerReferences, finalizers, managedFields } = metadata;
  if (generateName) checkFormat(site.at('generateName'), generateName, asPrefix(nameFormat));
  checkIfSet(site.at('namespace'), metadata.namespace, DNS_LABEL);
  if (ownerReferences) checkOwners(site.at('ownerReferences'), ownerReferences);
  if (finalizers) checkFinalizers(site.at('finalizers'), finalizers, anyFinalizer);
  if (managedFields) checkManagedFields(site.at('managedFields'), managedFields);
  checkLabelsAndAnnotations(site, metadata);
}

/** Checks the labels, and the rules that hold for the annotations of any object. */
export function checkLabelsAndAnnotations(site: Site, metadata: ObjectMeta): void {
  checkLabels(site.at('labels'), metadata.labels);
  if (!metadata.annotations) return;
  const annotations = site.at('annotations');
  let size = 0;
  for (const [key, value] of Object.entries(metadata.annotations)) {
    checkFormat(annotations.entry(key).key().namedAs(annotations), key, ANNOTATION_KEY);
    size += byteLength(key) + byteLength(value);
  }
  if (size > MAX_ANNOTATION_BYTES) {
    const message = `the annotations have ${size} bytes in all; at most ${MAX_ANNOTATION_BYTES} are allowed`;
    annotations.key().add('pod/too-long', message);
  }
}

/** Only the decoder of Pods and workloads fills in the fields that an owner lacks. */
function checkOwners(site: Site, owners: Partial<OwnerReference>[]): void {
  const seen = new Set<string>();
  let controller: string | undefined;
  for (const [owner, item] of site.each(owners)) {
    // The server removes exact repeats before it judges.
    const identity = JSON.stringify(Object.entries(owner).sort());
    if (seen.has(identity)) continue;
    seen.add(identity);

    const { apiVersion = '' } = owner;
    const parts = apiVersion.split('/');
    if (parts.length > 2 || parts.at(-1) === '') {
      item.at('apiVersion').invalid('an owner needs an `apiVersion` such as `v1` or `apps/v1`');
    }
    for (const name of ['kind', 'name', 'uid'] as const) {
      if (!owner[name]) item.at(name).invalid(`an owner needs a \`${name}\``);
    }
    if (owner.kind === 'Event' && /^\/?v1$/.test(apiVersion)) {
      item.at('kind').namedAs(site).invalid('an Event cannot own other objects');
    }
    if (!owner.controller) continue;
    if (controller !== undefined) {
      const message = `only one owner can be the controller, and ${excerpt(controller)} already is`;
      item.at('controller').namedAs(site).invalid(message);
    }
    controller ??= owner.name ?? '';
  }
}

function checkFinalizers(site: Site, finalizers: string[], anyFinalizer: boolean): void {
  for (const [name, item] of site.each(finalizers)) {
    checkFormat(item.namedAs(site), name, QUALIFIED_NAME);
    if (!anyFinalizer && !name.includes('/') && !STANDARD_FINALIZERS.includes(name)) {
      item.invalid(`the finalizer ${excerpt(name)} needs a prefix such as \`example.com/\``);
    }
  }
  if (finalizers.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    site.invalid('`orphan` and `foregroundDeletion` contradict each other; keep one');
  }
}

/** The server discards the list if it cannot read an entry, and each entry that owns nothing. */
function checkManagedFields(site: Site, entries: ManagedFieldsEntry[]): void {
  const isReadable = ({ operation, apiVersion, fieldsType }: ManagedFieldsEntry): boolean =>
    (operation === 'Apply' || operation === 'Update') && !!apiVersion && fieldsType === 'FieldsV1';
  if (!entries.every(isReadable)) return;
  for (const [{ manager, subresource, fieldsV1 }, item] of site.each(entries)) {
    if (Object.keys(fieldsV1 ?? {}).length === 0) continue;
    checkFormat(item.at('manager'), manager, MANAGER);
    checkLength(item.at('manager'), manager, MAX_MANAGER);
    checkLength(item.at('subresource'), subresource, MAX_SUBRESOURCE);
  }
}
