// Where `kubectl apply` on a cluster with default settings differs from the server's strict mode.
import type { Diagnostic, JsonObject, JsonValue } from '@kubeparse/core';
import { errorOf, isJsonObject } from '@kubeparse/core/internal';

/** An object as `apply` sends it to be created: without the fields that are `null`, known or not. */
export function withoutNulls(object: JsonObject): JsonObject {
  // Most objects have none, and looking costs less than copying.
  if (!hasNull(object)) return object;
  const prune = (value: JsonValue): JsonValue => {
    if (Array.isArray(value)) return value.map(prune);
    if (!isJsonObject(value)) return value;
    const kept = Object.entries(value).filter(([, part]) => part !== null);
    return Object.fromEntries(kept.map(([key, part]) => [key, prune(part)]));
  };
  // Pruning a map gives a map.
  return prune(object) as JsonObject;
}

function hasNull(value: JsonValue): boolean {
  if (typeof value !== 'object' || value === null) return value === null;
  if (Array.isArray(value)) return value.some(hasNull);
  for (const key in value) if (hasNull(value[key] ?? null)) return true;
  return false;
}

/** What `apply` and the default admission plugins refuse, whatever the cluster holds. */
export function findApplyFaults<Code extends string>(
  object: JsonObject,
  isPod: boolean,
  code: Code,
): Diagnostic<Code>[] {
  const [metadata, spec] = [mapOf(object.metadata), mapOf(object.spec)];
  const found: Diagnostic<Code>[] = [];
  const refuse = (steps: string[], message: string): void => {
    found.push(errorOf(code, message, { path: steps.join('.'), steps }));
  };

  if (metadata.generateName && !metadata.name) {
    refuse(
      ['metadata', 'generateName'],
      '`kubectl apply` needs a `name`; only `kubectl create` takes this',
    );
  }
  if (!isPod) return found;
  if (!spec.priorityClassName) {
    const message =
      'the server sets this from the PriorityClass; give a `priorityClassName` instead';
    if (spec.priority) refuse(['spec', 'priority'], message);
    if (spec.preemptionPolicy === 'Never') refuse(['spec', 'preemptionPolicy'], message);
  }
  if (!spec.runtimeClassName && Object.keys(spec.overhead ?? {}).length > 0) {
    refuse(
      ['spec', 'overhead'],
      'the server sets this from the RuntimeClass; give a `runtimeClassName` instead',
    );
  }
  return found;
}

const mapOf = (value: JsonValue | undefined): JsonObject => (isJsonObject(value) ? value : {});
