// Claims, volumes and storage classes, after upstream's pkg/apis/{core,storage}/validation.
import type { PersistentVolumeClaimSpec } from '@kubeparse/pod';
import {
  DNS_SUBDOMAIN,
  NO_BACKSTEPS,
  QUALIFIED_NAME,
  type Release,
  type Site,
  checkChoice,
  checkClaimSpec,
  checkIfSet,
  checkRequired,
  firstOf,
  need,
} from '@kubeparse/pod/internal';
import { checkPositive } from './quantity.js';
import { completed } from './selector.js';

interface VolumeSpec {
  accessModes?: string[];
  capacity?: Record<string, string | number>;
  csi?: { driver?: string; volumeHandle?: string };
  hostPath?: { path?: string; type?: string };
  local?: { path?: string };
  nfs?: { path?: string; server?: string };
  nodeAffinity?: { required?: { nodeSelectorTerms?: object[] } };
  persistentVolumeReclaimPolicy?: string;
  storageClassName?: string;
  volumeMode?: string;
}

interface StorageClass {
  provisioner?: string;
  reclaimPolicy?: string;
  volumeBindingMode?: string;
}

const EXCLUSIVE = 'ReadWriteOncePod';
const SHARED_MODES = ['ReadWriteOnce', 'ReadOnlyMany', 'ReadWriteMany'];
const HOST_PATH_TYPES =
  'DirectoryOrCreate Directory FileOrCreate File Socket CharDevice BlockDevice';
/** Every other field of a volume's spec is a source. */
const NOT_A_SOURCE =
  /^(?:accessModes|capacity|claimRef|mountOptions|nodeAffinity|volumeMode|.*(?:Policy|ClassName))$/;

/** Checks a claim as the claim of an ephemeral volume is checked, without what the server drops. */
export function checkClaim(
  root: Site,
  claim: { spec?: PersistentVolumeClaimSpec },
  release: Release,
): void {
  const { dataSource, dataSourceRef, selector = {}, ...spec } = claim.spec ?? {};
  const source = `${dataSource?.apiGroup ?? ''}/${dataSource?.kind ?? ''}`;
  const keepsRef = dataSourceRef && !dataSourceRef.namespace && release.minor >= 24;
  const keepsSource =
    keepsRef === true ||
    ['/PersistentVolumeClaim', 'snapshot.storage.k8s.io/VolumeSnapshot'].includes(source);
  const kept = {
    ...spec,
    selector: completed(selector),
    ...(dataSource && keepsSource && { dataSource }),
    ...(keepsRef && { dataSourceRef }),
  };
  checkClaimSpec(root.at('spec'), kept, release);
}

/** Checks a PersistentVolume. Of its sources, only the four that are in wide use are looked into. */
export function checkVolume(
  root: Site,
  { spec = {} }: { spec?: VolumeSpec },
  release: Release,
): void {
  const site = root.at('spec');
  const { accessModes = [], capacity = {}, persistentVolumeReclaimPolicy: policy } = spec;
  const modes = site.at('accessModes');
  const choices = release.enables(EXCLUSIVE) ? [...SHARED_MODES, EXCLUSIVE] : SHARED_MODES;
  for (const [mode, item] of modes.each(accessModes)) {
    checkChoice(item.namedAs(modes), mode, choices);
  }
  if (accessModes.includes(EXCLUSIVE) && accessModes.some((mode) => SHARED_MODES.includes(mode))) {
    modes.forbidden(`\`${EXCLUSIVE}\` cannot be combined with other modes`);
  }
  for (const [name, size] of Object.entries(capacity)) {
    const entry = site.at('capacity').entry(name);
    if (name === 'storage') checkPositive(entry, size);
    else checkChoice(entry.key().namedAs(site.at('capacity')), name, ['storage']);
  }
  if (policy) {
    checkChoice(site.at('persistentVolumeReclaimPolicy'), policy, ['Retain', 'Delete', 'Recycle']);
  }
  checkIfSet(site.at('storageClassName'), spec.storageClassName, DNS_SUBDOMAIN);
  checkChoice(site.at('volumeMode'), spec.volumeMode, ['Filesystem', 'Block']);
  if (spec.nodeAffinity) {
    const { required } = spec.nodeAffinity;
    if (required) need(site.at('nodeAffinity', 'required'), required, 'nodeSelectorTerms');
    else site.at('nodeAffinity', 'required').required();
  }
  checkSource(site, spec);
}

function checkSource(site: Site, spec: VolumeSpec): void {
  const { csi, hostPath, local, nfs } = spec;
  const sources = Object.keys(spec).filter((name) => !NOT_A_SOURCE.test(name));
  if (firstOf(site, sources) === undefined) {
    site.key().required('a volume needs a source, such as `csi`, `nfs`, `local` or `hostPath`');
  }
  if (csi) need(site.at('csi'), csi, 'driver', 'volumeHandle');
  checkIfSet(site.at('csi', 'driver'), csi?.driver?.toLowerCase(), DNS_SUBDOMAIN);
  if (hostPath) checkRequired(site.at('hostPath', 'path'), hostPath.path, NO_BACKSTEPS);
  if (hostPath?.type) {
    checkChoice(site.at('hostPath', 'type'), hostPath.type, HOST_PATH_TYPES.split(' '));
  }
  if (local) checkRequired(site.at('local', 'path'), local.path, NO_BACKSTEPS);
  if (local && !spec.nodeAffinity) {
    site.at('nodeAffinity').required('a `local` volume needs a `nodeAffinity` that names its node');
  }
  if (nfs) need(site.at('nfs'), nfs, 'server', 'path');
  if (nfs?.path && !nfs.path.startsWith('/')) {
    site.at('nfs', 'path').invalid('this path must start with `/`');
  }
}

/** Checks the provisioner's name and the two policies of a StorageClass. */
export function checkStorageClass(root: Site, storageClass: StorageClass): void {
  const { provisioner, reclaimPolicy, volumeBindingMode: mode } = storageClass;
  checkIfSet(root.at('provisioner'), provisioner?.toLowerCase(), QUALIFIED_NAME);
  if (reclaimPolicy) checkChoice(root.at('reclaimPolicy'), reclaimPolicy, ['Delete', 'Retain']);
  checkChoice(root.at('volumeBindingMode'), mode, ['Immediate', 'WaitForFirstConsumer']);
}
