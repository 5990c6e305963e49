// Each reader takes a value in any of its spellings: text or JSON format, 1.20 or today.
import { type JsonObject, type JsonValue, parseDuration } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import { toObjectName, toObjectNames } from '@kubeparse/klog/internal';
import { type Defined, given } from './recognizer.js';

type Value = JsonValue | undefined;

/** How a record names a Pod and a container. */
export interface Subject {
  pod: string | undefined;
  podUid: string | undefined;
  container: string | undefined;
  containerId: string | undefined;
}

/** `name_namespace(uid)`, from before structured logging. */
const OLD_POD = /^([^\s_]+)_([^\s_(]+)\(([^\s)]*)\)/;
/** Far more than a namespace and a name can have. Findings repeat the name many times. */
const MAX_POD_LENGTH = 1024;
const GO_TIME = /^(\d{4})-(\d\d)-(\d\d) (\d\d):(\d\d):(\d\d(?:\.\d+)?) ([+-]\d\d)(\d\d)/;

/** A bare id or name that happens to be all digits was decoded as a number. */
export function textOf(value: Value): string | undefined {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function integerOf(value: Value): number | undefined {
  const text = textOf(value) ?? '';
  return /^-?\d{1,15}$/.test(text) ? Number(text) || 0 : undefined;
}

export function secondsOf(duration: Value): number | undefined {
  const { ok, value } = parseDuration(textOf(duration) ?? '');
  return ok ? value / 1e9 : undefined;
}

/** A time in milliseconds since 1970. The JSON format's number is the time of logging, and no use. */
export function epochOf(value: Value): number | undefined {
  const match = GO_TIME.exec(textOf(value) ?? '');
  if (!match) return undefined;
  const part = (index: number): number => Number(match[index]);
  const offsetMinutes = part(7) * 60 + part(8) * (match[7]?.startsWith('-') ? -1 : 1);
  return Date.UTC(part(1), part(2) - 1, part(3), part(4), part(5) - offsetMinutes) + part(6) * 1000;
}

/** A node is named by text or, where the call used `klog.KObj`, by an object in the JSON format. */
export function nodeOf({ node }: Readonly<JsonObject>): string | undefined {
  return textOf(isJsonObject(node) ? node.name : node);
}

export function subjectOf(fields: Readonly<JsonObject>): Subject {
  const old = oldPodOf(fields.pod);
  const pod = old ? `${old[2] ?? ''}/${old[1] ?? ''}` : toObjectName(fields.pod);
  const isName = pod !== undefined && pod.length <= MAX_POD_LENGTH;
  return {
    pod: isName ? pod : undefined,
    podUid: textOf(fields.podUID) ?? (isName ? textOf(old?.[3]) : undefined),
    container: textOf(fields.containerName),
    containerId: containerIdOf(fields.containerID),
  };
}

/** The details of an event that needs its Pod's name, with whatever else identifies the Pod. `known` overrules the fields. */
export function withPod<Needed extends object>(
  fields: Readonly<JsonObject>,
  needed: Needed,
  known?: Partial<Subject>,
): (Subject & Defined<Needed> & { pod: string }) | undefined {
  const details = given(needed);
  if (!details) return undefined;
  const subject = Object.assign(subjectOf(fields), known);
  return hasPod(subject) ? Object.assign(subject, details) : undefined;
}

const hasPod = (subject: Subject): subject is Subject & { pod: string } =>
  subject.pod !== undefined;

export function podsOf(value: Value): string[] {
  if (typeof value === 'string' && value.includes('('))
    return value.split(', ').flatMap((pod) => subjectOf({ pod }).pod ?? []);
  return toObjectNames(value) ?? [];
}

/** From `runtime://id`, the bare id, or the kubelet's struct of the two. */
export function containerIdOf(value: Value): string | undefined {
  const text = textOf(isJsonObject(value) ? value.ID : value);
  if (text?.startsWith('{')) return /^\{(?:Type:\S* ID:|"[^"]*" ")([^\s"}]+)/.exec(text)?.[1];
  const scheme = text?.indexOf('://') ?? -1;
  return scheme < 0 ? text : textOf(text?.slice(scheme + '://'.length));
}

function oldPodOf(value: Value): RegExpExecArray | null {
  return typeof value === 'string' && value.includes('(') ? OLD_POD.exec(value) : null;
}
