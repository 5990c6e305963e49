import type { Collector } from './collector.js';
import { copyJson } from './json.js';
import { limitOf } from './limit.js';

/** Keeps copies of the items with the highest scores, best first; of equal ones, the earlier. */
export function createTopList<Item>(
  scoreOf: (item: Item) => number,
  limit = 10,
): Collector<Item, Item[]> {
  const size = limitOf('limit', limit);
  let items: Item[] = [];
  let lowest: Item | undefined;
  const best = (): Item[] => items.toSorted((a, b) => scoreOf(b) - scoreOf(a)).slice(0, size);
  return {
    push(item) {
      if (lowest !== undefined && scoreOf(item) <= scoreOf(lowest)) return;
      // Sorting only when the list has doubled keeps the cost per item logarithmic.
      if (items.push(copyJson(item)) <= 2 * size) return;
      items = best();
      lowest = items.at(-1);
    },
    result: () => copyJson(best()),
  };
}
