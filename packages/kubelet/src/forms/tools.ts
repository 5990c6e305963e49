// Where each tool's manifest holds a kubelet's settings. Paths are dotted; `*` is each list item.
import { fromKubeletArg } from '../argv/program.js';
import { asInVariable, splitWords } from '../argv/systemd/words.js';
import { BOOTSTRAP, K0S, K3S, NODEADM, TALOS } from './tool-rows.js';
import type { ToolRules } from './tool-rules.js';

export interface Tool extends ToolRules {
  /** Matches `apiVersion/kind`. */
  readonly type?: RegExp;
  /** Without a `type`, an object is the tool's if it has one of these. Default: the `roots`. */
  readonly marks?: readonly string[];
  /** The only `apiVersion` that the tool decodes. */
  readonly apiVersion?: string;
  /** Each of these that exists describes one kubelet. The paths below start there. */
  readonly roots: readonly string[];
  /** Like a root, for all nodes. The other roots are merged over it. */
  readonly shared?: string;
  /** Whether each root is a list of Talos's patches, and the paths start at what they make. */
  readonly hasPatches?: boolean;
  /** Flags: a map, a list of `name` and `value`, or strings. */
  readonly args?: readonly string[];
  /** The values of `apiVersion` in which `args` must be a list, and those in which a map. */
  readonly argsShape?: { readonly list: RegExp; readonly map: RegExp };
  /** The flags in one string. Default: it is split into words, as systemd splits a variable. */
  readonly wordsOf?: (text: string) => string[];
  /** Fields of a KubeletConfiguration. */
  readonly config?: readonly string[];
  /** For single fields, the paths that may hold them. The first that exists counts. */
  readonly fields?: Readonly<Record<string, readonly string[]>>;
  /** Set if each key of a root is a flag or a field. It lists the flags of another name. */
  readonly keyFlags?: Readonly<Record<string, string>>;
  /** Settings of Bottlerocket, which are named as not read. */
  readonly bottlerocket?: string;
  /** A version or an image with one, from the top of the object. */
  readonly version?: string;
  /** The files that are written on the node, each with `path` and `content`, from the top. */
  readonly files?: readonly string[];
  /** User data that may hold more settings. From the top, or else from a root. */
  readonly userData?: string;
}

export const splitFlags = (text: string): string[] => splitWords(text, asInVariable).words;

export const KUBEADM: Tool = {
  form: 'kubeadm',
  name: 'kubeadm',
  roots: [''],
  args: ['nodeRegistration.kubeletExtraArgs'],
  argsShape: { list: /^kubeadm.k8s.io\/v1beta4$/, map: /^kubeadm.k8s.io\/v1beta[1-3]$/ },
};

const KUBEADM_SPECS: readonly string[] = [
  'spec',
  'spec.kubeadmConfigSpec',
  'spec.template.spec',
  'spec.template.spec.kubeadmConfigSpec',
];

const kubeletArg = (text: string): string[] => [fromKubeletArg(text)];

const TALOS_PATCHES: Omit<Tool, 'roots'> = {
  ...TALOS,
  hasPatches: true,
  args: ['machine.kubelet.extraArgs'],
  config: ['machine.kubelet.extraConfig', 'machine.kubelet.config'],
};

