import { extractPodTemplate } from '../../packages/pod/src/index.js';
import type { Loose } from './scenarios.js';

/** The gates that 1.34 has off. With these on, it is the server that no `version` stands for. */
export const GATES = [
  'ClusterTrustBundle',
  'ClusterTrustBundleProjection',
  'ContainerRestartRules',
  'ContainerStopSignals',
  'EnvFiles',
  'HostnameOverride',
  'ImageVolume',
  'MaxUnavailableStatefulSet',
  'PodCertificateRequest',
  'SELinuxMount',
];

/**
 * No `version` also switches on two things for which 1.34 has no gate yet: restart rules for
 * sidecars, and a user namespace on the host's network.
 */
export function needsLaterGate(object: Loose): boolean {
  const { spec } = extractPodTemplate(object).value ?? object;
  if (spec?.hostUsers === false && spec.hostNetwork) return true;
  const isRuledSidecar = (container: Loose) =>
    container.restartPolicy === 'Always' && container.restartPolicyRules?.length > 0;
  return Array.isArray(spec?.initContainers) && spec.initContainers.some(isRuledSidecar);
}
