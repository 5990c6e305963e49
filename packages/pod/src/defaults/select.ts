import type { JsonObject } from '@kubeparse/core';
import { isJsonObject } from '@kubeparse/core/internal';
import type { Steps } from '@kubeparse/yaml/internal';

/** Selects the containers of every kind. */
export const CONTAINERS = 'containers|initContainers|ephemeralContainers';
/** Selects the probes of a container. */
export const PROBES = 'livenessProbe|readinessProbe|startupProbe';
/** Selects the lifecycle hooks of a container. */
export const HOOKS = 'lifecycle.postStart|preStop';

/**
 * Visits the structs of a spec that a selector such as `volumes.secret|configMap` leads to. Lists
 * are entered without being named, and the empty selector is the spec itself.
 */
export function select(
  spec: object,
  selector: string,
  visit: (struct: JsonObject, steps: Steps) => void,
): void {
  const levels = selector === '' ? [] : selector.split('.');
  const descend = (value: unknown, level: number, steps: Steps): void => {
    if (Array.isArray(value)) {
      value.forEach((item, index) => {
        descend(item, level, [...steps, index]);
      });
    } else if (isJsonObject(value)) {
      const names = levels[level]?.split('|');
      if (!names) visit(value, steps);
      for (const name of names ?? []) {
        if (name in value) descend(value[name], level + 1, [...steps, name]);
      }
    }
  };
  descend(spec, 0, []);
}
