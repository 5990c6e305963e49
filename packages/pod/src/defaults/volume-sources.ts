import type { Volume } from '../generated/types.js';

/** A field of a volume that says where its content comes from. */
export type VolumeSource = Exclude<keyof Volume, 'name'>;

/** In the server's order, which decides which of two sources is the one too many. */
const SOURCES: readonly VolumeSource[] = [
  'emptyDir',
  'hostPath',
  'gitRepo',
  'gcePersistentDisk',
  'awsElasticBlockStore',
  'secret',
  'nfs',
  'iscsi',
  'glusterfs',
  'flocker',
  'persistentVolumeClaim',
  'rbd',
  'cinder',
  'cephfs',
  'quobyte',
  'downwardAPI',
  'fc',
  'flexVolume',
  'configMap',
  'azureFile',
  'vsphereVolume',
  'photonPersistentDisk',
  'portworxVolume',
  'azureDisk',
  'storageos',
  'projected',
  'scaleIO',
  'csi',
  'ephemeral',
  'image',
];

/** The sources that a volume names. A valid one has exactly one. */
export function volumeSources(volume: Volume): VolumeSource[] {
  const fields = Object.keys(volume);
  return SOURCES.filter((source) => fields.includes(source) && volume[source]);
}
