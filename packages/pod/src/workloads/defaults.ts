import type { Release } from '../defaults/release.js';
import { roundResourceLists } from '../defaults/resources.js';
import type {
  CronJobSpec,
  DaemonSetSpec,
  DeploymentSpec,
  Job,
  JobSpec,
  PersistentVolumeClaim,
  ReplicationController,
  StatefulSetSpec,
} from '../generated/workload-types.js';
import { MAX_INT32 } from '../general-rules/checks.js';
import { isEnabled } from './gates.js';
import type { Workload } from './workload.js';

/** Fills in the defaults of a workload's own fields, as the server's `SetDefaults_` functions do. */
export function defaultOwnFields(workload: Workload, release: Release): void {
  switch (workload.kind) {
    case 'Deployment':
      defaultDeployment(workload.spec);
      break;
    case 'StatefulSet':
      defaultStatefulSet(workload.spec, release);
      break;
    case 'DaemonSet':
      defaultDaemonSet(workload.spec, release);
      break;
    case 'ReplicaSet':
      workload.spec.replicas ??= 1;
      break;
    case 'ReplicationController':
      defaultReplicationController(workload);
      break;
    case 'Job':
      defaultJob(workload.spec, release);
      inheritLabels(workload);
      break;
    case 'CronJob':
      defaultCronJob(workload.spec, release);
      break;
    case 'PodTemplate':
  }
}

function defaultDeployment(spec: DeploymentSpec): void {
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.progressDeadlineSeconds ??= 600;
  const strategy = (spec.strategy ??= {});
  strategy.type ||= 'RollingUpdate';
  if (strategy.type !== 'RollingUpdate') return;
  strategy.rollingUpdate = { maxUnavailable: '25%', maxSurge: '25%', ...strategy.rollingUpdate };
}

function defaultDaemonSet(spec: DaemonSetSpec, release: Release): void {
  spec.revisionHistoryLimit ??= 10;
  const strategy = (spec.updateStrategy ??= {});
  strategy.type ||= 'RollingUpdate';
  const isRolling = strategy.type === 'RollingUpdate';
  if (!isRolling && !strategy.rollingUpdate) return;
  // Under `OnDelete` the server has no defaults, and stores zeros.
  strategy.rollingUpdate = { maxUnavailable: isRolling ? 1 : 0, ...strategy.rollingUpdate };
  if (isEnabled('DaemonSetUpdateSurge', release)) strategy.rollingUpdate.maxSurge ??= 0;
}

function defaultStatefulSet(spec: StatefulSetSpec, release: Release): void {
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.serviceName ??= '';
  if (spec.ordinals) spec.ordinals.start ??= 0;
  spec.podManagementPolicy ||= 'OrderedReady';
  const strategy = (spec.updateStrategy ??= {});
  // A strategy that names its type gets no `rollingUpdate`.
  if (!strategy.type) strategy.rollingUpdate ??= {};
  strategy.type ||= 'RollingUpdate';
  if (strategy.type === 'RollingUpdate' && strategy.rollingUpdate) {
    strategy.rollingUpdate.partition ??= 0;
    if (isEnabled('MaxUnavailableStatefulSet', release))
      strategy.rollingUpdate.maxUnavailable ??= 1;
  }
  if (isEnabled('StatefulSetAutoDeletePVC', release)) {
    const retention = (spec.persistentVolumeClaimRetentionPolicy ??= {});
    retention.whenDeleted ||= 'Retain';
    retention.whenScaled ||= 'Retain';
  }
  spec.volumeClaimTemplates?.forEach(defaultClaim);
}

function defaultClaim(claim: PersistentVolumeClaim): void {
  claim.apiVersion = 'v1';
  claim.kind = 'PersistentVolumeClaim';
  claim.spec.volumeMode ??= 'Filesystem';
  (claim.status ??= {}).phase ||= 'Pending';
  roundResourceLists(claim, 'spec.resources.limits|requests');
  roundResourceLists(claim, 'status.capacity|allocatedResources');
}

function defaultReplicationController(controller: ReplicationController): void {
  const { spec } = controller;
  spec.replicas ??= 1;
  const labels = spec.template?.metadata.labels;
  if (labels && Object.keys(spec.selector ?? {}).length === 0) spec.selector = { ...labels };
  inheritLabels(controller);
}

function defaultJob(spec: JobSpec, release: Release): void {
  // A Job with only `parallelism` is a work queue, which has no fixed number of completions.
  if (spec.parallelism === undefined) spec.completions ??= 1;
  spec.parallelism ??= 1;
  spec.backoffLimit ??= spec.backoffLimitPerIndex === undefined ? 6 : MAX_INT32;
  // `SetDefaults_Job` sets this from 1.29.
  if (release.minor >= 29) spec.manualSelector ??= false;
  if (isEnabled('IndexedJob', release)) spec.completionMode ??= 'NonIndexed';
  if (isEnabled('SuspendJob', release)) spec.suspend ??= false;
  if (isEnabled('JobPodReplacementPolicy', release)) {
    spec.podReplacementPolicy ??= spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed';
  }
  defaultFailurePolicy(spec);
}

/** The Job spec of a CronJob gets the other defaults only when a Job is made from it. */
function defaultCronJob(spec: CronJobSpec, release: Release): void {
  spec.concurrencyPolicy ||= 'Allow';
  spec.suspend ??= false;
  spec.successfulJobsHistoryLimit ??= 3;
  spec.failedJobsHistoryLimit ??= 1;
  // `SetDefaults_PodFailurePolicyOnPodConditionsPattern` reaches a CronJob from 1.34.
  if (release.minor >= 34) defaultFailurePolicy(spec.jobTemplate.spec);
}

function defaultFailurePolicy({ podFailurePolicy }: JobSpec): void {
  for (const { onPodConditions = [] } of podFailurePolicy?.rules ?? []) {
    for (const pattern of onPodConditions) pattern.status ||= 'True';
  }
}

function inheritLabels({ metadata, spec }: Job | ReplicationController): void {
  const labels = spec.template?.metadata.labels;
  if (labels && Object.keys(metadata.labels ?? {}).length === 0) metadata.labels = { ...labels };
}
