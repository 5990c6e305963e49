import type { Release } from '../defaults/release.js';
import { GATES } from '../generated/releases.js';
import { WORKLOAD_GATES } from '../generated/workload-releases.js';
import { readHeader, refusalOf } from '../header/read-header.js';
import { workloadTable } from '../header/workload-table.js';
import { copyTree } from '../validate/copy-tree.js';
import { reportDrops } from '../validate/drops.js';
import { DNS_LABEL, DNS_SUBDOMAIN } from '../general-rules/formats.js';
import { checkMetadata } from '../general-rules/metadata.js';
import { type Fault, Site } from '../general-rules/site.js';
import { generateSelector } from './job-selector.js';
import { templateSteps } from './kinds.js';
import { prepareWorkload } from './prepare.js';
import { checkCronJob } from './rules/cron-job.js';
import { checkDaemonSet } from './rules/daemon-set.js';
import { checkDeployment } from './rules/deployment.js';
import { checkJob } from './rules/job.js';
import { checkReplicaSet, checkReplicationController } from './rules/replicas.js';
import { checkStatefulSet, imitateController } from './rules/stateful-set.js';
import { checkTemplate } from './rules/template.js';
import type { Workload } from './workload.js';

/**
 * Applies every rule for its creation to a decoded workload. With the `stored` workload that it
 * replaces, it leaves out what the server does only for a new one.
 */
export function judgeWorkload(decoded: Workload, release: Release, stored?: Workload): Fault[] {
  const workload = copyTree(decoded);
  const dropped = prepareWorkload(workload, release);
  const faults: Fault[] = [];
  const writtenAt = new Map<unknown, number | Site>(dropped.template.writtenAt);
  const root = new Site({ faults, writtenAt });
  if (stored) workload.metadata.uid = stored.metadata.uid ?? '';
  else if (workload.kind === 'Job') generateSelector(workload, release);
  if (workload.kind === 'StatefulSet') imitateController(root.at('spec'), workload.spec, writtenAt);

  reportDrops(root, dropped.own, WORKLOAD_GATES, release);
  reportDrops(root.at(...templateSteps(workload.kind)), dropped.template.fields, GATES, release);
  // `ValidateStatefulSetName` asks for a label from 1.27, as the name starts each Pod's host name.
  const isHostName = workload.kind === 'StatefulSet' && release.minor >= 27;
  checkMetadata(root.at('metadata'), workload.metadata, isHostName ? DNS_LABEL : DNS_SUBDOMAIN);
  checkServed(root.at('apiVersion'), workload, release);
  checkOwnFields(root, workload, release, stored);
  return faults;
}

/** Decoding has taken the API versions of every release. */
function checkServed(site: Site, { apiVersion, kind }: Workload, { minor }: Release): void {
  if (!apiVersion) return;
  const table = workloadTable({ from: minor, to: minor });
  const refusal = refusalOf(readHeader({ apiVersion, kind }, table));
  if (refusal) site.add(refusal.code, refusal.message);
}

function checkOwnFields(root: Site, workload: Workload, release: Release, stored?: Workload): void {
  switch (workload.kind) {
    case 'Deployment':
      checkDeployment(root, workload, release);
      break;
    case 'StatefulSet':
      checkStatefulSet(root.at('spec'), workload.spec, release, stored !== undefined);
      break;
    case 'DaemonSet':
      checkDaemonSet(root, workload, release);
      break;
    case 'ReplicaSet':
      checkReplicaSet(root.at('spec'), workload, release);
      break;
    case 'ReplicationController':
      checkReplicationController(root.at('spec'), workload.spec, release);
      break;
    case 'Job':
      checkJob(root, workload, release, stored?.kind === 'Job' ? stored : undefined);
      break;
    case 'CronJob':
      checkCronJob(root, workload, release, stored?.kind === 'CronJob' ? stored : undefined);
      break;
    case 'PodTemplate':
      checkTemplate(root.at('template'), workload.template, release);
  }
}
