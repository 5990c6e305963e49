// The CPU and memory managers refuse to start with another policy than their state file has.
import { type Diagnostic, decodeText } from '@kubeparse/core';
import { errorOf, excerpt, getOwn } from '@kubeparse/core/internal';
import { joinPath } from '../config/paths.js';
import type { NodeFiles } from '../options.js';
import { type KubeletSnapshot, isRunning } from './snapshot.js';

const DEFAULT_ROOT_DIR = '/var/lib/kubelet';
const MANAGERS = [
  { name: 'cpu_manager_state', field: 'cpuManagerPolicy' },
  { name: 'memory_manager_state', field: 'memoryManagerPolicy' },
] as const;
const POLICY = /"policyName"\s*:\s*"(\w+)"/;

/**
 * The paths at which a kubelet's CPU and memory managers keep their state. Put those that exist
 * into `files`, and {@link parseKubelets} reports a policy with which the kubelet would not start.
 *
 * @example
 * ```ts
 * import { kubeletStatePaths } from 'kubeparse/kubelet';
 *
 * console.log(kubeletStatePaths({ flags: {} })[0]); // /var/lib/kubelet/cpu_manager_state
 * ```
 * @category Read a kubelet's settings
 */
export function kubeletStatePaths({ flags }: Pick<KubeletSnapshot, 'flags'>): string[] {
  return MANAGERS.map(({ name }) => joinPath(flags['root-dir'] ?? DEFAULT_ROOT_DIR, name));
}

export function checkStateFiles(
  kubelet: KubeletSnapshot,
  files: NodeFiles = {},
): Diagnostic<'node/state-file'>[] {
  if (isRunning(kubelet)) return [];
  const paths = kubeletStatePaths(kubelet);
  return MANAGERS.flatMap(({ field }, index) => {
    const path = paths[index] ?? '';
    const stored = POLICY.exec(decodeText(getOwn(files, path) ?? ''))?.[1];
    const policy = kubelet.config[field];
    if (stored === undefined || policy === undefined || stored === policy) return [];
    const message = `\`${field}\` is ${excerpt(policy)}, but ${path} has ${excerpt(stored)}, so the kubelet exits; drain the node and delete that file`;
    return errorOf('node/state-file', message, { path: field, steps: [field] });
  });
}

/** Leaves out the state files that the input or a unit deletes before the start. */
export function withoutClearedState(files: NodeFiles, input: string): NodeFiles {
  const entries = Object.entries(files);
  const isState = (path: string): boolean => MANAGERS.some(({ name }) => path.endsWith(name));
  if (!entries.some(([path]) => isState(path))) return files;
  const units = entries.flatMap(([path, text]) => (path.includes('.service') ? text : []));
  const text = [input, ...units].map((one) => decodeText(one)).join('\n');
  const removals = text.match(/^(?![ \t]*#).*\brm .*/gm)?.join('\n') ?? '';
  const isCleared = (path: string): boolean =>
    removals.includes(path.slice(path.lastIndexOf('/') + 1)) || /\*\w*_state/.test(removals);
  return Object.fromEntries(entries.filter(([path]) => !isState(path) || !isCleared(path)));
}
