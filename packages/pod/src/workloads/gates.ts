import type { Release } from '../defaults/release.js';
import { WORKLOAD_GATES, type WorkloadGate } from '../generated/workload-releases.js';

/** Whether a release has a gate on. To ask about another, name it in `data/workload-amendments.json`. */
export function isEnabled(gate: WorkloadGate, release: Release): boolean {
  return release.reached(WORKLOAD_GATES[gate]);
}
