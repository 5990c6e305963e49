import { secondsBetween } from '@kubeparse/klog';
import { UNNAMED_HOSTS } from '@kubeparse/klog/internal';
import type { KubeletSnapshot } from './snapshot.js';

type Placed = Pick<KubeletSnapshot, 'file' | 'time'>;

/** What logrotate and its kind add to a log's name: `.1`, `.2.gz`, `-20250307`, `.old`. */
const ROTATION = /(?:\.\d+|[.-]\d{4}-?\d\d-?\d\d[\dT.:_-]*|\.old)?(?:\.gz)?$/;
/** A log that is named after its node's address, whose last number is no rotation. */
const ADDRESS = /(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}(?:\.gz)?$/;

/**
 * Leaves out each start in a log that a later start on the same node has replaced. The time decides,
 * so the snapshots may come from several files, in any order. A node is told by its name, or else by
 * its log's name without the suffix of rotation. Snapshots that are not from a log all stay.
 *
 * @example
 * ```ts
 * import { findLatestKubelets, parseKubelets } from 'kubeparse/kubelet';
 *
 * const start = (time: string, version: string): string =>
 *   `I0307 ${time}.000100 812 server.go:530] "Kubelet version" kubeletVersion="${version}"\n`;
 * const starts = [
 *   ...(parseKubelets(start('10:00:00', 'v1.34.1'), { file: 'kubelet.log' }).value ?? []),
 *   ...(parseKubelets(start('08:00:00', 'v1.33.5'), { file: 'kubelet.log.1' }).value ?? []),
 * ];
 * console.log(findLatestKubelets(starts).map(({ version }) => version).join()); // v1.34.1
 * ```
 * @category Check an upgrade
 */
export function findLatestKubelets<T extends KubeletSnapshot>(kubelets: readonly T[]): T[] {
  // A start that fails early does not log its node's name, but the others in its file may.
  const namesInLog = new Map<string, Set<string>>();
  for (const { file, node } of kubelets) {
    const names = namesInLog.get(logOf(file)) ?? new Set();
    if (node.name !== undefined) namesInLog.set(logOf(file), names.add(node.name));
  }
  function nodeOf({ host, node, file, time }: KubeletSnapshot): unknown[] {
    if (isNamed(host)) return [host];
    const [only, other] = namesInLog.get(logOf(file)) ?? [];
    const name = node.name ?? (other === undefined ? only : undefined);
    // Without a time, only the order within one file tells which start is later.
    return name === undefined ? ['', time ? logOf(file) : file] : [name];
  }

  const latest = new Map<unknown, T>();
  for (const kubelet of kubelets) {
    const isLogged = kubelet.form === 'log' || kubelet.form === 'k3s-log';
    const key = isLogged ? JSON.stringify([kubelet.form, nodeOf(kubelet)]) : kubelet;
    const other = latest.get(key);
    if (!other || !isEarlier(kubelet, other)) latest.set(key, kubelet);
  }
  return [...latest.values()];
}

/** Whether `next` started before `previous`, although it comes after it in the input. */
export function isEarlier(next: Placed, previous: Placed): boolean {
  if (!next.time || !previous.time) return false;
  // Without a year, September after January may be eight months later or four months earlier.
  const isLaterInFile =
    next.file === previous.file &&
    next.time.year === undefined &&
    next.time.month > previous.time.month;
  return !isLaterInFile && secondsBetween(previous.time, next.time) < 0;
}

/** Whether a log's host tells one node from another. */
export function isNamed(host: string | undefined): host is string {
  return host !== undefined && !UNNAMED_HOSTS.includes(host);
}

/** The name that a log's rotated files share. */
export function logOf(file = ''): string {
  return ADDRESS.test(file) ? file : file.replace(ROTATION, '');
}
