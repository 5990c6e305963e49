import type { Loose } from './scenarios.js';

/** Takes parts out of an object for as long as it still `shows` what it was kept for. */
export async function shrink(
  object: Loose,
  shows: (smaller: Loose) => boolean | Promise<boolean>,
): Promise<Loose> {
  const root = JSON.parse(JSON.stringify(object));
  async function prune(holder: Loose): Promise<void> {
    for (const key of Object.keys(holder).reverse()) {
      const value = holder[key];
      if (holder === root && typeof value === 'string') continue;
      if (Array.isArray(holder)) holder.splice(Number(key), 1);
      else holder[key] = undefined;
      if (await shows(root)) continue;
      if (Array.isArray(holder)) holder.splice(Number(key), 0, value);
      else holder[key] = value;
      if (typeof value === 'object' && value !== null) await prune(value);
    }
  }
  await prune(root);
  return JSON.parse(JSON.stringify(root));
}
