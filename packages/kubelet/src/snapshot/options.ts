import { type GateResolver, createGateResolver } from '../config/resolve/gate-cache.js';
import type { ParseKubeletsOptions } from './snapshot.js';
import type { Inference } from './version.js';

/** The options of one call, and the work that its snapshots share. */
export interface SnapshotOptions extends ParseKubeletsOptions {
  readonly resolveGates: GateResolver;
  readonly releasesByShape: Map<string, Inference>;
}

export function forOneCall(options: ParseKubeletsOptions): SnapshotOptions {
  return { ...options, resolveGates: createGateResolver(), releasesByShape: new Map() };
}
