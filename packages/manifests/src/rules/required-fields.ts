import type { JsonValue } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import type { Site } from '@kubeparse/pod/internal';
import { partAt } from '@kubeparse/yaml/internal';
import type { Api } from '../api/versions.js';

const WEBHOOKS =
  'webhooks.*.name webhooks.*.clientConfig webhooks.*.sideEffects webhooks.*.admissionReviewVersions';

/**
 * For common kinds that are otherwise checked by schema: the fields that cannot be empty. `*` is each
 * item of a list, and `*Kind` each of that kind.
 *
 * OpenAPI's own `required` cannot be used, as the server fills in or ignores many.
 */
export const REQUIRED_FIELDS: Readonly<Record<string, string>> = {
  ClusterRole: 'rules.*.verbs',
  ClusterRoleBinding:
    'roleRef.kind roleRef.name subjects.*.kind subjects.*.name subjects.*ServiceAccount.namespace',
  CustomResourceDefinition:
    'spec.group spec.names.kind spec.names.plural spec.scope spec.versions spec.versions.*.schema.openAPIV3Schema',
  HorizontalPodAutoscaler: 'spec.maxReplicas spec.scaleTargetRef.kind spec.scaleTargetRef.name',
  IngressClass: 'spec.controller',
  MutatingWebhookConfiguration: WEBHOOKS,
  PersistentVolume: 'spec.accessModes spec.capacity',
  Role: 'rules.*.apiGroups rules.*.resources rules.*.verbs',
  RoleBinding: 'roleRef.kind roleRef.name subjects.*.kind subjects.*.name',
  RuntimeClass: 'handler',
  StorageClass: 'provisioner',
  ValidatingWebhookConfiguration: WEBHOOKS,
};

/** Reports the fields of the table that an object lacks. Alpha and beta APIs had other defaults. */
export function checkRequiredFields(
  root: Site,
  object: JsonValue,
  { apiVersion, kind }: Api,
): void {
  const paths = /alpha|beta/.test(apiVersion) ? undefined : getOwn(REQUIRED_FIELDS, kind);
  for (const path of paths?.split(' ') ?? []) check(root, object, path.split('.'));
}

function check(site: Site, value: JsonValue | undefined, [step, ...rest]: string[]): void {
  if (step?.startsWith('*')) {
    for (const [item, itemSite] of site.each(Array.isArray(value) ? value : [])) {
      if (step === '*' || step.slice(1) === partAt(item, ['kind'])) check(itemSite, item, rest);
    }
  } else if (step !== undefined) {
    check(site.at(step), partAt(value, [step]), rest);
  } else if (!value || (typeof value === 'object' && Object.keys(value).length === 0)) {
    site.required();
  }
}
