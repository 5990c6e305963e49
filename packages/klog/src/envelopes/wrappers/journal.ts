import { utf8Length } from '../../lines/utf8.js';
import { severityOfPriority } from '../../neighbours/levels.js';
import { joinPatterns } from '../../patterns.js';
import { DATE_AND_ZONE, DAY_AND_CLOCK, ISO_TIME, WRITER } from '../grammar.js';
import { type WrapperMatch, envelopeOf } from '../wrapper.js';
import { restoreControls } from './syslog.js';

/** The name of a month or a weekday, in any locale. */
const NAME = '(?:\\d\\d?[^\\0-\\x7f]|[A-Za-z\\x80-\\uffff][^\\s\\d:/\\x1b]{0,15}(?: ?\\d\\d?)??) +';
const MONOTONIC = '\\[ *\\d+\\.\\d{6}(?: <[ \\d.]{1,20}[ *]>| {1,20})?\\]';
// prettier-ignore
const PREFIX = /* @__PURE__ */ joinPatterns([
  '^(?:<(\\d{1,3})>| (?=\\d[^\\0-\\x7f]))?(',
  NAME, DAY_AND_CLOCK, // short
  '|', ISO_TIME, // short-iso
  '|', NAME, DATE_AND_ZONE, // short-full, with-unit
  '|', MONOTONIC, // short-monotonic, short-delta
  '|\\d{10}\\.\\d{6}', // short-unix
  ')', WRITER, '(?: |$)',
]);
/** The default of journald's `LineMax`. */
const LINE_MAX_BYTES = 49_152;

/**
 * Every one-line mode of journalctl, in any locale, and syslog (RFC 3164), whose layout they copy.
 * This is also how `oc adm node-logs`, k3s, rke2, microk8s, kind and minikube show a node's log.
 */
export function journal(line: string): WrapperMatch | undefined {
  const match = PREFIX.exec(line);
  if (!match) return undefined;
  const [prefix, priority, timestamp = '', host, process = '', pid] = match;
  // `Trace[id]: ` continues a trace; it is not a process.
  if (process === 'Trace' && host === undefined) return undefined;
  const payload = restoreControls(line.slice(prefix.length));
  return {
    payload,
    // The usual case is spelt out because it is several times faster.
    envelope:
      host !== undefined && pid !== undefined
        ? { host, process, pid: Number(pid), timestamp }
        : envelopeOf({ host, process, pid, timestamp }),
    severity: severityOfPriority(priority),
    partial: fillsJournalLine(payload),
    withheld: isBlob(payload),
  };
}

/** After an ISO time, `two words: ` without a pid may just as well be the start of a message. */
export const lacksPidAfterIsoTime = ({ envelope }: WrapperMatch): boolean =>
  envelope?.pid === undefined && envelope?.timestamp?.[10] === 'T';

/** What journalctl prints in place of a message that has control characters. */
export const isBlob = (text: string): boolean => /^\[[\d.]+[BKMG] blob data\]$/.test(text);

/** Whether journald has split a line here, which the text modes show only by its length. */
export function fillsJournalLine(text: string): boolean {
  if (text.length < LINE_MAX_BYTES / 3 || text.length > LINE_MAX_BYTES + 7) return false;
  const bytes = utf8Length(text);
  // journalctl prints the tab that starts a line of a block as eight spaces.
  return bytes === LINE_MAX_BYTES || (bytes === LINE_MAX_BYTES + 7 && /^ {8}/.test(text));
}
