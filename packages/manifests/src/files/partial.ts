// Tells a part of an object, as a patch holds, from a whole object with a mistake.
import type { JsonObject } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import { valuesAt } from './fields.js';
import { type FoundFile, mapsIn } from './found-file.js';

const IMAGE = 'spec.template.spec.containers.image';
const CONTROLLER = ['spec.selector', 'spec.template.metadata.labels', IMAGE];
const WEBHOOKS = ['webhooks.clientConfig', 'webhooks.sideEffects', 'webhooks.rules'];
const BINDING = ['roleRef.kind', 'roleRef.name'];

/** What every whole object of a kind has, beside its header and its name. */
const ESSENTIALS: Readonly<Record<string, readonly string[]>> = {
  ClusterRoleBinding: BINDING,
  CronJob: ['spec.schedule', `spec.jobTemplate.${IMAGE}`],
  CustomResourceDefinition: ['spec.group', 'spec.names'],
  DaemonSet: CONTROLLER,
  Deployment: CONTROLLER,
  HorizontalPodAutoscaler: ['spec.scaleTargetRef', 'spec.maxReplicas'],
  Ingress: ['spec.rules.http'],
  Job: [IMAGE, 'spec.template.spec.restartPolicy'],
  MutatingWebhookConfiguration: WEBHOOKS,
  PersistentVolume: ['spec.accessModes', 'spec.capacity'],
  PersistentVolumeClaim: ['spec.accessModes', 'spec.resources'],
  Pod: ['spec.containers.image'],
  ReplicaSet: CONTROLLER,
  RoleBinding: BINDING,
  Service: ['spec.ports'],
  StatefulSet: CONTROLLER,
  StorageClass: ['provisioner'],
  ValidatingWebhookConfiguration: WEBHOOKS,
};
const HEADER = ['apiVersion', 'kind', 'metadata.name'];
const DIRECTIVE = /^[ -]*\$(?:patch|retainKeys|setElementOrder\/\w+):/m;

/**
 * Whether every object of a file is only a part of one. To lack one essential field is a common
 * mistake, so that counts only if something else suggests a patch.
 */
export function isPartial(found: FoundFile, isSuggested: boolean): boolean {
  if (DIRECTIVE.test(found.text)) return true;
  const objects = mapsIn(found);
  return objects.length > 0 && objects.every((one) => gapsIn(one) >= (isSuggested ? 1 : 2));
}

function gapsIn(object: JsonObject): number {
  const essentials = typeof object.kind === 'string' && getOwn(ESSENTIALS, object.kind);
  const isMissing = (path: string): boolean => valuesAt(object, path).includes(undefined);
  // However much of the header is missing, it is one mistake.
  return Number(HEADER.some(isMissing)) + (essentials ? essentials.filter(isMissing).length : 0);
}
