// The names of the forms, and of what can be wrong with one.
import type { KlogCode } from '@kubeparse/klog';
import type { CommandCode } from '../argv/command.js';
import type { ResolveCode } from '../config/resolve/run.js';
import type { StartupCode } from '../startup/startup.js';

/** The kind of input that a snapshot was read from. Later releases may add forms. */
export type KubeletForm =
  | 'log'
  | 'k3s-log'
  | 'configz'
  | 'flagz'
  | 'metrics'
  | 'process'
  | 'command'
  | 'unit'
  | 'environment'
  | 'config'
  | 'kubeadm'
  | 'cluster-api'
  | 'kind'
  | 'eks'
  | 'karpenter'
  | 'k3s'
  | 'k0s'
  | 'eksctl'
  | 'kops'
  | 'kubespray'
  | 'rke'
  | 'rancher'
  | 'talos'
  | 'openshift'
  | 'kube-env';

/** Every code that {@link parseKubelets} can give. Later releases may add codes. */
export type KubeletCode =
  | ResolveCode
  | CommandCode
  | StartupCode
  | KlogCode
  | 'input/empty'
  | 'input/unknown-form'
  | 'input/template'
  | 'input/no-startup'
  | 'input/failed-request'
  | 'input/partial-list'
  | 'input/html'
  | 'input/too-many'
  | 'input/too-large'
  | 'input/too-deep'
  | 'input/unreadable-file'
  | 'tool/refused'
  | 'tool/ignored'
  | 'tool/not-read'
  | 'input/not-followed'
  | 'node/state-file'
  | 'version/inferred';
