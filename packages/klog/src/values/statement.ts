import type { JsonObject, JsonValue } from '@kubeparse/core';
import { closingQuote, isJsonObject, setOwn, unescapeGo } from '@kubeparse/core/internal';
import type { KlogRecord, TextEntry } from '../entry.js';

/** What an entry says, in the same shape for klog and for the loggers of other programs. */
export interface Statement {
  message: string;
  /** The field that holds the error, or else the reason. */
  error: string | undefined;
  fields: Readonly<JsonObject>;
  /** Whether errors go in a field, and not in the message. */
  structured: boolean;
}

/** The fields that can hold the cause, best first. The kubelet uses `networkReady` for the CNI. */
const ERROR_KEYS = ['err', 'error', 'networkReady', 'message', 'reason'];
const OTHER_ERROR_KEY = /err(?:or)?s?$|^(?:err[A-Z_]|cause$|details?$|output$)/i;
const LOGFMT = /^(?:time|ts|t|level)=/;
const LOGFMT_KEY = /(?:^| )([\w.-]+)=/g;
/** The time and level in front of a message: etcd up to 3.4, logrus on a terminal, CoreDNS, zap. */
const HEADER =
  /^(?:\d{4}[-/]\d\d[-/]\d\d[T ][\d:.,]+(?:Z|[+-][\d:]+)?\s+)?(?:[A-Z] \| |[A-Z]{4}\[[^\]]{0,40}\] |\[[A-Za-z]{4,8}\] |(?:error|fatal|warn(?:ing)?)(?:\t|: )|)/i;
const NO_FIELDS = {};

export function statementOf(entry: KlogRecord | TextEntry): Statement {
  if (entry.kind === 'klog') {
    const { message, fields, structured } = entry;
    return { message, error: structured ? errorOf(fields) : undefined, fields, structured };
  }
  const text = entry.text.trim();
  const fields = text.startsWith('{') ? readJson(text) : LOGFMT.test(text) && readLogfmt(text);
  const message = fields && (fields.msg ?? fields.message);
  if (!fields || typeof message !== 'string') {
    const plain = text.replace(HEADER, '').replaceAll('\t', ' ');
    return { message: plain, error: undefined, fields: NO_FIELDS, structured: false };
  }
  // These loggers have fields, but many callers still print the error into the message.
  return { message, error: textOf(fields.error ?? fields.err), fields, structured: false };
}

function errorOf(fields: Readonly<JsonObject>): string | undefined {
  if (typeof fields.err === 'string' && textOf(fields.err)) return fields.err;
  const others = Object.keys(fields).filter((key) => OTHER_ERROR_KEY.test(key));
  for (const key of ERROR_KEYS.concat(others)) {
    const error = textOf(fields[key]);
    if (error !== undefined) return error;
  }
  return undefined;
}

function textOf(value: JsonValue | undefined): string | undefined {
  if (typeof value === 'string') return value === '' || value === '<nil>' ? undefined : value;
  if (Array.isArray(value)) return textOf(value.findLast((item) => typeof item === 'string'));
  if (!isJsonObject(value)) return undefined;
  const { message = value.msg } = value;
  return typeof message === 'string' ? textOf(message) : undefined;
}

function readJson(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isJsonObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function readLogfmt(text: string): JsonObject {
  const fields: JsonObject = {};
  const keys = new RegExp(LOGFMT_KEY);
  for (let key = keys.exec(text); key; key = keys.exec(text)) {
    const isQuoted = text[keys.lastIndex] === '"';
    const start = keys.lastIndex + Number(isQuoted);
    const end = isQuoted ? closingQuote(text, start - 1) : text.indexOf(' ', start);
    keys.lastIndex = end === -1 ? text.length : end;
    const value = text.slice(start, keys.lastIndex);
    setOwn<JsonValue>(fields, key[1] ?? '', isQuoted ? (unescapeGo(value) ?? value) : value);
  }
  return fields;
}
