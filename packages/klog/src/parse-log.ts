import type { LogEntry } from './entry.js';
import type { ParseLogOptions } from './options.js';
import { createParts } from './records/parts.js';
import { Scanner } from './scanner.js';

/**
 * Reads a whole log: klog's text or JSON format, bare or inside any stack of wrappers. It cannot
 * fail. A line that is not klog is a text entry, and a damaged record carries diagnostics.
 *
 * @category Read logs
 * @throws TypeError if `resume` is given: {@link createLogParser} goes on from a checkpoint.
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
export function parseLog(
  input: string | Uint8Array,
  options: Omit<ParseLogOptions, 'resume'> = {},
): LogEntry[] {
  // The reader of checkpoints would add 1.5 kB to the bundle of each program that calls this.
  if ('resume' in options && options.resume !== undefined) {
    throw new TypeError('`parseLog` reads a whole log; give `resume` to `createLogParser`.');
  }
  const scanner = new Scanner(options, createParts(options));
  const entries = scanner.push(input);
  for (const entry of scanner.end()) entries.push(entry);
  return entries;
}
