import { decodeText } from '@kubeparse/core';
import type { SettingsDescription } from '../forms/form.js';
import type { NodeFiles } from '../options.js';

const FILE = '/var/lib/kubelet/kubeadm-flags.env';
const ASSIGNMENT = /^KUBELET_KUBEADM_ARGS=.*/m;

const namesIn = (text: string): string[] =>
  Array.from(text.matchAll(/(?:^|[\s"'=])--([\w-]+)/g), ([, name = '']) => name);

/** The flags that a kubelet has from kubeadm's own file, and from nowhere else. */
export function findKubeadmFlags(kubelet: SettingsDescription, files: NodeFiles): string[] {
  const file = kubelet.form === 'unit' ? decodeText(files[FILE] ?? '') : '';
  const own = namesIn(kubelet.kubeadmArgs ?? ASSIGNMENT.exec(file)?.[0] ?? '');
  const counts = new Map<string, number>();
  for (const name of own.length > 0 ? namesIn((kubelet.argv ?? []).join(' ')) : [])
    counts.set(name, (counts.get(name) ?? 0) + 1);
  return own.filter((name) => counts.get(name) === 1);
}
