import type { JsonValue } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';

/** The way from a value down to a part of it: keys of maps and indexes of lists. */
export type Steps = readonly (string | number)[];

const MAX_NAME_LENGTH = 100;

/** The part of a value that `steps` lead to, if there is one. */
export function partAt(value: JsonValue | undefined, steps: Steps): JsonValue | undefined {
  return steps.reduce(childOf, value);
}

/** An item of a list, or the value of a map's own key. */
export function childOf(
  value: JsonValue | undefined,
  step: string | number,
): JsonValue | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (Array.isArray(value)) return typeof step === 'number' ? value[step] : undefined;
  return typeof step === 'string' ? getOwn(value, step) : undefined;
}

/** The `path` and `steps` of a diagnostic. The object itself has neither. */
export function fieldAt(steps: Steps): { path?: string; steps?: (string | number)[] } {
  return steps.length === 0 ? {} : { path: pathOf(steps), steps: [...steps] };
}

/** Writes steps as a path. A key that is not a simple name goes in brackets, like an index. */
function pathOf(steps: Steps): string {
  let path = '';
  for (const step of steps) {
    const isName =
      typeof step === 'string' && step.length <= MAX_NAME_LENGTH && /^[\w-]+$/.test(step);
    if (!isName) path += `[${step}]`;
    else path += path === '' ? step : `.${step}`;
  }
  return path;
}
