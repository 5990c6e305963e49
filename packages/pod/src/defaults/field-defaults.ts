import type { JsonObject, JsonValue } from '@kubeparse/core';
import type { PodSpec } from '../generated/types.js';
import { allContainers } from './containers.js';
import { pullPolicyFor } from './pull-policy.js';
import type { Release } from './release.js';
import { CONTAINERS, HOOKS, PROBES, select } from './select.js';
import { volumeSources } from './volume-sources.js';

type Defaults = Readonly<Record<string, JsonObject>>;

/** Fields in which Go cannot tell `""` or 0 from absence, so that those get the default too. */
export const whereZero = (): Defaults => ({
  '': { dnsPolicy: 'ClusterFirst', restartPolicy: 'Always', schedulerName: 'default-scheduler' },
  [CONTAINERS]: {
    terminationMessagePath: '/dev/termination-log',
    terminationMessagePolicy: 'File',
  },
  [`${CONTAINERS}.ports`]: { protocol: 'TCP' },
  [`${CONTAINERS}.${PROBES}`]: {
    timeoutSeconds: 1,
    periodSeconds: 10,
    successThreshold: 1,
    failureThreshold: 3,
  },
  [`${CONTAINERS}.${PROBES}.httpGet`]: { path: '/', scheme: 'HTTP' },
  [`${CONTAINERS}.${HOOKS}.httpGet`]: { path: '/', scheme: 'HTTP' },
  [`${CONTAINERS}.env.valueFrom.fieldRef`]: { apiVersion: 'v1' },
  'volumes.downwardAPI.items.fieldRef': { apiVersion: 'v1' },
  'volumes.projected.sources.downwardAPI.items.fieldRef': { apiVersion: 'v1' },
  'volumes.iscsi': { iscsiInterface: 'default' },
  'volumes.rbd': { pool: 'rbd', user: 'admin', keyring: '/etc/ceph/keyring' },
  'volumes.scaleIO': { storageMode: 'ThinProvisioned', fsType: 'xfs' },
});

/** Fields that keep a zero that was written. */
export const whereAbsent = (): Defaults => ({
  '': { terminationGracePeriodSeconds: 30 },
  [`${CONTAINERS}.${PROBES}.grpc`]: { service: '' },
  [`${CONTAINERS}.env.valueFrom.fileKeyRef`]: { optional: false },
  'volumes.secret|configMap|downwardAPI|projected': { defaultMode: 0o644 },
  'volumes.projected.sources.serviceAccountToken': { expirationSeconds: 3600 },
  'volumes.hostPath': { type: '' },
  'volumes.ephemeral.volumeClaimTemplate.spec': { volumeMode: 'Filesystem' },
  'volumes.azureDisk': {
    cachingMode: 'ReadWrite',
    fsType: 'ext4',
    readOnly: false,
    kind: 'Shared',
  },
});

/** A table as lists, which are much faster to go through for every Pod. */
type Rows = readonly (readonly [selector: string, defaults: [string, JsonValue][]])[];

let tables: readonly [Rows, Rows] | undefined;

/** Fills in the defaults that a spec gets wherever it stands, in a Pod or in a template. */
export function defaultFields(spec: PodSpec, release: Release): void {
  const [zero, absent] = (tables ??= [rowsOf(whereZero()), rowsOf(whereAbsent())]);
  fill(spec, zero, (value) => !value);
  fill(spec, absent, (value) => value === undefined);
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

function rowsOf(table: Defaults): Rows {
  return Object.entries(table).map(([selector, defaults]) => [selector, Object.entries(defaults)]);
}

function fill(spec: PodSpec, rows: Rows, isUnset: (value: unknown) => boolean): void {
  for (const [selector, defaults] of rows) {
    select(spec, selector, (struct) => {
      for (const [name, value] of defaults) {
        if (isUnset(struct[name])) struct[name] = value;
      }
    });
  }
}