export const TOOLS: readonly Tool[] = [
  {
    form: 'cluster-api',
    name: 'Cluster API',
    type: /cluster\.x-k8s\.io\/\w+\/Kubeadm/,
    roots: /* @__PURE__ */ KUBEADM_SPECS.flatMap((spec) => [
      `${spec}.initConfiguration`,
      `${spec}.joinConfiguration`,
    ]),
    files: /* @__PURE__ */ KUBEADM_SPECS.map((spec) => `${spec}.files.*`),
    args: ['nodeRegistration.kubeletExtraArgs'],
    argsShape: { list: /\/v1beta2$/, map: /\/v1beta1$/ },
    version: 'spec.version',
  },
  {
    form: 'cluster-api',
    name: 'Cluster API',
    strips: K3S.strips,
    type: /cluster\.x-k8s\.io\/\w+\/(?:EKSConfig|RKE2|KThrees)/,
    roots: ['spec', 'spec.template.spec', 'spec.kthreesConfigSpec'],
    args: ['kubeletExtraArgs', 'agentConfig.kubelet.extraArgs', 'agentConfig.kubeletArgs'],
    wordsOf: kubeletArg,
    version: 'spec.version',
  },
  {
    ...NODEADM,
    type: /^(?:node\.eks\.aws\/\w+)?\/NodeConfig$/,
    apiVersion: 'node.eks.aws/v1alpha1',
    roots: ['spec.kubelet'],
    args: ['flags'],
    config: ['config'],
  },
  {
    form: 'karpenter',
    name: 'Karpenter',
    adds: BOOTSTRAP.adds,
    type: /^karpenter\.[\w.]+\/\w+\/(?:\w+NodeClass|NodePool|Provisioner)$/,
    roots: ['spec.kubelet', 'spec.template.spec.kubelet', 'spec.kubeletConfiguration'],
    config: [''],
    userData: 'spec.userData',
  },
  {
    form: 'openshift',
    name: 'OpenShift',
    type: /^machineconfiguration\.openshift\.io\/\w+\/KubeletConfig$/,
    roots: ['spec.kubeletConfig'],
    config: [''],
    isVendorBuild: true,
  },
  {
    form: 'eksctl',
    name: 'eksctl',
    adds: BOOTSTRAP.adds,
    refuses: {
      fields: [
        'kind',
        'apiVersion',
        'address',
        'clusterDomain',
        'authentication',
        'authorization',
        'serverTLSBootstrap',
      ],
    },
    type: /^eksctl\.io\/\w+\/ClusterConfig$/,
    roots: ['nodeGroups.*', 'managedNodeGroups.*'],
    config: ['kubeletExtraConfig'],
    fields: { maxPods: ['maxPodsPerNode'] },
    bottlerocket: 'bottlerocket.settings.kubernetes',
    userData: 'overrideBootstrapCommand',
    version: 'metadata.version',
  },
  {
    ...K0S,
    type: /^k0s(?:ctl)?\.k0sproject\.io\/\w+\/Cluster(?:Config)?$/,
    roots: ['spec.workerProfiles.*', 'spec.k0s.config.spec.workerProfiles.*', 'spec.hosts.*'],
    args: ['installFlags'],
    // k0sctl quotes the value itself if its user has not.
    wordsOf: (text) =>
      splitFlags(/^--kubelet-extra-args[= ](['"]?)(.*)\1$/s.exec(text.trim())?.[2] ?? ''),
    config: ['values'],
    version: 'spec.k0s.version',
  },
  {
    form: 'kops',
    name: 'kOps',
    type: /^kops(?:\.k8s\.io)?\/\w+\/(?:Cluster|InstanceGroup)$/,
    shared: 'spec.kubelet',
    roots: ['spec.masterKubelet', 'spec.controlPlaneKubelet'],
    keyFlags: {
      experimentalAllowedUnsafeSysctls: 'allowed-unsafe-sysctls',
      imageGCHighThresholdPercent: 'image-gc-high-threshold',
      imageGCLowThresholdPercent: 'image-gc-low-threshold',
      kubeconfigPath: 'kubeconfig',
      logFormat: 'logging-format',
      logLevel: 'v',
      networkPluginName: 'network-plugin',
      podPidsLimit: 'pod-max-pids',
      registryPullQPS: 'registry-qps',
      taints: 'register-with-taints',
      volumePluginDirectory: 'volume-plugin-dir',
    },
    version: 'spec.kubernetesVersion',
  },
  {
    ...K3S,
    form: 'rancher',
    name: 'Rancher',
    type: /^provisioning\.cattle\.io\/\w+\/Cluster$/,
    shared: 'spec.rkeConfig.machineGlobalConfig',
    roots: ['spec.rkeConfig.machineSelectorConfig.*.config'],
    args: ['kubelet-arg'],
    wordsOf: kubeletArg,
    version: 'spec.kubernetesVersion',
  },
  {
    form: 'rke',
    name: 'RKE',
    marks: ['services.kubelet.extra_args', 'services.kubelet.extra_args_array'],
    roots: ['services.kubelet'],
    args: ['extra_args', 'extra_args_array'],
    version: 'kubernetes_version',
  },
  {
    form: 'rke',
    name: 'RKE',
    roots: ['rancher_kubernetes_engine_config.services.kubelet'],
    args: ['extra_args', 'extra_args_array'],
    version: 'rancher_kubernetes_engine_config.kubernetes_version',
  },
  {
    form: 'kubespray',
    name: 'kubespray',
    marks: [
      'kubelet_custom_flags',
      'kubelet_node_custom_flags',
      'kubelet_config_extra_args',
      'kubelet_node_config_extra_args',
      'kubelet_max_pods',
      'kubelet_feature_gates',
      'kube_feature_gates',
    ],
    roots: [''],
    args: ['kubelet_custom_flags', 'kubelet_node_custom_flags'],
    config: ['kubelet_config_extra_args', 'kubelet_node_config_extra_args'],
    fields: {
      maxPods: ['kubelet_max_pods'],
      featureGates: ['kubelet_feature_gates', 'kube_feature_gates'],
    },
    version: 'kube_version',
  },
  {
    ...TALOS,
    roots: ['machine.kubelet'],
    args: ['extraArgs'],
    config: ['extraConfig'],
    version: 'machine.kubelet.image',
  },
  {
    ...TALOS,
    type: /^v1alpha1\/KubeletConfig$/,
    roots: [''],
    args: ['extraArgs'],
    config: ['config'],
    version: 'image',
  },
  // What `talosctl get machineconfig -o yaml` prints.
  { ...TALOS_PATCHES, marks: ['spec.machine.kubelet', 'metadata.phase'], roots: ['spec'] },
  // talhelper's talconfig.yaml.
  {
    ...TALOS_PATCHES,
    marks: ['talosVersion', 'clusterName'],
    shared: 'patches',
    roots: ['controlPlane.patches', 'worker.patches', 'nodes.*.patches'],
    version: 'kubernetesVersion',
  },
  // Omni's cluster template.
  {
    ...TALOS_PATCHES,
    type: /^\/(?:Cluster|ControlPlane|Workers|Machine)$/,
    roots: ['patches'],
    version: 'kubernetes.version',
  },
  {
    ...TALOS_PATCHES,
    type: /cluster\.x-k8s\.io\/\w+\/Talos/,
    roots: /* @__PURE__ */ [
      'spec',
      'spec.template.spec',
      'spec.controlPlaneConfig.controlplane',
    ].flatMap((spec) => [`${spec}.configPatches`, `${spec}.strategicPatches`]),
    version: 'spec.version',
  },
  { ...K3S, roots: ['kubelet-arg', 'kubelet-arg+'], args: [''], wordsOf: kubeletArg },
  {
    form: 'kube-env',
    name: 'GKE',
    roots: ['KUBELET_ARGS'],
    args: [''],
    version: 'SERVER_BINARY_TAR_URL',
    isVendorBuild: true,
  },
];
