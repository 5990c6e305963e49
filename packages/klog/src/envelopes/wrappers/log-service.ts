import { closingQuote } from '@kubeparse/core/internal';
import { parseJson } from '../../fields/value-scanner.js';
import { severityOfName } from '../../neighbours/levels.js';
import { hasHeader } from '../../records/header.js';
import { findRecord } from '../../records/read-record.js';
import { type Wrapper, envelopeOf } from '../wrapper.js';

/** An object, a list of objects, or one field of an indented object. */
const JSON_START = /^(?: {0,20}(?:\[ ?)?\{ ?| {1,20})"/;
/** The start of a string, a time in digits or an object, each with its key; or the end of an object. */
const TOKEN = /(?:"([^"\\]{1,64})" ?: ?)?(?:(\d{10,19})|["{])|\}/;
/** What each key means, at whatever depth. */
const ROLES = {
  message: /^(?:@?message|MESSAGE|LogMessage|log|line|textPayload)$/,
  timestamp: /^(?:@?timestamp|time|TimeGenerated)$/,
  node: /^node(?:_?name)?$/i,
  host: /^_?host(?:_?name)?$/i,
  namespace: /^(?:namespace(?:_?name)?|PodNamespace)$/i,
  pod: /^pod(?:_?name)?$/i,
  container: /^container(?:_?name)?$/i,
  origin: /^(?:logStreamName|@logStream|filename|unit)$/,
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
  const [first, second, ...others] = (found.message ?? found.unnamed ?? []).map((text) =>
    text.replace(/\r?\n$/, ''),
  );
  // Some shippers keep one line under two names, such as `log` and `message`.
  const isOne = others.length === 0 && (second ?? first) === first;
  const payload = isOne ? first : [first, second, ...others].join('\n');
  if (payload === undefined) return undefined;
  // Several lines in a lone field are more likely the termination message in a Pod's status.
  if (payload.includes('\n') && (/^ +"/.test(line) || findRecord(payload) === -1)) return undefined;
  // A whole response on one line has several writers and times, and none holds for all of it.
  if (!isOne) return { payload };

  const { timestamp, node, host, namespace, pod, container, origin, severity } = found;
  const envelope = envelopeOf({
    host: node?.[0] ?? host?.[0],
    namespace: namespace?.[0],
    pod: pod?.[0],
    container: container?.[0],
    timestamp: timestamp?.[0],
    origin: origin?.[0],
  });
  const isEmpty = Object.keys(envelope).length === 0;
  return { payload, ...(!isEmpty && { envelope }), severity: severityOfName(severity?.[0]) };
};

/** It scans instead of parsing, since the line may be only a part of a JSON text. */
function valuesByRole(line: string): Partial<Record<Role | 'unnamed', string[]>> {
  const found: ReturnType<typeof valuesByRole> = {};
  const parents: string[] = [];
  const tokens = new RegExp(TOKEN, 'g');
  for (let match; (match = tokens.exec(line));) {
    const [token, key = '', digits] = match;
    const open = match.index + token.length - 1;
    if (token === '}') parents.pop();
    if (token.endsWith('{')) parents.push(key);
    if (!token.endsWith('"') && !digits) continue;
    const end = digits ? open + 1 : closingQuote(line, open) + 1;
    if (end === 0) break;
    tokens.lastIndex = end;
    const role = roleOf(key, parents.at(-1)) ?? (key && hasHeader(line, open + 1) && 'unnamed');
    const value = role && (digits ?? parseJson(line.slice(open, end)));
    if (role && typeof value === 'string') (found[role] ??= []).push(value);
  }
  return found;
}

/** `pod.name`, `k8s_pod_name`, and `name` inside `pod` all count as `pod_name`. */
function roleOf(key: string, parent = ''): Role | undefined {
  const [last = '', before = parent] = key.replace(/^k8s_/, '').split('.').reverse();
  const name = last === 'name' ? `${before}_name` : last;
  return (Object.keys(ROLES) as Role[]).find((role) => ROLES[role].test(name));
}
