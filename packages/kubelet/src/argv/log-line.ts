import { closingQuote, detach, unescapeGo } from '@kubeparse/core/internal';
import type { LogEntry } from '@kubeparse/klog';
import { type KubeletCommand, locationOf } from './command.js';
import { rejoinValues } from './program.js';

const ANNOUNCEMENT = 'Running kubelet ';

/** The arguments in a line of logrus, in its text, JSON or terminal format. */
function readAnnouncement(text: string): string[] | undefined {
  const start = text.indexOf(`${ANNOUNCEMENT}--`);
  if (start === -1) return undefined;
  let message: string | undefined = text.slice(start);
  if (text[start - 1] === '"') {
    const end = closingQuote(text, start - 1);
    message = end === -1 ? undefined : unescapeGo(text.slice(start, end));
  }
  if (message === undefined) return undefined;
  return rejoinValues(detach(message).slice(ANNOUNCEMENT.length).trim().split(/\s+/));
}

/**
 * Recognises the line in which k3s and rke2 announce their kubelet's arguments, for use on a
 * stream of entries. A line whose quote is cut off is not recognised.
 *
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { toKubeletCommand } from 'kubeparse/kubelet';
 *
 * const log = 'time="2025-03-07T09:15:02Z" level=info msg="Running kubelet --max-pods=60 --v=2"';
 * console.log(parseLog(log).map(toKubeletCommand)[0]?.argv.join(' ')); // --max-pods=60 --v=2
 * ```
 * @category Find a command line
 */
export function toKubeletCommand(entry: LogEntry): KubeletCommand | undefined {
  if (entry.kind === 'refused') return undefined;
  const argv = readAnnouncement(entry.kind === 'text' ? entry.text : entry.message);
  if (!argv) return undefined;
  const pid = entry.envelope?.pid;
  const location = locationOf(entry.source, entry.inputLine);
  return { argv, format: 'log', ...(pid !== undefined && { pid }), ...location };
}

export const hasAnnouncement = (text: string): boolean => text.includes(`${ANNOUNCEMENT}--`);

const TOOL_START = /\bStarting (?:k3s|rke2)(?: agent)? (v1\.\d{1,3}\.\d{1,3}[\w+.-]{0,40})/;

/** The version in the line with which k3s and rke2 start, which is also that of their kubelet. */
export function toToolVersion(entry: LogEntry): string | undefined {
  if (entry.kind === 'refused') return undefined;
  const version = TOOL_START.exec(entry.kind === 'text' ? entry.text : entry.message)?.[1];
  return version === undefined ? undefined : detach(version);
}
