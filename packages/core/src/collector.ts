/**
 * Takes items one at a time, so that a single pass over a stream can answer several questions.
 *
 * @example
 * ```ts
 * import type { Collector } from 'kubeparse/core';
 *
 * function createCounter(): Collector<unknown, number> {
 *   let count = 0;
 *   return { push: () => void count++, result: () => count };
 * }
 * ```
 */
export interface Collector<Item, Output> {
  /** Takes the next item, in input order. */
  push(item: Item): void;
  /** The answer so far. It may be asked for at any time, and later items do not change it. */
  result(): Output;
}

/** Runs a collector over items that are all in memory. */
export function collect<Item, Output>(
  collector: Collector<Item, Output>,
  items: Iterable<Item>,
): Output {
  for (const item of items) collector.push(item);
  return collector.result();
}
