// The rules of the tools that have several shapes of input.
import type { ToolRules } from './tool-rules.js';

/** EKS reserves more on a larger node. This is its share of the first core. */
const EKS_RESERVATION = { cpu: '60m' };

export const BOOTSTRAP = {
  form: 'eks',
  name: 'EKS',
  adds: { config: { kubeReserved: EKS_RESERVATION }, mergesMaps: true },
} as const satisfies ToolRules;

/** As in nodeadm/internal/kubelet/config.go of awslabs/amazon-eks-ami. */
export const NODEADM: ToolRules = {
  form: 'eks',
  name: 'EKS',
  adds: {
    config: {
      kubeReserved: EKS_RESERVATION,
      kubeReservedCgroup: '/runtime',
      systemReservedCgroup: '/system',
    },
    mergesMaps: true,
  },
};

/** As in NewKubeletConfiguration and ProtectedConfigurationFields of siderolabs/talos. */
export const TALOS: ToolRules = {
  form: 'talos',
  name: 'Talos',
  adds: {
    config: {
      systemReserved: { cpu: '50m' },
      shutdownGracePeriod: '30s',
      shutdownGracePeriodCriticalPods: '10s',
    },
  },
  refuses: {
    fields: [
      'apiVersion',
      'authentication',
      'authorization',
      'cgroupRoot',
      'kind',
      'kubeletCgroups',
      'port',
      'protectKernelDefaults',
      'resolvConf',
      'rotateCertificates',
      'seccompDefault',
      'staticPodPath',
      'systemCgroups',
    ],
    flags: [
      'bootstrap-kubeconfig',
      'cert-dir',
      'config',
      'container-runtime',
      'container-runtime-endpoint',
      'kubeconfig',
    ],
    unknownFields: true,
  },
};

/** rke2 acts on klog's own flags itself (ExtractFromArgs in rancher/rke2). */
export const K3S = {
  form: 'k3s',
  name: 'k3s or rke2',
  strips: {
    flags:
      /^(?:add-dir-header|(?:also)?logtostderr|log-(?:backtrace-at|dir|file|file-max-size)|one-output|skip-(?:log-)?headers|stderrthreshold)$/,
    by: 'rke2',
    notBy: 'k3s',
  },
} as const satisfies ToolRules;

/** As in the `lockedFields` of a worker profile in k0sproject/k0s. */
export const K0S: ToolRules = {
  form: 'k0s',
  name: 'k0s',
  refuses: { fields: ['apiVersion', 'clusterDNS', 'clusterDomain', 'kind'] },
};
