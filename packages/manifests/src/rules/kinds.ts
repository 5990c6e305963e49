// The rules of each kind that holds no Pod.
import type { JsonObject } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import { type Release, type Site, checkMetadata } from '@kubeparse/pod/internal';
import { type Api, groupOf } from '../api/versions.js';
import { checkScaleToZero } from './common/autoscaler.js';
import { checkConfigMap, checkConfigMapUpdate, checkSecret, checkSecretUpdate } from './data.js';
import { fixedFieldsRule } from './fixed-fields.js';
import { checkIngress } from './ingress.js';
import { isOldEvent, nameFormatOf } from './names.js';
import { checkNodePortRange, checkService, checkServiceUpdate } from './service.js';
import type { Resource } from './types.js';

/** What is known of a kind beyond its schema. Each object has been decoded by that schema. */
interface Rules {
  /** All of the server's rules for a new object. */
  readonly create?: (root: Site, object: Resource, minor: number) => void;
  /** What a server refuses unless one of its flags says otherwise. */
  readonly settings?: (root: Site, object: Resource, release: Release) => void;
  /** What an update cannot change. */
  readonly update?:
    ((root: Site, before: Resource & JsonObject, after: Resource & JsonObject) => void) | undefined;
}

const RULES: Readonly<Record<string, Rules>> = {
  'autoscaling/v2 HorizontalPodAutoscaler': { settings: checkScaleToZero },
  'networking.k8s.io/v1 Ingress': { create: checkIngress, update: () => undefined },
  'v1 ConfigMap': { create: checkConfigMap, update: checkConfigMapUpdate },
  'v1 Secret': { create: checkSecret, update: checkSecretUpdate },
  'v1 Service': { create: checkService, settings: checkNodePortRange, update: checkServiceUpdate },
};

/** The server stores nothing for these, so it asks for no name. */
const REQUEST_GROUPS = ['authentication.k8s.io', 'authorization.k8s.io'];

/** These leave their metadata to the generic check, which takes a finalizer without a prefix. */
const GENERIC_GROUPS = [
  'admissionregistration.k8s.io',
  'apiextensions.k8s.io',
  'apiregistration.k8s.io',
  'coordination.k8s.io',
  'node.k8s.io',
];

/** The rules of an API, of which there may be none. */
export function rulesOf({ apiVersion, kind }: Api): Rules {
  return getOwn(RULES, `${apiVersion} ${kind}`) ?? { update: fixedFieldsRule(kind) };
}

/** Checks the metadata of an object of any API. */
export function checkMetadataOf(
  root: Site,
  { metadata = {} }: Resource,
  api: Api,
  minor: number,
): void {
  const group = groupOf(api.apiVersion);
  if (REQUEST_GROUPS.includes(group) || api.kind === 'Binding') return;
  // The server clears the namespace of an object that is in none.
  const seen = api.isNamespaced ? metadata : { ...metadata, namespace: '' };
  const anyFinalizer =
    GENERIC_GROUPS.includes(group) || isOldEvent(api) || api.kind === 'PodDisruptionBudget';
  checkMetadata(root.at('metadata'), seen, nameFormatOf(api, minor), { anyFinalizer });
}
