import type { SchemaType } from '@kubeparse/yaml/internal';

/**
 * In the Go types of k8s.io/api, an optional string is a plain value, so `""` equals absence. Any
 * other optional field is a pointer, so `false`, 0 and `{}` differ from absence. These are the
 * exceptions among the fields that updates compare, as `field` or `Struct.field`.
 */
const IS_POINTER: Readonly<Record<string, boolean>> = {
  chapAuthDiscovery: false,
  chapAuthSession: false,
  generation: false,
  hostIPC: false,
  hostNetwork: false,
  hostPID: false,
  hostPort: false,
  initialDelaySeconds: false,
  metadata: false,
  partition: false,
  'PersistentVolumeClaimSpec.resources': false,
  readOnly: false,
  spec: false,
  sslEnabled: false,
  status: false,
  stdin: false,
  stdinOnce: false,
  tty: false,

  apiGroup: true,
  'ClusterTrustBundleProjection.name': true,
  'ClusterTrustBundleProjection.signerName': true,
  containerName: true,
  'CSIVolumeSource.fsType': true,
  'CSIVolumeSource.readOnly': true,
  'ResourceFieldSelector.containerName': false,
  fsGroupChangePolicy: true,
  gmsaCredentialSpec: true,
  gmsaCredentialSpecName: true,
  hostnameOverride: true,
  initiatorName: true,
  localhostProfile: true,
  managedBy: true,
  mountPropagation: true,
  nodeAffinityPolicy: true,
  nodeTaintsPolicy: true,
  'PodDNSConfigOption.value': true,
  preemptionPolicy: true,
  procMount: true,
  recursiveReadOnly: true,
  resourceClaimName: true,
  resourceClaimTemplateName: true,
  restartPolicy: true,
  runAsUserName: true,
  runtimeClassName: true,
  seLinuxChangePolicy: true,
  stopSignal: true,
  storageClassName: true,
  succeededIndexes: true,
  supplementalGroupsPolicy: true,
  'TypedObjectReference.namespace': true,
  volumeAttributesClassName: true,
};

/** The value that equals the absence of a field on the server, if there is one. */
export function valueIfAbsent(struct: string, field: string, type: SchemaType): unknown {
  if (type.kind === 'list') return [];
  if (type.kind === 'map') return {};
  const zero = type.kind === 'scalar' ? type.scalar.zero : {};
  const isPointer = IS_POINTER[`${struct}.${field}`] ?? IS_POINTER[field] ?? zero !== '';
  return isPointer ? undefined : zero;
}
