import { openScanner, unitOf } from './checkpoints/resume.js';
import type { LogEntry } from './entry.js';
import type { ParseLogOptions } from './options.js';

/**
 * Reads a whole log: klog's text or JSON format, bare or inside any stack of wrappers. It cannot
 * fail. A line that is not klog is a text entry, and a damaged record carries diagnostics.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 *
 * const log = 'Mar 04 09:00:01 n1 kubelet[71]: E0304 09:00:01.000002      71 run.go:9] "Failed" pod="a/b"';
 * for (const entry of parseLog(log)) {
 *   if (entry.kind === 'klog') console.log(entry.envelope?.host, entry.fields.pod); // n1 a/b
 * }
 * ```
 */
export function parseLog(input: string | Uint8Array, options: ParseLogOptions = {}): LogEntry[] {
  const { scanner, saved } = openScanner(options);
  unitOf(input, saved?.unit);
  const entries = scanner.push(input);
  for (const entry of scanner.end()) entries.push(entry);
  return entries;
}
