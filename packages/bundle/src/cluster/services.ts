// Some Pods serve all others, so their failure explains those of the others.
import type { Finding } from '@kubeparse/report/internal';

interface Service {
  /** The names of the Pods that provide it. */
  readonly pods: RegExp;
  /** The errors of those that lack it. */
  readonly lack: RegExp;
  readonly isPerNode: boolean;
}

const SERVICES: readonly Service[] = [
  {
    pods: /\/(?:antrea-agent|aws-node|calico-node|canal|cilium(?!-operator)|kindnet|kube-(?:flannel|router)|multus|ovnkube-node|sdn|weave-net)-/,
    lack: /network is not ready|NetworkPluginNotReady|[Ff]ailed to (?:create pod sandbox|set ?up (?:network|sandbox))/,
    isPerNode: true,
  },
  {
    pods: /\/(?:coredns|kube-dns|dns-default)-(?!autoscaler)/,
    // An image is pulled with the node's own DNS.
    lack: /^(?!.*[Pp]ull).*(?::53: (?:read|write|dial) |Temporary failure in name resolution|EAI_AGAIN)/s,
    isPerNode: false,
  },
];

/** What lacks a network or DNS follows from the Pod that should provide it, if that is failing. */
export function withServiceCauses(findings: readonly Finding[]): readonly Finding[] {
  return SERVICES.reduce((all, { pods, lack, isPerNode }) => {
    const providers = all.filter(
      ({ pod = '', text, ongoing, minor }) =>
        pods.test(pod) && ongoing && !minor && !lack.test(text),
    );
    return all.map((finding) => {
      const provider = providers.find(({ host }) => !isPerNode || host === (finding.host ?? host));
      const follows = provider && (provider.follows ?? provider.pod);
      return follows && follows !== finding.pod && lack.test(finding.text)
        ? { ...finding, follows }
        : finding;
    });
  }, findings);
}
