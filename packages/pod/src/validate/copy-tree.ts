import { setOwn } from '@kubeparse/core/internal';

/**
 * A copy of a decoded value that rules may change. It shares the strings, which makes it several
 * times faster than `copyJson` but unfit for a result: they could keep a large input in memory.
 */
export function copyTree<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyTree) as Value;
  // V8 gives the result of a spread a shape of its own, which slows every rule that reads it.
  const copy: Record<string, unknown> = {};
  for (const key in value) setOwn(copy, key, copyTree(value[key]));
  return copy as Value;
}
