import { maskKey } from '../secrets/mask.js';
import type { Diagnostic } from './diagnostic.js';
import { excerpt } from './excerpt.js';

/**
 * Takes values out of the keys that a diagnostic names. Without a space after its colon,
 * `password:hunter2` is one key, which would stand in the path and in the message.
 */
export function withoutJoinedValues<Found extends Diagnostic>(diagnostic: Found): Found {
  let result = diagnostic;
  for (const key of diagnostic.steps ?? []) {
    const masked = typeof key === 'string' ? maskKey(key) : key;
    if (typeof masked !== 'string' || masked === key) continue;
    const { message, path, steps = [] } = result;
    result = {
      ...result,
      message: message.split(excerpt(String(key))).join(excerpt(masked)),
      ...(path !== undefined && { path: path.split(String(key)).join(masked) }),
      steps: steps.map((step) => (step === key ? masked : step)),
    };
  }
  return result;
}
