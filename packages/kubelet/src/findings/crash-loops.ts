import type { Collector } from '@kubeparse/core';
import { collect, copyJson, detach, limitOf } from '@kubeparse/core/internal';
import type { EventBase, EventPlace, KubeletEvent } from '../events/event.js';
import { DEFAULT_MAX_EVIDENCE, type Finding, nodeKeyOf, openingOf, placeOf } from './finding.js';
import { type Sample, createSample } from './sample.js';

/** A container that was in CrashLoopBackOff. Its `records` are not restarts: each sync logs one. */
export interface CrashLoop extends Finding {
  /** `namespace/name`. A Pod that is created again under its name continues the loop. */
  pod: string;
  /** The container's name in the Pod's spec. */
  container: string;
  /** The longest delay. By default it doubles with each crash, from 10 up to 300. */
  maxBackOffSeconds: number;
}

/** How much is kept of each crash loop. */
export interface FindCrashLoopsOptions {
  /** The most records listed as `evidence`. Default: 20. */
  maxEvidence?: number | undefined;
}

interface CrashLoopDraft {
  loop: Omit<CrashLoop, 'evidence'>;
  evidence: Sample<EventPlace>;
}

/**
 * Finds the containers whose restarts were delayed: one finding for each node, Pod and container, in
 * the order of their first records.
 *
 * @throws RangeError if `maxEvidence` is not a count.
 * @example
 * ```ts
 * import { parseLog } from 'kubeparse/klog';
 * import { findCrashLoops, toEvent } from 'kubeparse/kubelet';
 *
 * const log = `E0307 09:15:34.000000     812 workers.go:13] "Error syncing pod, skipping" err="back-off 1m20s restarting failed container=cart" pod="shop/cart-0"`;
 * const events = parseLog(log).flatMap((entry) => toEvent(entry) ?? []);
 * const [loop] = findCrashLoops(events);
 * console.log(loop?.pod, loop?.container, loop?.maxBackOffSeconds); // shop/cart-0 cart 80
 * ```
 * @category Find events in a log
 */
export function findCrashLoops(
  events: Iterable<KubeletEvent | EventBase>,
  options?: FindCrashLoopsOptions,
): CrashLoop[] {
  return collect(createCrashLoopCollector(options), events);
}

/**
 * {@link findCrashLoops} for a stream. Its memory grows with the loops, not with the log.
 *
 * @category Find events in a log
 */
export function createCrashLoopCollector(
  options: FindCrashLoopsOptions = {},
): Collector<KubeletEvent | EventBase, CrashLoop[]> {
  const maxEvidence = limitOf('maxEvidence', options.maxEvidence ?? DEFAULT_MAX_EVIDENCE);
  const drafts = new Map<string, CrashLoopDraft>();

  function draftOf(event: EventPlace, pod: string, container: string): CrashLoopDraft {
    const key = JSON.stringify([nodeKeyOf(event), pod, container]);
    const draft = drafts.get(key) ?? {
      loop: {
        pod: detach(pod),
        container: detach(container),
        records: 0,
        maxBackOffSeconds: 0,
        ...openingOf(event),
      },
      evidence: createSample(maxEvidence),
    };
    drafts.set(key, draft);
    return draft;
  }

  return {
    push(event) {
      if (event.type !== 'container-backing-off' || !('backOffs' in event)) return;
      const place = placeOf(event);
      for (const { container, seconds } of event.backOffs) {
        const { loop, evidence } = draftOf(place, event.pod, container);
        loop.records++;
        loop.last = place.time;
        loop.maxBackOffSeconds = Math.max(loop.maxBackOffSeconds, seconds);
        evidence.add(place);
      }
    },
    result: () =>
      Array.from(drafts.values(), ({ loop, evidence }) =>
        copyJson({ ...loop, evidence: evidence.items() }),
      ),
  };
}
