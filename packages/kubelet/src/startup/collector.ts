import type { Collector } from '@kubeparse/core';
import { collect } from '@kubeparse/core/internal';
import type { LogEntry } from '@kubeparse/klog';
import { readReport } from './lines/config.js';
import { createDraftCollector } from './starts.js';
import type { KubeletStartup } from './startup.js';
import { toStartup } from './to-startup.js';

/** What {@link createStartupCollector} keeps. */
export interface StartupCollectorOptions {
  /**
   * With `false`, a start's flag dump, gates and configuration are dropped once it has logged its
   * version or an error. This keeps a log of thousands of restarts small. Default: true.
   */
  settings?: boolean | undefined;
}

/**
 * Finds each time that a kubelet started, or tried to, in the order of the log. The log may hold
 * restarts, several nodes and other components. One that begins after the start gives none.
 *
 * @param entries All entries, with their fields: some of the evidence is in lines that are not klog.
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { extractStartups } from 'kubeparse/kubelet';
 *
 * const log = `
 * I0307 09:15:02.000100     812 flags.go:64] FLAG: --max-pods="58"
 * I0307 09:15:02.000200     812 server.go:530] "Kubelet version" kubeletVersion="v1.33.5"
 * `;
 * const [startup] = extractStartups(parseLog(log));
 * console.log(startup?.version, startup?.flags['max-pods']); // v1.33.5 58
 * ```
 * @category Find starts in a log
 */
export function extractStartups(entries: Iterable<LogEntry>): KubeletStartup[] {
  return collect(createStartupCollector(), entries);
}

/**
 * {@link extractStartups} for a stream. Its memory grows with the starts that it finds, not with the
 * log or the number of processes in it.
 *
 * @example
 * ```ts
 * import { parseLogStream } from 'kubeparse/klog';
 * import { createStartupCollector } from 'kubeparse/kubelet';
 *
 * async function* download(): AsyncIterable<string> {
 *   yield 'I0307 09:15:02.000200     812 server.go:530] "Kubelet version" ';
 *   yield 'kubeletVersion="v1.33.5"\n';
 * }
 *
 * const startups = createStartupCollector();
 * for await (const entry of parseLogStream(download())) startups.push(entry);
 * console.log(startups.result()[0]?.version); // v1.33.5
 * ```
 * @category Find starts in a log
 */
export function createStartupCollector({
  settings = true,
}: StartupCollectorOptions = {}): Collector<LogEntry, KubeletStartup[]> {
  return createDraftCollector({ read: readReport, keepsSettings: settings, finish: toStartup });
}
