import type { Steps } from '../source/path.js';
import type { SchemaType } from './schema.js';

/** The type of the part of a `type` that `step` leads to, if the schema knows it. */
export function typeAfter(
  type: SchemaType | undefined,
  step: string | number,
): SchemaType | undefined {
  if (type?.kind === 'struct') return type.fields.get(String(step))?.type;
  return type?.kind === 'list' || type?.kind === 'map' ? type.element : undefined;
}

/**
 * Writes steps as the API server does, which takes the schema: `.name` for a field, but `[name]`
 * for a key of a map. The steps in `at` lead to the value of type `root`, and `steps` on from it.
 */
export function formatPath(root: SchemaType, steps: Steps, at: Steps = []): string {
  let path = '';
  let type: SchemaType | undefined;
  for (const [index, step] of [...at, ...steps].entries()) {
    if (index === at.length) type = root;
    if (typeof step === 'number' || type?.kind === 'map') path += `[${step}]`;
    else path += index === 0 ? step : `.${step}`;
    type = typeAfter(type, step);
  }
  return path;
}
