// The control plane and kube-proxy: in an input, and where a node keeps their files.
import type { Diagnostic } from '@kubeparse/core';
import {
  type ComponentName,
  type ComponentSnapshot,
  type KubeletInput,
  kubeletUnitPaths,
  parseControlPlane,
} from '@kubeparse/kubelet';
import { type Node, type ReadFiles, withFiles } from './kubelet-files.js';

/** The components of one input, and what is wrong with it. */
export interface Components {
  value?: ComponentSnapshot[];
  diagnostics: Diagnostic[];
}

export const COMPONENTS: readonly ComponentName[] = [
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kube-proxy',
];

/** Static Pods, and the settings of k3s, rke2, k0s and MicroK8s. */
const NODE_PATHS = [
  '/etc/kubernetes/manifests/',
  '/var/lib/rancher/rke2/agent/pod-manifests/',
  ...['k3s', 'rke2'].flatMap((tool) => [
    `/etc/rancher/${tool}/config.yaml`,
    `/etc/rancher/${tool}/config.yaml.d/`,
  ]),
  '/etc/k0s/k0s.yaml',
  ...COMPONENTS.map((name) => `/var/snap/microk8s/current/args/${name}`),
];
const UNITS = [...COMPONENTS, 'k3s', 'k3s-agent'].map((name) => `${name}.service`);

/** An input without a component is no fault: it may hold a kubelet. */
export function parseComponents(
  input: KubeletInput,
  file: string | undefined,
  node: Node,
): Components {
  if (!node.readsComponents) return { diagnostics: [] };
  const paths = typeof input !== 'string' && 'unit' in input ? kubeletUnitPaths(input.unit) : [];
  const { version } = node.options;
  const found = withFiles(node, paths, ({ files }) =>
    parseControlPlane(input, { version, files, file }),
  );
  return {
    ...found,
    diagnostics: found.diagnostics.filter(({ code }) => code !== 'input/no-component'),
  };
}

export function readNodeComponents(node: Node): Components {
  const read: ReadFiles = { files: {}, unreadableFiles: [] };
  for (const path of NODE_PATHS) node.disk.read(path, read);
  const all = [
    // The kubelet skips a manifest whose name starts with a dot.
    ...Object.entries(read.files)
      .filter(([path]) => !/\/(?:\.[^/]*)?$/.test(path))
      .map(([path, content]) => parseComponents(content, path, node)),
    ...UNITS.map((unit) => parseComponents({ unit }, undefined, node)),
  ];
  const message = 'the file cannot be read, so a component in it is not checked';
  const unread = read.unreadableFiles.map((file): Diagnostic => ({
    severity: 'error',
    code: 'cli/unreadable',
    message,
    file,
  }));
  return {
    value: all.flatMap(({ value = [] }) => value),
    diagnostics: [...unread, ...all.flatMap(({ diagnostics }) => diagnostics)],
  };
}
