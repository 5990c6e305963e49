import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import type { SchemaType, Steps } from '@kubeparse/yaml/internal';

/** The lists that merge item by item, with the field that identifies an item. Others are replaced. */
const MERGE_KEYS: Readonly<Record<string, string>> = {
  containers: 'name',
  env: 'name',
  ephemeralContainers: 'name',
  finalizers: '',
  hostAliases: 'ip',
  imagePullSecrets: 'name',
  initContainers: 'name',
  ownerReferences: 'uid',
  ports: 'containerPort',
  resourceClaims: 'name',
  schedulingGates: 'name',
  topologySpreadConstraints: 'topologyKey',
  volumeDevices: 'devicePath',
  volumeMounts: 'mountPath',
  volumes: 'name',
};

/** The structs whose fields exclude one another, so that only those of the manifest stay. */
const UNIONS = ['DeploymentStrategy', 'PodResourceClaim', 'Volume'];

/** The three versions of one value that `kubectl apply` merges. */
export interface Versions {
  readonly live: unknown;
  /** From the manifest that was applied last time. What it has and `next` lacks is removed. */
  readonly last: unknown;
  readonly next: unknown;
}

/** For each merged list, the index in the manifest of each item that came from there. */
export type Origins = Map<unknown, (number | undefined)[]>;

/** Gives the object that the server sees after the three-way strategic merge of `kubectl apply`. */
export function merge(versions: Versions, type: SchemaType, origins: Origins, name = ''): unknown {
  const { live, last, next } = versions;
  if (next === undefined) return last === undefined ? live : undefined;
  if (next === null) return undefined;
  if (type.kind === 'list' && Array.isArray(next)) {
    const key = getOwn(MERGE_KEYS, name);
    return key === undefined ? next : mergeList(versions, type.element, key, origins);
  }
  if (!isJsonObject(next) || (type.kind !== 'struct' && type.kind !== 'map')) return next;

  const isUnion = type.kind === 'struct' && UNIONS.includes(type.name);
  const names = Object.keys(isJsonObject(live) && !isUnion ? { ...live, ...next } : next);
  return Object.fromEntries(
    names.flatMap((field) => {
      const fieldType = type.kind === 'struct' ? type.fields.get(field)?.type : type.element;
      const parts = {
        live: partOf(live, field),
        last: partOf(last, field),
        next: partOf(next, field),
      };
      const value = fieldType && merge(parts, fieldType, origins, field);
      return value === undefined ? [] : [[field, value]];
    }),
  );
}

/** Turns steps in a merged object into steps in the manifest, as far as the manifest has the item. */
export function stepsInManifest(
  steps: Steps,
  merged: unknown,
  origins: Origins,
): (string | number)[] {
  const written: (string | number)[] = [];
  let value = merged;
  for (const step of steps) {
    const origin = origins.has(value) ? origins.get(value)?.[Number(step)] : step;
    if (origin === undefined) break;
    written.push(origin);
    value = Array.isArray(value) ? value[Number(step)] : partOf(value, String(step));
  }
  return written;
}

function mergeList(versions: Versions, type: SchemaType, key: string, origins: Origins): unknown[] {
  const live = itemsOf(versions.live, key);
  const last = itemsOf(versions.last, key);
  const next = itemsOf(versions.next, key);
  // Items that only the live object has keep their places among those of the manifest.
  const kept = [...live].filter(([id]) => !next.has(id) && !last.has(id)).reverse();
  const items: unknown[] = [];
  const indexes: (number | undefined)[] = [];
  const keepUpTo = (limit: number): void => {
    while ((kept.at(-1)?.[1].index ?? Infinity) < limit) {
      items.push(kept.pop()?.[1].item);
      indexes.push(undefined);
    }
  };
  for (const [id, { item, index }] of next) {
    keepUpTo(live.get(id)?.index ?? 0);
    const parts = { live: live.get(id)?.item, last: last.get(id)?.item, next: item };
    items.push(merge(parts, type, origins) ?? null);
    indexes.push(index);
  }
  keepUpTo(Infinity);
  origins.set(items, indexes);
  return items;
}

/** The items of a list by their keys. Items with the same key, such as port 53, pair up in order. */
function itemsOf(list: unknown, key: string): Map<string, { item: unknown; index: number }> {
  const counts = new Map<string, number>();
  return new Map(
    (Array.isArray(list) ? list : []).map((item: unknown, index) => {
      const value = key ? partOf(item, key) : item;
      // The last manifest comes from an annotation, so a key may be nested without limit.
      const id = JSON.stringify([typeof value === 'object' ? null : value]);
      const count = counts.get(id) ?? 0;
      counts.set(id, count + 1);
      return [`${id}${count}`, { item, index }];
    }),
  );
}

function partOf(value: unknown, field: string): unknown {
  return isJsonObject(value) ? getOwn(value, field) : undefined;
}
