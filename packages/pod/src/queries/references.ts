import type { JsonObject } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { type Steps, fieldAt } from '@kubeparse/yaml/internal';
import { select } from '../defaults/select.js';
import type { PodInput } from '../pod-input.js';
import { expectPod } from './expect-pod.js';

/** An object that a Pod names, and the field that names it. */
export interface PodReference {
  /** Such as `Secret`, `ConfigMap`, `PersistentVolumeClaim`, `ServiceAccount` or `PriorityClass`. */
  kind: string;
  /** Its name. An object that has a namespace is in that of the Pod. */
  name: string;
  /** The key that must be in the Secret or ConfigMap. Absent if the Pod uses all of its keys. */
  key?: string;
  /** Whether the Pod can start without the object, or without the key. */
  optional: boolean;
  /** The field that holds the name, such as `spec.volumes[0].secret.secretName`. */
  path: string;
  /** The same path as data. */
  steps: (string | number)[];
}

const CONTAINERS = 'initContainers|containers|ephemeralContainers';
const CLAIM = 'volumes.ephemeral.volumeClaimTemplate.spec';

/**
 * The kind, the structs of a spec that name such an object, and their field that has the name.
 * It is a function, since bundlers keep an unused table that has templates in it.
 */
const sites = (): (readonly [kind: string, selector: string, field: string])[] => [
  ['ServiceAccount', '', 'serviceAccountName'],
  ['ServiceAccount', '', 'serviceAccount'],
  ['PriorityClass', '', 'priorityClassName'],
  ['RuntimeClass', '', 'runtimeClassName'],
  ['Secret', 'imagePullSecrets', 'name'],
  ['Secret', `${CONTAINERS}.envFrom.secretRef`, 'name'],
  ['Secret', `${CONTAINERS}.env.valueFrom.secretKeyRef`, 'name'],
  ['Secret', 'volumes.secret|azureFile', 'secretName'],
  ['Secret', 'volumes.projected.sources.secret', 'name'],
  ['Secret', 'volumes.cephfs|cinder|flexVolume|iscsi|rbd|scaleIO|storageos.secretRef', 'name'],
  ['Secret', 'volumes.csi.nodePublishSecretRef', 'name'],
  ['ConfigMap', `${CONTAINERS}.envFrom.configMapRef`, 'name'],
  ['ConfigMap', `${CONTAINERS}.env.valueFrom.configMapKeyRef`, 'name'],
  ['ConfigMap', 'volumes.configMap', 'name'],
  ['ConfigMap', 'volumes.projected.sources.configMap', 'name'],
  ['ClusterTrustBundle', 'volumes.projected.sources.clusterTrustBundle', 'name'],
  ['Endpoints', 'volumes.glusterfs', 'endpoints'],
  ['PersistentVolumeClaim', 'volumes.persistentVolumeClaim', 'claimName'],
  ['PersistentVolume', CLAIM, 'volumeName'],
  ['StorageClass', CLAIM, 'storageClassName'],
  ['VolumeAttributesClass', CLAIM, 'volumeAttributesClassName'],
  ['ResourceClaim', 'resourceClaims', 'resourceClaimName'],
  ['ResourceClaimTemplate', 'resourceClaims', 'resourceClaimTemplateName'],
  ['Workload', 'workloadRef', 'name'],
  ['PodGroup', 'schedulingGroup', 'podGroupName'],
];

/**
 * The objects that a Pod needs in order to start: Secrets, ConfigMaps, claims, its service account
 * and its classes. There is one entry for each field that names one, and for each key of a volume's
 * `items`. An image pull Secret is optional, because the kubelet tries the pull without it.
 *
 * Only what the Pod names is listed. A Pod that names no service account uses `default`.
 *
 * @example
 * ```ts
 * import { podReferences } from 'kubeparse/pod';
 *
 * const env = [{ name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'db', key: 'password' } } }];
 * const [needed] = podReferences({ spec: { containers: [{ name: 'app', env }] } });
 * console.log(needed?.kind, needed?.name, needed?.key, needed?.optional); // Secret db password false
 * ```
 * @category Ask about a Pod
 */
export function podReferences(pod: PodInput): PodReference[] {
  expectPod(pod);
  const { spec = {} } = pod;
  const references: PodReference[] = [];
  const add = (kind: unknown, struct: JsonObject, at: Steps, field: string): void => {
    const name = struct[field];
    if (typeof kind !== 'string' || typeof name !== 'string' || name === '') return;
    const optional = struct.optional === true || at[0] === 'imagePullSecrets';
    for (const key of keysOf(struct)) {
      const steps = ['spec', ...at, field];
      const { path = '' } = fieldAt(steps);
      references.push({ kind, name, ...(key !== undefined && { key }), optional, path, steps });
    }
  };
  for (const [kind, selector, field] of sites()) {
    // The old field counts only if the new one is empty.
    if (field === 'serviceAccount' && spec.serviceAccountName) continue;
    select(spec, selector, (struct, at) => {
      add(kind, struct, at, field);
    });
  }
  // The volume that a claim is cloned from, or the snapshot, states its own kind.
  select(spec, `${CLAIM}.dataSource|dataSourceRef`, (source, at) => {
    add(source.kind, source, at, 'name');
  });
  return references;
}

function keysOf(struct: JsonObject): (string | undefined)[] {
  const holders = Array.isArray(struct.items) && struct.items.length > 0 ? struct.items : [struct];
  return holders.map((holder) =>
    isJsonObject(holder) && typeof holder.key === 'string' ? holder.key : undefined,
  );
}
