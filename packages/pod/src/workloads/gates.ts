import type { Release } from '../defaults/release.js';

/**
 * For each feature gate that bears on a workload's own fields: the 1.x release that added it, and
 * the first one that turns it on by default, if there is one yet.
 */
export const WORKLOAD_GATES = {
  CronJobTimeZone: [24, 25],
  DaemonSetUpdateSurge: [21, 22],
  IndexedJob: [21, 22],
  JobBackoffLimitPerIndex: [28, 29],
  JobManagedBy: [30, 32],
  JobPodFailurePolicy: [25, 26],
  JobPodReplacementPolicy: [28, 29],
  JobSuccessPolicy: [30, 31],
  MaxUnavailableStatefulSet: [24],
  StatefulSetAutoDeletePVC: [23, 27],
  StatefulSetMinReadySeconds: [22, 23],
  StatefulSetStartOrdinal: [26, 27],
  SuspendJob: [21, 22],
  TTLAfterFinished: [20, 21],
} as const;

/** A feature gate that decides what a workload may hold. */
export type WorkloadGate = keyof typeof WORKLOAD_GATES;

/** Whether a release has a gate on by default. */
export function isEnabled(gate: WorkloadGate, release: Release): boolean {
  return release.reached(WORKLOAD_GATES[gate][1]);
}
