import type { Steps } from '@kubeparse/yaml/internal';
import type { Release } from '../defaults/release.js';
import { select } from '../defaults/select.js';
import { type WorkloadGate, isEnabled } from './gates.js';
import type { Workload } from './workload.js';

/** One of a workload's own fields that the server took out. */
export interface WorkloadDrop {
  /** From the workload to the field. */
  readonly steps: Steps;
  readonly gate: WorkloadGate;
}

/** The gate, the selector of the struct, and its field. */
type GatedField = readonly [WorkloadGate, string, string];

const jobFields = (spec: string): GatedField[] => [
  ['IndexedJob', spec, 'completionMode'],
  ['JobBackoffLimitPerIndex', spec, 'backoffLimitPerIndex'],
  ['JobBackoffLimitPerIndex', spec, 'maxFailedIndexes'],
  ['JobManagedBy', spec, 'managedBy'],
  ['JobPodFailurePolicy', spec, 'podFailurePolicy'],
  ['JobPodReplacementPolicy', spec, 'podReplacementPolicy'],
  ['JobSuccessPolicy', spec, 'successPolicy'],
  ['SuspendJob', spec, 'suspend'],
  ['TTLAfterFinished', spec, 'ttlSecondsAfterFinished'],
];

function gatedFields(kind: Workload['kind']): GatedField[] {
  switch (kind) {
    case 'StatefulSet':
      return [
        ['MaxUnavailableStatefulSet', 'spec.updateStrategy.rollingUpdate', 'maxUnavailable'],
        ['StatefulSetAutoDeletePVC', 'spec', 'persistentVolumeClaimRetentionPolicy'],
        ['StatefulSetMinReadySeconds', 'spec', 'minReadySeconds'],
        ['StatefulSetStartOrdinal', 'spec', 'ordinals'],
      ];
    case 'DaemonSet':
      return [['DaemonSetUpdateSurge', 'spec.updateStrategy.rollingUpdate', 'maxSurge']];
    case 'Job':
      return jobFields('spec');
    case 'CronJob':
      return [['CronJobTimeZone', 'spec', 'timeZone'], ...jobFields('spec.jobTemplate.spec')];
    default:
      return [];
  }
}

/** Takes out those of a workload's own fields that a release lacks or has switched off. */
export function dropGatedFields(workload: Workload, release: Release): WorkloadDrop[] {
  const drops: WorkloadDrop[] = [];
  for (const [gate, selector, name] of gatedFields(workload.kind)) {
    if (isEnabled(gate, release)) continue;
    select(workload, selector, (struct, steps) => {
      if (struct[name] === undefined) return;
      Reflect.deleteProperty(struct, name);
      drops.push({ gate, steps: [...steps, name] });
    });
  }
  return drops;
}
