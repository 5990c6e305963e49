import type { Collector } from '@kubeparse/core';
import { collect, createTopList } from '@kubeparse/core/internal';
import type { EventBase, KubeletEvent } from '../events/event.js';

/** How many Pod starts are wanted. */
export interface FindSlowPodStartsOptions {
  /** The length of the list, for all nodes together. Default: 10. */
  limit?: number | undefined;
}

/**
 * The `pod-started` events with the greatest `e2eSeconds`, slowest first; of equal ones, the earlier.
 *
 * @throws RangeError if `limit` is not a count.
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { findSlowPodStarts, toEvent } from 'kubeparse/kubelet';
 *
 * const log = `
 * I0307 09:15:09.000000     812 tracker.go:104] "Observed pod startup duration" pod="shop/cart-0" podStartE2EDuration="4s"
 * I0307 09:17:09.000000     812 tracker.go:104] "Observed pod startup duration" pod="shop/db-0" podStartE2EDuration="2m"
 * `;
 * const events = parseLog(log).flatMap((entry) => toEvent(entry) ?? []);
 * console.log(findSlowPodStarts(events, { limit: 1 })[0]?.pod); // shop/db-0
 * ```
 * @category Find events in a log
 */
export function findSlowPodStarts(
  events: Iterable<KubeletEvent | EventBase>,
  options?: FindSlowPodStartsOptions,
): KubeletEvent<'pod-started'>[] {
  return collect(createSlowPodStartCollector(options), events);
}

/**
 * {@link findSlowPodStarts} for a stream. It holds at most twice `limit` events.
 *
 * @category Find events in a log
 */
export function createSlowPodStartCollector(
  options: FindSlowPodStartsOptions = {},
): Collector<KubeletEvent | EventBase, KubeletEvent<'pod-started'>[]> {
  const slowest = createTopList<KubeletEvent<'pod-started'>>(
    ({ e2eSeconds }) => e2eSeconds,
    options.limit,
  );
  return {
    push(event) {
      if (event.type === 'pod-started' && 'e2eSeconds' in event) slowest.push(event);
    },
    result: () => slowest.result(),
  };
}
