import type { NodeFiles } from '../options.js';
import type { NodeFacts } from '../startup/startup.js';

const CGROUP_ROOT = '/sys/fs/cgroup/';
const CGROUP_V2_FILE = '/sys/fs/cgroup/cgroup.controllers';
/** Only cgroup v1 has a directory for each controller. */
const CGROUP_V1_NAMES: readonly string[] = ['memory', 'cpu', 'cpu,cpuacct', 'pids', 'unified'];

/**
 * The paths whose existence shows the cgroup version of a node. Put those that exist into `files`,
 * with any content, and {@link checkUpgrade} knows whether 1.35 starts there.
 *
 * @example
 * ```ts
 * import { kubeletCgroupPaths, parseKubelets } from 'kubeparse/kubelet';
 *
 * const [path = ''] = kubeletCgroupPaths();
 * const [kubelet] = parseKubelets('kubelet --v=2', { files: { [path]: '' } }).value ?? [];
 * console.log(path, kubelet?.node.cgroupVersion); // /sys/fs/cgroup/cgroup.controllers 2
 * ```
 * @category Check an upgrade
 */
export function kubeletCgroupPaths(): string[] {
  return [CGROUP_V2_FILE, ...CGROUP_V1_NAMES.map((name) => `${CGROUP_ROOT}${name}/`)];
}

/** What the input says about the node, and what its files and the kubelet's flags add to that. */
export function nodeFacts(
  stated: NodeFacts | undefined,
  flagNames: readonly string[],
  files: NodeFiles = {},
): NodeFacts {
  const paths = Object.keys(files);
  const found = kubeletCgroupPaths().find((sign) => paths.some((path) => path.startsWith(sign)));
  return {
    ...(found !== undefined && { cgroupVersion: found === CGROUP_V2_FILE ? 2 : 1 }),
    ...(flagNames.some((name) => name.startsWith('windows-')) && { os: 'windows' }),
    ...stated,
  };
}
