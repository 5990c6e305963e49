import { compareQuantities } from '@kubeparse/core';
import type { Release } from '../../defaults/release.js';
import type {
  EphemeralVolumeSource,
  PersistentVolumeClaimSpec,
  TypedObjectReference,
} from '../../generated/types.js';
import { checkChoice, checkIfSet, given, need } from '../../general-rules/checks.js';
import { DNS_LABEL, DNS_SUBDOMAIN } from '../../general-rules/formats.js';
import { checkSelector } from '../../general-rules/labels.js';
import { checkLabelsAndAnnotations } from '../../general-rules/metadata.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

const ACCESS_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany'];
const EXCLUSIVE = 'ReadWriteOncePod';
/** The fields of metadata that Go holds as values, in which a zero is the same as nothing. */
const ZERO_IS_UNSET = [
  'name',
  'generateName',
  'namespace',
  'selfLink',
  'uid',
  'resourceVersion',
  'generation',
  'creationTimestamp',
  'deletionTimestamp',
] as const;
const NEVER_ALLOWED = [
  'deletionGracePeriodSeconds',
  'ownerReferences',
  'finalizers',
  'managedFields',
] as const;

/** Checks a volume whose claim is made for the Pod and deleted with it. */
export function checkEphemeralVolume(
  site: Site,
  volume: EphemeralVolumeSource,
  { release }: Scope,
): void {
  need(site, volume, 'volumeClaimTemplate');
  if (!volume.volumeClaimTemplate) return;
  const template = site.at('volumeClaimTemplate');
  const { metadata = {}, spec } = volume.volumeClaimTemplate;
  checkLabelsAndAnnotations(template.at('metadata'), metadata);
  for (const name of [
    ...ZERO_IS_UNSET.filter((name) => metadata[name]),
    ...given(metadata, NEVER_ALLOWED),
  ]) {
    template
      .at('metadata', name)
      .forbidden('a claim template can only have `labels` and `annotations`');
  }
  checkClaimSpec(template.at('spec'), spec, release);
}

/** Checks what a PersistentVolumeClaim asks for. */
export function checkClaimSpec(
  site: Site,
  spec: PersistentVolumeClaimSpec,
  release: Release,
): void {
  const { accessModes = [], dataSource, dataSourceRef } = spec;
  const modes = site.at('accessModes');
  const choices = release.enables('ReadWriteOncePod') ? [...ACCESS_MODES, EXCLUSIVE] : ACCESS_MODES;
  need(site, spec, 'accessModes');
  for (const [mode, item] of modes.each(accessModes))
    checkChoice(item.namedAs(modes), mode, choices);
  if (accessModes.includes(EXCLUSIVE) && accessModes.some((mode) => ACCESS_MODES.includes(mode))) {
    modes.forbidden(`\`${EXCLUSIVE}\` cannot be combined with other modes`);
  }

  const size = spec.resources?.requests?.storage;
  const storage = site.at('resources', 'requests').entry('storage');
  if (size === undefined) storage.required('a claim needs a size in `resources.requests.storage`');
  else if (compareQuantities(size, 0) <= 0) storage.invalid('the size must be more than 0');

  checkSelector(site.at('selector'), spec.selector);
  checkChoice(site.at('volumeMode'), spec.volumeMode, ['Filesystem', 'Block']);
  checkIfSet(site.at('storageClassName'), spec.storageClassName, DNS_SUBDOMAIN);
  if (release.enables('VolumeAttributesClass')) {
    checkIfSet(site.at('volumeAttributesClassName'), spec.volumeAttributesClassName, DNS_SUBDOMAIN);
  }

  if (dataSource) checkDataSource(site.at('dataSource'), dataSource);
  if (!dataSourceRef) return;
  checkDataSource(site.at('dataSourceRef'), dataSourceRef);
  checkIfSet(site.at('dataSourceRef', 'namespace'), dataSourceRef.namespace, DNS_LABEL);
  if (!dataSource) return;
  if (
    dataSourceRef.namespace ||
    (['apiGroup', 'kind', 'name'] as const).some((name) => dataSource[name] !== dataSourceRef[name])
  ) {
    site
      .at('dataSource')
      .namedAs(site)
      .invalid('`dataSource` differs from `dataSourceRef`; keep only the latter');
  }
}

function checkDataSource(site: Site, source: TypedObjectReference): void {
  need(site, source, 'name', 'kind');
  checkIfSet(site.at('apiGroup'), source.apiGroup, DNS_SUBDOMAIN);
  if (!source.apiGroup && source.kind !== 'PersistentVolumeClaim') {
    site.invalid('a source other than a PersistentVolumeClaim needs an `apiGroup`');
  }
}
