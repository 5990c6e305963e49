import type { JsonObject } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { Steps } from '@kubeparse/yaml/internal';

/** Selects the containers of every kind. */
export const CONTAINERS = 'containers|initContainers|ephemeralContainers';
/** Selects the probes of a container. */
export const PROBES = 'livenessProbe|readinessProbe|startupProbe';
/** Selects the lifecycle hooks of a container. */
export const HOOKS = 'lifecycle.postStart|preStop';

/** Called with each struct that is selected. Its `steps` change after the call, so copy them. */
type Visit = (struct: JsonObject, steps: Steps) => void;

/** For each level of a selector, the fields to enter. */
type Levels = readonly (readonly string[])[];

/** The selectors are a few constants, and each runs on every Pod. */
const parsed = /* @__PURE__ */ new Map<string, Levels>();

/**
 * Visits the structs that a selector such as `volumes.secret|configMap` leads to. Lists are entered
 * without being named, and the empty selector is the root itself.
 */
export function select(root: object, selector: string, visit: Visit): void {
  let levels = parsed.get(selector);
  if (!levels) {
    levels = selector === '' ? [] : selector.split('.').map((level) => level.split('|'));
    parsed.set(selector, levels);
  }
  descend(root, levels, 0, [], visit);
}

function descend(
  value: unknown,
  levels: Levels,
  depth: number,
  steps: (string | number)[],
  visit: Visit,
): void {
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      steps.push(index);
      descend(value[index], levels, depth, steps, visit);
      steps.pop();
    }
    return;
  }
  if (!isJsonObject(value)) return;
  const names = levels[depth];
  if (!names) {
    visit(value, steps);
    return;
  }
  for (const name of names) {
    if (value[name] === undefined) continue;
    steps.push(name);
    descend(value[name], levels, depth + 1, steps, visit);
    steps.pop();
  }
}
