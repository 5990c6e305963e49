import { detach } from '@kubeparse/core/internal';
import type { KlogTime } from '@kubeparse/klog';
import { logNameOf } from '@kubeparse/klog/internal';
import type { EventPlace } from '../events/event.js';

/** What outages and crash loops have in common: where the log shows them. */
export interface Finding {
  /** The node, if a wrapper names it. */
  host?: string;
  /** The log that `inputLine` is in, if the parser was given the option `source`. */
  source?: string;
  /** The first line of the evidence. */
  inputLine: number;
  /** When it began. */
  start: KlogTime;
  /** When it was last reported. */
  last: KlogTime;
  /** How many records report it. */
  records: number;
  /** The records that prove it, in order: at most `maxEvidence`, the first and the last ones. */
  evidence: EventPlace[];
}

export const DEFAULT_MAX_EVIDENCE = 20;

/** Tells nodes apart: by host, or else by log. A log's rotated files are one node. */
export function nodeKeyOf({ host, source }: Pick<EventPlace, 'host' | 'source'>): string {
  return host === undefined ? `source ${logNameOf(source)}` : `host ${host}`;
}

export function placeOf({ host, source, time, inputLine }: EventPlace): EventPlace {
  return {
    time: { ...time },
    inputLine,
    ...(host !== undefined && { host: detach(host) }),
    ...(source !== undefined && { source }),
  };
}

/** The fields of a finding that come from its first record. */
export function openingOf(event: EventPlace): Omit<Finding, 'records' | 'evidence'> {
  const { time, ...place } = placeOf(event);
  return { ...place, start: time, last: time };
}
