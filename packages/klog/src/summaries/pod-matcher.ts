import type { JsonObject, JsonValue } from '@kubeparse/core';
import { detach, isJsonObject } from '@kubeparse/core/internal';
import type { LogEntry } from '../entry.js';
import { type ObjectRef, toObjectRef, toObjectRefs } from '../values/object-ref.js';

/** A UID, also as a cgroup spells it, the hash of a static Pod, or a container's id. */
export const POD_OR_CONTAINER_ID =
  /[\da-f]{8}(?:[-_][\da-f]{4}){3}[-_][\da-f]{12}|[\da-f]{64}|[\da-f]{32}/g;
const ID_KEYS = ['podUID', 'podID', 'containerID', 'podSandboxID'];
/** A Pod that restarts for weeks has this many containers. Past it, the oldest id is forgotten. */
const MAX_IDS = 10_000;
const NO_FIELDS: JsonObject = {};

/**
 * Makes a test for the entries that are about one Pod, or were written by it. An entry can name the
 * Pod in a field or in its text, or only by its UID or the id of one of its containers.
 *
 * The test learns those ids from entries that also have the name, so give it every entry, in order.
 *
 * @param pod `namespace/name`, or a name alone for any namespace.
 * @example
 * ```ts
 * import { createPodMatcher, parseLog } from 'kubeparse/klog';
 *
 * const log = `
 * I0307 09:15:02.000000     812 pods.go:64] "Admitted" pod="shop/db-0" podUID="7d1e"
 * I0307 09:15:03.000000     812 pods.go:64] "Admitted" pod="shop/db-1" podUID="90c2"
 * I0307 09:15:09.000000     812 pods.go:91] "Cleaned up" podUID="7d1e"
 * `;
 * const entries = parseLog(log).filter(createPodMatcher('db-0'));
 * console.log(entries.map(({ inputLine }) => inputLine)); // [ 2, 4 ]
 * ```
 * @category Summarize logs
 */
export function createPodMatcher(pod: string): (entry: LogEntry) => boolean {
  const wanted = toObjectRef(pod) ?? { name: pod };
  const mentions = mentionsOf(wanted);
  const ids = new Set<string>();

  /** Namespaces are compared where both sides have one; kubectl's prefix gives none. */
  const isWanted = (ref: ObjectRef | undefined): boolean =>
    ref?.name === wanted.name &&
    (ref.namespace ?? wanted.namespace) === (wanted.namespace ?? ref.namespace);

  function learn(id: string | undefined): void {
    if (id === undefined || id === '' || ids.has(id)) return;
    ids.add(detach(id));
    if (ids.size > MAX_IDS) ids.delete(ids.values().next().value ?? '');
  }

  function isNamedIn(text: string): boolean {
    const found = text.includes(wanted.name) ? [...text.matchAll(mentions)] : [];
    for (const [, uid] of found) learn(uid);
    return found.length > 0;
  }

  const hasKnownId = (text: string): boolean =>
    ids.size > 0 &&
    (text.match(POD_OR_CONTAINER_ID) ?? []).some((id) => ids.has(id.replaceAll('_', '-')));

  return (entry) => {
    if (entry.kind === 'refused') return false;
    const fields = entry.kind === 'klog' ? entry.fields : NO_FIELDS;
    const subject = toObjectRef(fields.pod);
    const ownIds = idsOf(fields);
    if (isWanted(subject) || ownIds.some((id) => ids.has(id))) {
      ownIds.forEach(learn);
      return true;
    }
    if (isWanted(toObjectRef(entry.envelope?.pod))) return true;
    if (toObjectRefs(fields.pods)?.some(isWanted)) return true;
    // The text may lack the namespace that the field has.
    if (subject?.name === wanted.name) return false;
    if (fields.podName === wanted.name) return true;
    const texts = [entry.kind === 'klog' ? entry.message : entry.text, ...Object.values(fields)];
    return texts.some((text) => typeof text === 'string' && (isNamedIn(text) || hasKnownId(text)));
  };
}

/** The spellings of a Pod in text. A name alone is not one: it may be a container's or an image's. */
function mentionsOf({ namespace, name }: ObjectRef): RegExp {
  const own = name.replace(/[^\w-]/g, '\\$&');
  const space = namespace ?? '[a-z\\d][a-z\\d-]{0,62}';
  const quote = '\\\\*"';
  const spellings = [
    `${space}/${own}`,
    `${own}_${space}`,
    `${space}_${own}`,
    `[Pp]ods? (?:${quote})?${own}`,
  ];
  const paths = [`/namespaces/${space}/pods/${own}`, `/pods/${space}_${own}`];
  const uid = `(?:\\(|${quote} \\(UID: ${quote})([\\w-]+)`;
  return new RegExp(
    `(?:(?<![\\w./-])(?:${spellings.join('|')})|${paths.join('|')})(?![a-z\\d-]|\\.\\w)(?:${uid})?`,
    'g',
  );
}

function idsOf(fields: Readonly<JsonObject>): string[] {
  const { event } = fields;
  const values = ID_KEYS.map((key) => fields[key]);
  if (isJsonObject(event)) values.push(event.ID, event.Data);
  else if (typeof event === 'string')
    values.push(...(event.match(POD_OR_CONTAINER_ID)?.slice(0, 2) ?? []));
  return values.flatMap((value) => idOf(value) ?? []);
}

/** A container's id may have the runtime's scheme, or be a struct of the two. */
function idOf(value: JsonValue | undefined): string | undefined {
  const id = isJsonObject(value) ? value.ID : value;
  return typeof id === 'string' ? id.replace(/^[\w-]+:\/\//, '') : undefined;
}
