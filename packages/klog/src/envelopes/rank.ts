import type { Evidence } from './catalog.js';

// The grounds for believing one way to unwrap a line, from the weakest to the strongest.
const UNPROVEN = 0;
const PLAUSIBLE = 1;
const KNOWN_STREAM = 2;
const STRONG_WRAPPER = 3;
const CERTAIN = 4;

/** How good one way to unwrap a line is. */
export interface Rank {
  readonly grounds: number;
  /** Decides between equal grounds: the latest line of a known stream, or else the fair layers. */
  readonly weight: number;
}

/** The line as it is, or as a strong wrapper leaves it. */
export const PLAIN: Rank = { grounds: PLAUSIBLE, weight: 0 };
/** A strong wrapper came off, but no record showed under it. */
export const WRAPPED: Rank = { grounds: STRONG_WRAPPER, weight: 0 };
/** A record starts here, or an open one certainly continues. */
export const SETTLED: Rank = { grounds: CERTAIN, weight: 0 };

/** The line belongs to a stream whose latest record ended on `lastLine`. */
export const inKnownStream = (lastLine: number): Rank => ({
  grounds: KNOWN_STREAM,
  weight: lastLine,
});

/** Whether more than the line's looks speak for it. */
export const isProven = ({ grounds }: Rank): boolean => grounds >= KNOWN_STREAM;

/** What a line is worth for having had one more layer taken off, if nothing else speaks for it. */
export function underLayer(outer: Rank, evidence: Evidence): Rank {
  if (evidence === 'strong') return PLAIN;
  if (evidence === 'weak') return { grounds: UNPROVEN, weight: 0 };
  return { grounds: outer.grounds, weight: outer.weight + 1 };
}

export const outranks = (a: Rank, b: Rank): boolean =>
  a.grounds === b.grounds ? a.weight > b.weight : a.grounds > b.grounds;
