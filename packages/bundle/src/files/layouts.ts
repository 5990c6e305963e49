// What a path means. klog knows the layouts that name a container; the others are known by their Pods.
import type { Envelope } from '@kubeparse/klog';
import { containerAt } from '@kubeparse/klog/internal';
import type { Pod } from '@kubeparse/pod';
import type { FoundObject } from './types.js';

/** Whose log a file is, as far as its path says. */
export interface Place extends Pick<Envelope, 'host' | 'pod' | 'container'> {
  /** Whether it is the log of an earlier run of its container. */
  isPrevious: boolean;
}

/** Learns the names of Pods and Nodes, and finds them in paths. */
export interface Layouts {
  note(found: FoundObject): void;
  placeOf(path: string): Place;
  /** The node that a Pod, as `namespace/name`, runs on. */
  hostOf(pod: string | undefined): string | undefined;
}

interface KnownPod {
  pod: string;
  host: string | undefined;
  containers: string[];
}

const PREVIOUS = /[-_./]prev(?:ious)?[.\w]*$|\.log\.1$/;
/** kind, must-gather and Sonobuoy. */
const NODE_FOLDER =
  /(?:^|\/)(?:(?:nodes|hosts)\/([^/]+)\/[^/]+$|([^/]+)\/(?:pods\/\w[^/]*_|containers\/|journal\.log$)(?<!snap\..*))/;
/** sosreport's commands, and Insights. */
const POD_FILES = [
  /--namespace_(?<ns>[a-z\d-]+)_logs_(?:--?\w+_)*(?<name>[a-z\d.-]+)/,
  /\/pod\/(?<ns>[^/]+)\/logs\/(?<name>[^/]+)\//,
];
/** The logs that collectors write about their own work. */
export const COLLECTOR_LOG =
  /(?:^|\/)(?:sos_logs\/|(?:bug-report|bundleGenerationError|sonobuoy|cilium-sysdump)\.log$|(?:must-)?gather(?:-debug)?\.logs?$)/;
/** The files in which must-gather, Rancher, sosreport and Istio state the time, and where it stands. */
export const TIME_FILES = [
  [/(?:^|\/)timestamp$/, /^(\d{4}-\d\d-\d\d) ([\d:]{8})\S* ([+-]\d\d)(\d\d)/, '$1T$2$3:$4'],
  [/(?:^|\/)metadata\.yaml$/, /^[^]*bundlecreatedat: "?([\w:+-]+)/, '$1'],
  [/\/date_--utc$/, /^\w{3} (\w{3}) +(\d+) ([\d:]{8}(?: [AP]M)?) UTC (\d{4})/, '$2 $1 $4 $3 UTC'],
  [/(?:^|\/)bug-report\.log$/, /^([\d-]{10}T[\d:]{8})[.\d]*Z/, '$1Z'],
] as const;

export function createLayouts(): Layouts {
  const podsByName = new Map<string, KnownPod[]>();
  const nodes = new Set<string>();
  const knownPod = (pod = ''): KnownPod | undefined =>
    podsByName.get(pod.slice(pod.indexOf('/') + 1))?.find((known) => known.pod === pod);

  /** The Pod whose name stands in a path, also between hyphens as Cilium has it. */
  function findPod(path: string): KnownPod | undefined {
    const words = path.split(/[/_\\]/);
    const names = words.flatMap((word) => {
      const parts = word.replace(/^logs?-/, '').split(/(?=[-.])/, 20);
      return parts.map((_, index) => parts.slice(0, parts.length - index).join(''));
    });
    const [pods = []] = names
      .sort((a, b) => b.length - a.length)
      .flatMap((name) => {
        const found = podsByName.get(name);
        return found ? [found] : [];
      });
    return pods.length === 1
      ? pods[0]
      : pods.find(({ pod }) => words.includes(pod.split('/', 1).join()));
  }

  return {
    note({ kind, object }) {
      const { name = '', namespace = 'default' } = object.metadata ?? {};
      if (kind === 'Node') nodes.add(name);
      if (kind !== 'Pod') return;
      // A damaged Pod may lack what its type requires.
      const spec = object.spec as Partial<Pod['spec']> | undefined;
      const { nodeName: host, containers = [], initContainers = [] } = spec ?? {};
      const known = {
        pod: `${namespace}/${name}`,
        host,
        containers: [...containers, ...initContainers].map((one) => one.name),
      };
      podsByName.set(name, [...(podsByName.get(name) ?? []), known]);
    },
    hostOf: (pod) => knownPod(pod)?.host,
    placeOf(path) {
      const { ns, name } = POD_FILES.map((file) => file.exec(path)).find(Boolean)?.groups ?? {};
      const stated = containerAt(path) ?? (ns && name ? { pod: `${ns}/${name}` } : undefined);
      const known = stated ? knownPod(stated.pod) : findPod(path);
      const pod = stated?.pod ?? known?.pod;
      const [namespace = '', podName = ''] = pod?.split('/') ?? [];
      // The names of the namespace and the Pod may hold that of another container.
      const file = (path.split('/').at(-1) ?? '').replace(podName, '').replace(`${namespace}_`, '');
      const names = known?.containers.toSorted((a, b) => b.length - a.length) ?? [];
      const container =
        stated?.container ??
        (names.length === 1 ? names[0] : names.find((one) => file.includes(one)));
      const folder = NODE_FOLDER.exec(path)?.slice(1).join('');
      const host = known?.host ?? path.split('/').find((word) => nodes.has(word)) ?? folder;
      return {
        ...(host && { host }),
        ...(pod && { pod }),
        ...(container && { container }),
        isPrevious: PREVIOUS.test(path),
      };
    },
  };
}
