// The answer of `/metrics`, in the text format of Prometheus.
import { errorOf } from '@kubeparse/core/internal';
import { splitLines } from '../argv/command.js';
import type { Excerpt } from '../config/read/excerpt.js';
import { OWN_WATCH_LIST_MINORS } from '../control-plane/gates.js';
import type { NodeFacts } from '../startup/startup.js';
import { type FoundKubelets, type MetricsDescription, originAt } from './form.js';

const SAMPLE =
  /^\s*(kubernetes_(?:feature_enabled|build_info)|kubelet_(?:node_name|cgroup_version|cri_losing_support))(\{.*\})? +(\d+)/;
/** Metrics that only another component has. A kubelet has some that start with `apiserver_`. */
const OTHER_COMPONENT =
  /^[ \t]*(?:apiserver_request_total|scheduler_|kubeproxy_|node_collector_|etcd_request_|leader_election_|running_managed_controllers|garbagecollector_|\w{1,60}_controller_|workqueue_\w{1,60}\{name="(?:deployment|replicaset|daemonset|job|namespace)")|[{,] ?(?:job|component|container|pod)="(?:kube-)?(?:apiserver|controller-manager|scheduler|proxy)/m;

/** One kubelet's samples. */
interface Scrape extends MetricsDescription {
  readonly gates: Map<string, { enabled: boolean; stage: string; line: number }>;
  readonly node: NodeFacts;
  readonly seen: Set<string>;
}

export function readMetrics({ text, file, place }: Excerpt): FoundKubelets | undefined {
  if (!/^[ \t]*kubernetes_(?:feature_enabled|build_info)\{/m.test(text)) return undefined;
  const namesKubelet = /^[ \t]*kubelet_|[{,] ?job="kubelet"/m.test(text);
  if (OTHER_COMPONENT.test(text) && !namesKubelet) {
    const message =
      'these are the metrics of another component; ask for `/api/v1/nodes/NAME/proxy/metrics`';
    return {
      kubelets: [],
      diagnostics: [errorOf('input/unknown-form', message, originAt({ file }))],
    };
  }
  const kubelets: Scrape[] = [];
  const byInstance = new Map<string, Scrape>();
  for (const [index, content] of splitLines(text).entries()) {
    const [, metric, labels = '', value] = SAMPLE.exec(content) ?? [];
    // A query of Prometheus gives the series of all components together.
    if (metric === undefined || OTHER_COMPONENT.test(labels)) continue;
    const label = (name: string): string =>
      new RegExp(`[{,] ?${name}="([^"]*)"`).exec(labels)?.[1] ?? '';
    const origin = place({ ...originAt({ file }), line: index + 1 });
    const [instance, series] = [label('instance'), `${metric} ${label('name')}`];
    let scrape = byInstance.get(instance);
    // A series that comes again belongs to the next node.
    if (!scrape || scrape.seen.has(series)) {
      scrape = { form: 'metrics', ...origin, gates: new Map(), node: {}, seen: new Set() };
      byInstance.set(instance, scrape);
      kubelets.push(scrape);
    }
    scrape.seen.add(series);
    if (label('node') !== '') scrape.host = label('node');
    if (metric === 'kubernetes_feature_enabled') {
      scrape.gates.set(label('name'), {
        enabled: value === '1',
        stage: label('stage'),
        line: origin.line,
      });
    } else if (metric === 'kubernetes_build_info') {
      scrape.version = label('git_version');
      if (label('platform').startsWith('windows/')) scrape.node.os = 'windows';
    } else if (metric === 'kubelet_cri_losing_support') {
      scrape.node.hasRuntimeConfig = false;
    } else if (metric === 'kubelet_cgroup_version' && (value === '1' || value === '2')) {
      scrape.node.cgroupVersion = value === '1' ? 1 : 2;
    }
  }
  for (const { gates, version = '' } of namesKubelet ? [] : kubelets) {
    // Every component has these series, and this value may be a controller manager's own default.
    const mayBeOwn = OWN_WATCH_LIST_MINORS.includes(Number(version.split('.')[1]));
    if (mayBeOwn && gates.get('WatchListClient')?.enabled) gates.delete('WatchListClient');
  }
  return kubelets.length > 0 ? { kubelets, diagnostics: [] } : undefined;
}
