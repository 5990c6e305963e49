import type { Envelope } from '../entry.js';

/** Where the kubelet and the collectors of support bundles keep a container's log. */
const CONTAINER_FILES = [
  // The kubelet's two trees.
  /\/(?<ns>[a-z\d-]+)_(?<pod>[a-z\d.-]+)_[\da-f-]{32,36}\/(?<c>[a-z\d-]+)\/\d+\.log/,
  /\/(?<pod>[a-z\d.-]+)_(?<ns>[a-z\d-]+)_(?<c>[a-z\d-]+)-[\da-f]{64}\.log$/,
  // must-gather, Troubleshoot and Sonobuoy.
  /\/namespaces\/(?<ns>[^/]+)\/pods\/(?<pod>[^/]+)\/(?<c>[^/]+)\/[^/]+\/logs\//,
  /\/pods\/logs\/(?<ns>[^/]+)\/(?<pod>[^/]+)\/(?<c>[^/]+?)(?:-previous)?\.log$/,
  /\/podlogs\/(?<ns>[^/]+)\/(?<pod>[^/]+)\/logs\/(?<c>[^/]+)\.txt$/,
];

/**
 * The Pod and the container whose log is at a path, if its layout is a known one.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { containerAt } from 'kubeparse/klog';
 *
 * console.log(containerAt('podlogs/shop/web-0/logs/app.txt')?.pod); // shop/web-0
 * ```
 */
export function containerAt(path: string): Pick<Envelope, 'pod' | 'container'> | undefined {
  const whole = `/${path.replaceAll('\\', '/')}`;
  const { ns, pod, c } =
    CONTAINER_FILES.map((file) => file.exec(whole)).find(Boolean)?.groups ?? {};
  return ns && pod && c ? { pod: `${ns}/${pod}`, container: c } : undefined;
}
