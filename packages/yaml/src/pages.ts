import type { Collector, Diagnostic } from '@kubeparse/core';

/** What a reader tells a {@link PageCollector} about each list that it meets. */
export interface ListPage {
  /** The same text for all pages of one list. */
  list: string;
  /** The error to give if no page follows. Absent on a last page. */
  ifLast?: Diagnostic<'yaml/partial-list'>;
}

/** Its `result` has an error for each list whose last page has not come. */
export type PageCollector = Collector<ListPage, Diagnostic<'yaml/partial-list'>[]>;

/**
 * Follows the pages of lists across several inputs. Pass it to each call as the option `pages`: one
 * page is then no error of that call, and `result` names the lists that never ended.
 *
 * @category Read and write objects
 * @example
 * ```ts
 * import { createPageCollector, parseObjects } from 'kubeparse/yaml';
 *
 * const pages = createPageCollector();
 * const first = parseObjects('{"kind":"PodList","metadata":{"continue":"a"},"items":[]}', { pages });
 * console.log(first.ok, pages.result().length); // true 1
 * parseObjects('{"kind":"PodList","metadata":{},"items":[]}', { pages });
 * console.log(pages.result().length); // 0
 * ```
 */
export function createPageCollector(): PageCollector {
  const open = new Map<string, Diagnostic<'yaml/partial-list'>>();
  return {
    push({ list, ifLast }) {
      if (ifLast) open.set(list, ifLast);
      else open.delete(list);
    },
    result: () => [...open.values()],
  };
}
