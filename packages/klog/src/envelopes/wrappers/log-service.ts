import { closingQuote } from '@kubeparse/core/internal';
import { parseJson } from '../../fields/value-scanner.js';
import { severityOfName } from '../../neighbours/levels.js';
import { hasHeader } from '../../records/header.js';
import { findRecord } from '../../records/read-record.js';
import { type Wrapper, envelopeOf } from '../wrapper.js';

/** An object, a list of objects, or one field of an indented object. */
const JSON_START = /^(?: {0,20}(?:\[ ?)?\{ ?| {1,20})"/;
const KEY = /"([\w@./-]{1,64})" ?: ?(?:(\d{10,19})|")/g;
/** What each key means, at whatever depth. The last part of a dotted key counts. */
const ROLES = {
  message: /^(?:@?message|MESSAGE|LogMessage|log|line|textPayload)$/,
  timestamp: /^(?:@?timestamp|time|TimeGenerated)$/,
  host: /^(?:host|_?hostname|node_?name)$/i,
  namespace: /^(?:namespace(?:_?name)?|PodNamespace)$/i,
  pod: /^pod(?:_?name)?$/i,
  container: /^container(?:_?name)?$/i,
  origin: /^(?:logStreamName|@logStream)$/,
  severity: /^severity$/,
};

type Role = keyof typeof ROLES;

/**
 * A line in a JSON string, as CloudWatch, Cloud Logging, Elasticsearch and others export it. The
 * string has a usual name for a message, or else starts with a header.
 */
export const logService: Wrapper = (line) => {
  // `msg` marks another logger's own record, and `exitCode` a container's termination message.
  if (!JSON_START.test(line) || /"(?:msg|exitCode)" ?:/.test(line)) return undefined;
  const found = valuesByRole(line);
  const [first, second, ...others] = found.message.map((text) => text.replace(/\r?\n$/, ''));
  // Some shippers keep one line under two names, such as `log` and `message`.
  const isOne = others.length === 0 && (second ?? first) === first;
  const payload = isOne ? first : [first, second, ...others].join('\n');
  if (payload === undefined || (payload.includes('\n') && findRecord(payload) === -1)) {
    return undefined;
  }
  // A whole response on one line has several writers and times, and none holds for all of it.
  if (!isOne) return { payload };

  const { timestamp, host, namespace, pod, container, origin, severity } = found;
  return {
    payload,
    envelope: envelopeOf({
      host: host[0],
      pod: namespace[0] && pod[0] ? `${namespace[0]}/${pod[0]}` : pod[0],
      container: container[0],
      timestamp: timestamp[0],
      origin: origin[0],
    }),
    severity: severityOfName(severity[0]),
  };
};

/** It scans instead of parsing, since the line may be only a part of a JSON text. */
function valuesByRole(line: string): Record<Role, string[]> {
  const roles = Object.keys(ROLES) as Role[];
  const found = Object.fromEntries(roles.map((role) => [role, [] as string[]]));
  const unnamed: string[] = [];
  for (const { 0: start, 1: key = '', 2: digits, index } of line.matchAll(KEY)) {
    const name = key.slice(key.lastIndexOf('.') + 1);
    const role = roles.find((candidate) => ROLES[candidate].test(name));
    const open = index + start.length - 1;
    if (!role && !hasHeader(line, open + 1)) continue;
    const value = digits ?? parseJson(line.slice(open, closingQuote(line, open) + 1));
    if (typeof value === 'string') (role ? found[role] : unnamed)?.push(value);
  }
  if (found.message?.length === 0) found.message = unnamed;
  return found as Record<Role, string[]>;
}
