// The nodes of which a log has lines but no start, and so no snapshot.
import type { Diagnostic } from '@kubeparse/core';
import { detach, warningOf } from '@kubeparse/core/internal';
import type { LogEntry } from '@kubeparse/klog';
import { originAt } from '../forms/form.js';
import { KUBELET_PROCESS } from '../startup/starts.js';
import { isNamed, logOf } from './latest.js';
import type { KubeletSnapshot } from './snapshot.js';

/** Programs that hold a kubelet among other components. */
const ALL_IN_ONE = /^(?:k3s|rke2|k0s|hyperkube|microshift)|kubelite$/;
/** The most nodes that Kubernetes supports in a cluster. */
export const MAX_KUBELETS = 5000;

export const NO_START_ADVICE = '`journalctl -u kubelet -b` goes back to the boot';

/** The nodes that write to one log. */
export interface NodeList {
  push(entry: LogEntry): void;
  /** A warning for each node that none of `kubelets` is of. */
  without(kubelets: readonly KubeletSnapshot[]): Diagnostic<'input/no-startup'>[];
}

export function createNodeList(file: string | undefined): NodeList {
  /** Whether each host has written as a kubelet. */
  const hosts = new Map<string, boolean>();
  return {
    push(entry) {
      if (entry.kind === 'refused') return;
      const { host = 'localhost', process = '' } = entry.envelope ?? {};
      // A node can keep the name `localhost.localdomain`, and must then be accounted for too.
      if (host === 'localhost') return;
      const wasKubelet = hosts.get(host);
      if (wasKubelet === true) return;
      const isKubelet = KUBELET_PROCESS.test(process) || ALL_IN_ONE.test(process);
      if (wasKubelet === undefined ? hosts.size < MAX_KUBELETS : isKubelet) {
        hosts.set(detach(host), isKubelet);
      }
    },
    without(kubelets) {
      const own = kubelets.filter((kubelet) => logOf(kubelet.file) === logOf(file));
      const warn = (subject: string): Diagnostic<'input/no-startup'> =>
        warningOf(
          'input/no-startup',
          `${subject}, so its settings are not known; ${NO_START_ADVICE}`,
          originAt({ file }),
        );
      if (hosts.size === 0) return own.length > 0 ? [] : [warn('no kubelet starts in this log')];
      // A node may get its name only after its kubelet has started.
      if ([...hosts.keys()].filter(isNamed).length <= 1 && own.some(({ host }) => !isNamed(host)))
        return [];
      const known = new Set(kubelets.flatMap(({ host, node }) => [host, node.name].map(shortName)));
      const hasKubelets = own.length > 0 || [...hosts.values()].includes(true);
      return [...hosts]
        .filter(([host, isKubelet]) => (isKubelet || !hasKubelets) && !known.has(shortName(host)))
        .map(([host]) => warn(`the log has no start of the kubelet of ${host}`));
    },
  };
}

/** A host may be logged with or without its domain. An address has none. */
const shortName = (host = ''): string => host.toLowerCase().replace(/\.[a-z].*/, '');
