import { maskSecrets } from '@kubeparse/core';
import type { LogEntry } from '@kubeparse/klog';
import type { ReportOptions } from '@kubeparse/report';
import { type Investigation, createInvestigation } from '@kubeparse/report/internal';
import { findingsOfEvents } from './cluster/event-findings.js';
import { findingsOfConditions, findingsOfNodes, findingsOfRequests } from './cluster/findings.js';
import { findingsOfLoggedLoops } from './cluster/logged-loops.js';
import { readyOf } from './cluster/nodes.js';
import { createTimeline } from './cluster/now.js';
import { type Explained, explainPod } from './cluster/pod-causes.js';
import { findingOfPod } from './cluster/pod-findings.js';
import { withServiceCauses } from './cluster/services.js';
import { settle } from './cluster/settle.js';
import { findReplaced } from './cluster/successors.js';
import { type Gathered, gather } from './gather.js';
import type { ParseBundleOptions } from './files/parse-bundle.js';
import { wasMissed } from './files/reasons.js';
import type { BundleFile } from './files/types.js';
import type { BundleReport, Evidence, UnhealthyPod } from './types.js';

/** The options of a report, how to read the logs, and which of their entries count. */
export interface ExplainBundleOptions<Type extends string = never>
  extends ReportOptions<Type>, ParseBundleOptions {
  /** Leaves out the entries of logs for which it gives `false`. See `createLogFilter`. */
  filter?: ((entry: LogEntry) => boolean) | undefined;
}

/**
 * Finds what is wrong with a cluster, and why, from the files of a support bundle: a must-gather, a
 * `kubectl cluster-info dump`, a kind export or any other folder of logs and objects. It reads one
 * file at a time, and its memory follows the Pods and the findings, not the logs.
 *
 * @example
 * ```ts
 * import { explainBundle } from 'kubeparse/bundle';
 *
 * const state = { waiting: { reason: 'CrashLoopBackOff' } };
 * const lastState = { terminated: { reason: 'Error', exitCode: 1 } };
 * const pod = {
 *   metadata: { name: 'cart-0', namespace: 'shop' },
 *   spec: { containers: [{ name: 'app' }] },
 *   status: { phase: 'Running', containerStatuses: [{ name: 'app', state, lastState }] },
 * };
 * const { verdict, cluster } = await explainBundle([
 *   { path: 'pods/shop.json', read: () => JSON.stringify({ kind: 'PodList', items: [pod] }) },
 *   { path: 'pods/logs/shop/cart-0/app-previous.log', read: () => 'Error: no such table\n' },
 * ]);
 * console.log(verdict, cluster.unhealthyPods[0]?.cause); // failing no such table
 * ```
 * @category Explain a support bundle
 */
export async function explainBundle<const Type extends string = never>(
  files: Iterable<BundleFile>,
  options: ExplainBundleOptions<Type> = {},
): Promise<BundleReport<Type>> {
  const investigation = createInvestigation(options);
  const gathered = await gather(files, { ...options, onEntry: investigation.push });
  const { inventory, now } = gathered;
  const timeline = createTimeline(now, investigation.clock);
  settle(investigation, inventory, timeline);
  const replaced = findReplaced(inventory, now);
  const explained = explainPods(gathered, investigation).map((one) => ({
    ...one,
    finding: findingOfPod(one, replaced.has(one.pod), inventory, now),
  }));
  const findings = [
    ...findingsOfNodes(inventory, timeline),
    ...explained.map(({ finding }) => finding),
    ...findingsOfEvents(inventory, new Set(explained.map(({ pod }) => pod.name)), timeline),
    ...findingsOfConditions(inventory, timeline),
    ...findingsOfLoggedLoops(investigation.faults.all(), inventory, gathered.logs),
    ...findingsOfRequests(gathered.files, inventory),
  ];
  const report = investigation.result(
    withServiceCauses(findings, inventory),
    inventory.pods.size,
  ) as Omit<BundleReport<Type>, 'cluster' | 'files'>;

  const isUrgent = ({ finding }: (typeof explained)[number]): number =>
    Number(finding.ongoing && !finding.minor);
  const derived = {
    cluster: {
      ...(now > 0 && { takenAt: new Date(now).toISOString().replace(/\.\d+/, '') }),
      podCount: inventory.pods.size,
      nodes: [...inventory.nodes.values()].map((node) => {
        const [ready, version] = [readyOf(node), node.object.status?.nodeInfo?.kubeletVersion];
        return {
          name: node.name,
          ...(ready && { ready: ready.status === 'True' }),
          ...(version && { version }),
        };
      }),
      unhealthyPods: explained.sort((a, b) => isUrgent(b) - isUrgent(a)).map(toUnhealthyPod),
    },
    files: gathered.files,
  };
  const { blindSpots, blindSpotCodes } = report.coverage;
  if (inventory.pods.size === 0) {
    blindSpotCodes.push('no-pods');
    blindSpots.push("No Pod objects were found, so only the logs tell the Pods' health.");
  } else if (inventory.events.size === 0) {
    blindSpotCodes.push('no-events');
    blindSpots.push(
      'No warning Events were found, and they hold most causes of a Pod that does not start.',
    );
  }
  return {
    ...report,
    verdict:
      report.verdict !== 'failing' && gathered.files.some(wasMissed) ? 'unknown' : report.verdict,
    ...(options.showSecrets ? derived : maskSecrets(derived)),
  };
}

function explainPods({ inventory, logs, now }: Gathered, { faults }: Investigation): Explained[] {
  const errors = new Map(
    faults
      .all()
      .flatMap((fault) =>
        fault.pod && fault.diagnosis.level === 'error' && !fault.sign ? [[fault.pod, fault]] : [],
      ),
  );
  const kubeletError = (pod: string): Evidence | undefined => {
    const { origin, diagnosis } = errors.get(pod) ?? errors.get(pod.split('/')[1] ?? '') ?? {};
    return (
      origin &&
      diagnosis && {
        kind: 'log',
        file: origin.source ?? '',
        line: origin.inputLine,
        text: diagnosis.links.join(': '),
      }
    );
  };
  return [...inventory.pods.values()].flatMap(
    (pod) => explainPod(pod, inventory, { ...logs, kubeletError }, now) ?? [],
  );
}

/** What a report shows of an unhealthy Pod. */
export function toUnhealthyPod({ pod, status, cause, evidence }: Explained): UnhealthyPod {
  return { pod: pod.name, status, cause: cause.text, evidence };
}
