// Where each tool's manifest holds a kubelet's settings. Paths are dotted; `*` is each list item.
import { fromKubeletArg } from '../argv/program.js';
import { asInVariable, splitWords } from '../argv/systemd/words.js';
import type { SettingsDescription } from './form.js';

export interface Tool {
  readonly form: SettingsDescription['form'];
  /** What messages call the tool. */
  readonly name: string;
  /** Matches `apiVersion/kind`. Without it, an object is the tool's if it has one of the `roots`. */
  readonly type?: RegExp;
  /** Each of these that exists describes one kubelet. The paths below start there. */
  readonly roots: readonly string[];
  /** Flags: a map, a list of `name` and `value`, or strings. */
  readonly args?: readonly string[];
  /** The flags in one string. Default: it is split into words, as systemd splits a variable. */
  readonly wordsOf?: (text: string) => string[];
  /** Fields of a KubeletConfiguration. */
  readonly config?: string;
  /** A version or an image with one, from the top of the object. */
  readonly version?: string;
  /** The files that are written on the node, each with `path` and `content`, from the top. */
  readonly files?: readonly string[];
  /** User data that may hold more settings, from the top of the object. */
  readonly userData?: string;
  readonly isVendorBuild?: boolean;
}

export const splitFlags = (text: string): string[] => splitWords(text, asInVariable).words;

export const KUBEADM: Tool = {
  form: 'kubeadm',
  name: 'kubeadm',
  roots: [''],
  args: ['nodeRegistration.kubeletExtraArgs'],
};

const KUBEADM_SPECS: readonly string[] = [
  'spec',
  'spec.kubeadmConfigSpec',
  'spec.template.spec',
  'spec.template.spec.kubeadmConfigSpec',
];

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
    version: 'spec.version',
  },
  {
    form: 'cluster-api',
    name: 'Cluster API',
    type: /cluster\.x-k8s\.io\/\w+\/(?:EKSConfig|RKE2|KThrees)/,
    roots: ['spec', 'spec.template.spec', 'spec.kthreesConfigSpec'],
    args: ['kubeletExtraArgs', 'agentConfig.kubelet.extraArgs', 'agentConfig.kubeletArgs'],
    wordsOf: (text) => [fromKubeletArg(text)],
    version: 'spec.version',
  },
  {
    form: 'eks',
    name: 'EKS',
    type: /^node\.eks\.aws\/\w+\/NodeConfig$/,
    roots: ['spec.kubelet'],
    args: ['flags'],
    config: 'config',
  },
  {
    form: 'karpenter',
    name: 'Karpenter',
    type: /^karpenter\.[\w.]+\/\w+\/(?:\w+NodeClass|NodePool|Provisioner)$/,
    roots: ['spec.kubelet', 'spec.template.spec.kubelet', 'spec.kubeletConfiguration'],
    config: '',
    userData: 'spec.userData',
  },
  {
    form: 'openshift',
    name: 'OpenShift',
    type: /^machineconfiguration\.openshift\.io\/\w+\/KubeletConfig$/,
    roots: ['spec.kubeletConfig'],
    config: '',
    isVendorBuild: true,
  },
  {
    form: 'talos',
    name: 'Talos',
    roots: ['machine.kubelet'],
    args: ['extraArgs'],
    config: 'extraConfig',
    version: 'machine.kubelet.image',
  },
  {
    form: 'k3s',
    name: 'k3s or rke2',
    roots: ['kubelet-arg', 'kubelet-arg+'],
    args: [''],
    wordsOf: (text) => [fromKubeletArg(text)],
  },
  {
    form: 'kube-env',
    name: 'GKE',
    roots: ['KUBELET_ARGS'],
    args: [''],
    version: 'SERVER_BINARY_TAR_URL',
    isVendorBuild: true,
  },
];

export const toolGap = (name: string): string =>
  `${name} gives the kubelet more settings than the input shows`;
