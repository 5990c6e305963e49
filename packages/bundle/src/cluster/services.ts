// Some Pods serve all others, so their failure explains those of the others.
import type { Finding } from '@kubeparse/report/internal';
import type { Inventory } from './inventory.js';

const NETWORK_PLUGIN =
  /\/(?:antrea-agent|aws-node|calico-node|canal|cilium(?!-operator)|kindnet|kube-(?:flannel|router)|multus|ovnkube-node|sdn|weave-net)-/;
const NEEDS_NETWORK =
  /network is not ready|NetworkPluginNotReady|[Ff]ailed to (?:create pod sandbox|set ?up (?:network|sandbox))/;
const DNS_SERVER = /\/(?:coredns|kube-dns|dns-default)-(?!autoscaler)/;
const NEEDS_DNS = /:53: (?:read|write|dial) |Temporary failure in name resolution|EAI_AGAIN/;

/** What lacks a network or DNS follows from the Pod that should provide it, if that is failing. */
export function withServiceCauses(findings: readonly Finding[], inventory: Inventory): Finding[] {
  return withDnsCause(withNetworkCauses(findings), inventory);
}

function withNetworkCauses(findings: readonly Finding[]): Finding[] {
  const plugins = failingOf(findings, NETWORK_PLUGIN).filter(
    ({ text }) => !NEEDS_NETWORK.test(text),
  );
  return findings.map((finding) => {
    const plugin = plugins.find(({ host }) => host === (finding.host ?? host));
    return plugin && NEEDS_NETWORK.test(finding.text)
      ? { ...finding, follows: plugin.pod }
      : finding;
  });
}

function withDnsCause(findings: Finding[], { pods }: Inventory): Finding[] {
  const [server] = failingOf(findings, DNS_SERVER);
  if (!server) return findings;
  const isServed = [...pods.values()].some(
    (pod) => pod.isHealthy && !pod.isFinished && DNS_SERVER.test(pod.name),
  );
  if (isServed) return findings;
  const follows = server.follows ?? server.pod;
  return findings.map((finding) => {
    const { pod = '', text } = finding;
    const spec = pods.get(pod)?.object?.spec;
    // Images are pulled with the node's own DNS, which some Pods use too.
    const usesNode =
      !spec || spec.hostNetwork === true || spec.dnsPolicy === 'Default' || /[Pp]ull/.test(text);
    const isOwnCause = pod === follows || DNS_SERVER.test(pod);
    return NEEDS_DNS.test(text) && !usesNode && !isOwnCause ? { ...finding, follows } : finding;
  });
}

const failingOf = (findings: readonly Finding[], names: RegExp): Finding[] =>
  findings.filter(({ pod = '', ongoing, minor }) => names.test(pod) && ongoing && !minor);
