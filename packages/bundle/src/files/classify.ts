import { decodeText } from '@kubeparse/core';
import { type LogEntry, parseLog } from '@kubeparse/klog';
import { containerAt } from '@kubeparse/klog/internal';
import { UNHEALTHY_TEXT } from '@kubeparse/report/internal';
import { hasTextBeforeObjects } from './dump.js';
import { mayHoldObjects } from './read-objects.js';
import { HARMLESS, NO_ANSWER, FAULT_AS_TEXT, UNREAD_OUTPUT } from './reasons.js';
import type { FileOutcome } from './types.js';

/** How many bytes from its start show what a file is. */
export const SAMPLE_SIZE = 16_384;

/** The signatures of archives, as Latin-1. tar has its own after the first name. */
const ARCHIVE = /^(?:PK\x03\x04|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd|7z\xbc\xaf|[^]{257}ustar)/; // eslint-disable-line no-control-regex -- They are bytes.
/** What kubectl and journalctl print in place of a log or a list. */
const REFUSAL =
  /^(?:Request log error|Error from server|[Uu]nable to (?:retrieve container logs|connect to the server)|error: |The connection to the server|-- No entries --)/m;
/** Collectors ask for the previous run of every container. */
const NO_EARLIER_RUN = /^Error from server.*previous terminated container .* not found/;
/** Where Troubleshoot notes the lists that it could not get. */
const REFUSALS_FILE = /(?:^|\/)(?:pods|events|nodes)-errors\.json$/;
/** kubectl tries `localhost:8080` when it has no kubeconfig, which says nothing about the cluster. */
const UNREACHABLE =
  /^The connection to the server (?!localhost:8080)|^Unable to connect to the server: .*(?:timeout|no route|refused|EOF)/m;
const SETTINGS = /^ {0,4}"?kind"?: ?"?KubeletConfiguration\b|^\s*\{\s*"kubeletconfig"/m;
const FLAGS_FILE = /(?:^|\/)(?:args\/kubelet|kubeadm-flags\.env|(?:default|sysconfig)\/kubelet)$/;
/** JSON, or YAML with a key of an object or a list. A prompt, a comment or a fence may stand before either. */
const OBJECT_START =
  /^(?:(?:(?:[#$]|\/\/|```).*|---|[ \t]*)\r?\n){0,20}(?:\s*[[{]|(?:- )?(?:apiVersion|kind|items|metadata):)/;
const OBJECT_FIELD = /\b(?:metadata|[Ii]tems)"?:/;
const LOG_FIELD = /^\s*\{.{0,2000}"(?:msg|MESSAGE|log|auditID)"/;

/**
 * Tells what a file of a bundle is from its first 16 KiB, once they are unzipped: a log, objects
 * (as a one-file dump holds too), a kubelet's settings, or nothing that can be read.
 *
 * @example
 * ```ts
 * import { classifyFile } from 'kubeparse/bundle';
 *
 * console.log(classifyFile('dump.txt', '{ "kind": "NodeList", "items": [').readAs); // objects
 * ```
 * @category Explain a support bundle
 */
export function classifyFile(path: string, start: string | Uint8Array): FileOutcome {
  const nothing = (reason: string): FileOutcome => ({ path, readAs: 'nothing', reason });
  const sample = start.slice(0, SAMPLE_SIZE);
  const signature =
    typeof sample === 'string' ? sample : String.fromCharCode(...sample.subarray(0, 262));
  if (ARCHIVE.test(signature)) return nothing('it is an archive; unpack it first');
  const text = decodeText(sample);
  if (text.trim() === '') return nothing(HARMLESS.empty);
  const isRefusal = REFUSAL.test(text) && text.trim().split('\n').length <= 2;
  if (isRefusal && NO_EARLIER_RUN.test(text)) return nothing(HARMLESS.empty);
  if (isRefusal || (REFUSALS_FILE.test(path) && text.includes('"')))
    return nothing(
      UNREACHABLE.test(text) ? NO_ANSWER : 'it holds only the error of the request for it',
    );
  if (containerAt(path) ?? text.startsWith('==== START logs ')) return { path, readAs: 'log' };
  if (SETTINGS.test(text) || FLAGS_FILE.test(path)) return { path, readAs: 'settings' };
  const isDocument = OBJECT_START.test(text) && !LOG_FIELD.test(text);
  if (OBJECT_FIELD.test(text) && (isDocument || hasTextBeforeObjects(text)))
    return { path, readAs: 'objects' };
  if (isLog(parseLog(text.slice(0, SAMPLE_SIZE / 4), { fields: false })))
    return { path, readAs: 'log' };
  return nothing(UNHEALTHY_TEXT.test(text) ? FAULT_AS_TEXT : HARMLESS.unknown);
}

/** Why the text around objects may hide a fault, if it may. */
export function reasonOfText(text: string): string | undefined {
  if (UNHEALTHY_TEXT.test(text)) return FAULT_AS_TEXT;
  return REFUSAL.test(text) || mayHoldObjects(text) ? UNREAD_OUTPUT : undefined;
}

/** One record makes a log, unless it stands in other text, as it may in the output of `describe`. */
function isLog(entries: readonly LogEntry[]): boolean {
  const logged = entries.filter(
    (entry) =>
      entry.kind === 'klog' ||
      (entry.kind === 'text' &&
        (entry.envelope?.process ??
          entry.envelope?.pod ??
          entry.envelope?.component ??
          (entry.time && entry.severity))),
  );
  const hasRecord = logged.some(({ kind }) => kind === 'klog');
  return logged.length > 0 && logged.length >= entries.length / (hasRecord ? 10 : 2);
}
