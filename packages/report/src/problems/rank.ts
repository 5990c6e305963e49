import type { Fault } from './faults.js';
import type { Impact } from './problem.js';

/** A fault, with those that are listed under it. */
export interface Cluster {
  readonly fault: Fault;
  /** The fault itself, and the same cause in other Pods or programs. They are counted as one. */
  readonly twins: Fault[];
  readonly related: Cluster[];
  impact: Impact | undefined;
  ongoing: boolean;
  minor: boolean;
}

/** From the least to the worst. An unknown error is worse than what is only slow. */
const IMPACTS = ['none', 'warning', 'degraded', 'error', 'pod', 'node', 'process'];

/** The place of a cluster's impact among {@link IMPACTS}. */
export function weightOf({ impact, fault }: Cluster): number {
  return IMPACTS.indexOf(impact ?? fault.diagnosis.level ?? '');
}

/** The order of a report. The first number that differs decides. */
export function byImportance(a: Cluster, b: Cluster): number {
  const [left, right] = [rankOf(a), rankOf(b)];
  return right.map((value, index) => value - (left[index] ?? 0)).find(Boolean) ?? 0;
}

function rankOf(cluster: Cluster): number[] {
  const { fault, twins, minor, ongoing } = cluster;
  // What goes wrong inside one ordinary container stops no more than a Pod.
  const most = IMPACTS.indexOf(fault.origin.program.isAddOn ? 'pod' : 'process');
  const pods = twins.reduce((total, twin) => total + twin.pods.size, 0);
  const records = twins.reduce((total, twin) => total + twin.records, 0);
  const weight = weightOf(cluster);
  return [Number(!minor), Number(ongoing), Math.min(weight, most), pods, weight, records];
}
