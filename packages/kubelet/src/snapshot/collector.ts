import { type Collector, type Diagnostic, parseVersion } from '@kubeparse/core';
import { detach } from '@kubeparse/core/internal';
import type { LogEntry } from '@kubeparse/klog';
import { toKubeletCommand, toToolVersion } from '../argv/log-line.js';
import { describeCommand } from '../forms/commands.js';
import { type SettingsDescription, originAt } from '../forms/form.js';
import { createStartupCollector } from '../startup/collector.js';
import { snapshotOfStartup } from './from-dump.js';
import { snapshotOfSettings } from './from-settings.js';
import { findLatestKubelets, isEarlier } from './latest.js';
import { createNodeList } from './missing-starts.js';
import { forOneCall } from './options.js';
import type { KubeletSnapshot, NodeFilesOptions, ParseKubeletsOptions } from './snapshot.js';

/** Gives the snapshots of a log whose entries are pushed one at a time. */
export interface KubeletCollector extends Collector<LogEntry, KubeletSnapshot[]> {
  /** The snapshots so far. Call it again with the files that their `missingFiles` name. */
  result(node?: NodeFilesOptions): KubeletSnapshot[];
  /**
   * A warning for each node of which this log has lines, and `kubelets` no snapshot. Pass the
   * snapshots of all your inputs, because a rotated file may hold the start.
   */
  missingStarts(kubelets: readonly KubeletSnapshot[]): Diagnostic<'input/no-startup'>[];
}

/**
 * {@link parseKubelets} for a log that is too large to hold. It gives a snapshot for each start,
 * and for k3s or rke2 one more for each node's last `Running kubelet` line.
 *
 * @throws RangeError if the option `version` is not a version.
 * @example
 * ```ts
 * import { parseLogStream } from 'kubeparse/klog';
 * import { createKubeletCollector } from 'kubeparse/kubelet';
 *
 * async function* download(): AsyncIterable<string> {
 *   yield 'I0307 09:15:02.000200     812 server.go:530] "Kubelet version" kubeletVersion="v1.33.5"\n';
 * }
 *
 * const kubelets = createKubeletCollector();
 * for await (const entry of parseLogStream(download())) kubelets.push(entry);
 * console.log(kubelets.result()[0]?.version); // v1.33.5
 * ```
 * @category Read a kubelet's settings
 */
export function createKubeletCollector(options: ParseKubeletsOptions = {}): KubeletCollector {
  const [problem] = options.version === undefined ? [] : parseVersion(options.version).diagnostics;
  if (problem) throw new RangeError(problem.message);
  const startups = createStartupCollector();
  const nodes = createNodeList(options.file);
  // Only the last command of a node goes with its files as they are now.
  const commands = new Map<string | undefined, SettingsDescription>();
  const versions = new Map<string | undefined, string>();
  return {
    push(entry) {
      startups.push(entry);
      nodes.push(entry);
      const command = toKubeletCommand(entry);
      const stated = toToolVersion(entry);
      if ((!command && stated === undefined) || entry.kind === 'refused') return;
      const host = entry.envelope?.host === undefined ? undefined : detach(entry.envelope.host);
      if (stated !== undefined) versions.set(host, stated);
      if (!command) return;
      const version = versions.get(host);
      const origin = {
        ...(version !== undefined && { version }),
        ...originAt({ file: entry.source ?? options.file, line: command.line }),
        ...(host !== undefined && { host }),
        ...(entry.time && { time: { ...entry.time } }),
      };
      const [kubelet, earlier] = [describeCommand(command, origin, []), commands.get(host)];
      if (!earlier || !isEarlier(kubelet, earlier)) commands.set(host, kubelet);
    },
    missingStarts: (kubelets) => nodes.without(kubelets),
    result(node) {
      const all = forOneCall({ ...options, ...node });
      const logged = startups.result().map((startup) => snapshotOfStartup(startup, all));
      const latest = new Map(findLatestKubelets(logged).map((start) => [start.host, start]));
      const announced = Array.from(commands.values(), (kubelet) => {
        const start = latest.get(kubelet.host);
        const known = { ...kubelet, ...(start && { node: start.node }) };
        const version = kubelet.version ?? start?.version ?? options.version;
        return snapshotOfSettings(known, { ...all, version });
      });
      return [...logged, ...announced];
    },
  };
}
