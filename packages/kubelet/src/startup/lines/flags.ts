import { closingQuote, detach, unescapeGo } from '@kubeparse/core/internal';
import type { LogEntry } from '@kubeparse/klog';
import type { DeprecatedFlag } from '../startup.js';

/** One line of the dump that Kubernetes components print at `-v=1`. */
export interface DumpedFlag {
  /** Without the dashes in front. */
  name: string;
  /** Unquoted, in the flag's own spelling: `true`, `1m30s`, `[a,b]`. */
  value: string;
}

export const FLAG_PREFIX = 'FLAG: --';
const FLAG = /^FLAG: --([^\s=]+)="/;
const DEPRECATION = /(?:^|\s)Flag\s--([\w.-]+)\shas\sbeen\sdeprecated,/;

/**
 * Flags that no other Kubernetes component has: enough for every stretch of a dump to hold one, and
 * the common deprecated ones whose advice does not name the kubelet.
 */
const KUBELET_ONLY_PREFIXES: readonly string[] = [
  'allowed-unsafe-sysctls',
  'bootstrap-kubeconfig',
  'cgroup-driver',
  'cluster-dns',
  'container-log-',
  'container-runtime',
  'cpu-cfs-',
  'cpu-manager-',
  'dynamic-config-dir',
  'eviction-hard',
  'eviction-soft',
  'experimental-allocatable-',
  'experimental-mounter-',
  'fail-swap-on',
  'image-gc-',
  'keep-terminated-',
  'kube-reserved',
  'max-pods',
  'maximum-dead-',
  'minimum-container-',
  'network-plugin',
  'node-labels',
  'pod-infra-',
  'pod-manifest-',
  'register-schedulable',
  'register-with-',
  'runtime-cgroups',
  'system-reserved',
  'topology-manager-',
  'volume-stats-',
];

/**
 * Recognises a `FLAG: --name="value"` record of any component, in the text or the JSON format.
 *
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { toDumpedFlag } from 'kubeparse/kubelet';
 *
 * const log = 'I0307 09:15:02.000100       1 flags.go:64] FLAG: --secure-port="6443"';
 * const [flag] = parseLog(log).flatMap((entry) => toDumpedFlag(entry) ?? []);
 * console.log(flag?.name, flag?.value); // secure-port 6443
 * ```
 * @category Find starts in a log
 */
export function toDumpedFlag(entry: LogEntry): DumpedFlag | undefined {
  if (entry.kind !== 'klog') return undefined;
  const [start, name] = FLAG.exec(entry.message) ?? [];
  if (start === undefined || name === undefined) return undefined;
  const close = closingQuote(entry.message, start.length - 1);
  const value = close === -1 ? undefined : unescapeGo(entry.message.slice(start.length, close));
  return value === undefined ? undefined : { name: detach(name), value: detach(value) };
}

/** The deprecation notices that a line consists of: several, if it lost its line breaks. */
export function readDeprecations(line: string): DeprecatedFlag[] {
  if (!line.startsWith('Flag')) return [];
  const [before, ...parts] = line.split(DEPRECATION);
  if (before !== '') return [];
  const flags: DeprecatedFlag[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const [name = '', advice = ''] = parts.slice(index, index + 2);
    flags.push({ name: detach(name), advice: detach(advice.trim()) });
  }
  return flags;
}

/** Whether the name alone proves that a kubelet is speaking. */
export function isKubeletFlag(name: string): boolean {
  return KUBELET_ONLY_PREFIXES.some((prefix) => name.startsWith(prefix));
}
