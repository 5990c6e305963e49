import type { JsonObject, JsonValue } from '@kubeparse/core';
import { severityOfPriority } from '../../neighbours/levels.js';
import { type WrapperMatch, envelopeOf, objectWith } from '../wrapper.js';
import { isBlob } from './journal.js';

/** Nothing for `json`, a record separator for `json-seq`, and `data: ` for `json-sse`. */
const FRAME = /^(?:\p{Cc}|data: )(?=\{)/u;

/** journalctl's JSON modes. */
export function journalJson(line: string): WrapperMatch | undefined {
  const entry = objectWith('"MESSAGE"', line.replace(FRAME, ''));
  return entry && unwrapJournalFields(entry);
}

/** Reads an entry of the journal, whichever mode gave its fields. */
export function unwrapJournalFields(entry: JsonObject): WrapperMatch | undefined {
  if (entry.MESSAGE === undefined) return undefined;
  const payload = textOf(entry.MESSAGE);
  return {
    payload,
    envelope: envelopeOf({
      host: entry._HOSTNAME,
      process: entry.SYSLOG_IDENTIFIER ?? entry._COMM,
      pid: entry._PID ?? entry.SYSLOG_PID,
      container: entry.CONTAINER_NAME,
      timestamp: entry.__REALTIME_TIMESTAMP,
    }),
    severity: severityOfPriority(entry.PRIORITY),
    partial: entry.CONTAINER_PARTIAL_MESSAGE === 'true' || entry._LINE_BREAK === 'line-max',
    // Without `--all`, a message of 4 KiB or more is `null`.
    withheld: entry.MESSAGE === null || isBlob(payload),
  };
}

/** A message with control characters is an array of bytes. */
function textOf(message: JsonValue): string {
  if (!Array.isArray(message)) return typeof message === 'string' ? message : '';
  const isBytes = message.every((item) => typeof item === 'number');
  return isBytes ? new TextDecoder().decode(Uint8Array.from(message)) : JSON.stringify(message);
}
