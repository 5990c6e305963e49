import type { JsonObject, JsonValue } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { SchemaType } from '@kubeparse/yaml/internal';
import { podStruct } from '../decode/struct.js';
import type { PodSpec } from '../generated/types.js';
import { allContainers } from './containers.js';
import { pullPolicyFor } from './pull-policy.js';
import type { Release } from './release.js';
import { volumeSources } from './volume-sources.js';

/** The constant defaults of one struct, wherever it stands. */
interface StructDefaults {
  /** Fields in which Go cannot tell `""` or 0 from absence, so that those get the default too. */
  readonly ifZero?: JsonObject;
  /** Fields that keep a zero that was written. */
  readonly ifAbsent?: JsonObject;
}

const CONTAINER: StructDefaults = {
  ifZero: { terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File' },
};
const FILES: StructDefaults = { ifAbsent: { defaultMode: 0o644 } };

/** The constants of the server's `SetDefaults_` functions, by the name of their struct. */
export const CONSTANT_DEFAULTS: Readonly<Record<string, StructDefaults>> = {
  PodSpec: {
    ifZero: {
      dnsPolicy: 'ClusterFirst',
      restartPolicy: 'Always',
      schedulerName: 'default-scheduler',
    },
    ifAbsent: { terminationGracePeriodSeconds: 30 },
  },
  Container: CONTAINER,
  EphemeralContainer: CONTAINER,
  ContainerPort: { ifZero: { protocol: 'TCP' } },
  Probe: {
    ifZero: { timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3 },
  },
  HTTPGetAction: { ifZero: { path: '/', scheme: 'HTTP' } },
  GRPCAction: { ifAbsent: { service: '' } },
  ObjectFieldSelector: { ifZero: { apiVersion: 'v1' } },
  FileKeySelector: { ifAbsent: { optional: false } },
  ConfigMapVolumeSource: FILES,
  DownwardAPIVolumeSource: FILES,
  ProjectedVolumeSource: FILES,
  SecretVolumeSource: FILES,
  ServiceAccountTokenProjection: { ifAbsent: { expirationSeconds: 3600 } },
  HostPathVolumeSource: { ifAbsent: { type: '' } },
  PersistentVolumeClaimSpec: { ifAbsent: { volumeMode: 'Filesystem' } },
  AzureDiskVolumeSource: {
    ifAbsent: { cachingMode: 'ReadWrite', fsType: 'ext4', readOnly: false, kind: 'Shared' },
  },
  ISCSIVolumeSource: { ifZero: { iscsiInterface: 'default' } },
  RBDVolumeSource: { ifZero: { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' } },
  ScaleIOVolumeSource: { ifZero: { storageMode: 'ThinProvisioned', fsType: 'xfs' } },
};

/** Fills in the defaults that a spec gets wherever it stands, in a Pod or in a template. */
export function defaultFields(spec: PodSpec, release: Release): void {
  fillConstants(spec, podStruct().fields.get('spec')?.type);
  spec.securityContext ??= {};

  const account = [spec.serviceAccountName, spec.serviceAccount].find(Boolean);
  if (account) spec.serviceAccountName = spec.serviceAccount = account;

  for (const container of allContainers(spec)) {
    container.resources ??= {};
    if ((container.imagePullPolicy ?? '') === '')
      container.imagePullPolicy = pullPolicyFor(container.image);
  }
  for (const volume of spec.volumes ?? []) {
    if (volumeSources(volume).length === 0) volume.emptyDir = {};
    const { image } = volume;
    if (image && !image.pullPolicy && release.enables('ImageVolume')) {
      image.pullPolicy = pullPolicyFor(image.reference);
    }
  }
}

function fillConstants(value: unknown, type: SchemaType | undefined): void {
  if (type?.kind === 'list' && Array.isArray(value)) {
    for (const item of value) fillConstants(item, type.element);
  }
  if (type?.kind !== 'struct' || !isJsonObject(value)) return;
  for (const name in value) {
    if (typeof value[name] === 'object') fillConstants(value[name], type.fields.get(name)?.type);
  }
  const { ifZero, ifAbsent } = CONSTANT_DEFAULTS[type.name] ?? {};
  const struct: Record<string, JsonValue | undefined> = value;
  // eslint-disable-next-line @typescript-eslint/prefer-nullish-coalescing -- A zero is replaced too.
  for (const name in ifZero) struct[name] ||= ifZero[name];
  for (const name in ifAbsent) struct[name] ??= ifAbsent[name];
}
