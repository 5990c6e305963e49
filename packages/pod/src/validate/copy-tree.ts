/**
 * A copy of a decoded value that rules may change. It shares the strings, which makes it several
 * times faster than `copyJson` but unfit for a result: they could keep a large input in memory.
 */
export function copyTree<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyTree) as Value;
  // Spreading makes even `__proto__` an own key, so the assignment cannot reach the prototype.
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyTree(copy[key]);
  return copy;
}
