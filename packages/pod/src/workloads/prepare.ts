import { type Drop, dropFields } from '../defaults/field-histories.js';
import type { Dropped } from '../defaults/gated-fields.js';
import { prepare } from '../defaults/prepare.js';
import type { Release } from '../defaults/release.js';
import { WORKLOAD_FIELDS, type WorkloadGate } from '../generated/workload-releases.js';
import { defaultOwnFields } from './defaults.js';
import { isEnabled } from './gates.js';
import { workloadStruct } from './struct.js';
import { type Workload, templateOf } from './workload.js';

/** A CronJob's `PrepareForCreate` ignores the other gates, so their fields are kept and judged. */
const DROPPED_FROM_CRON_JOBS: readonly WorkloadGate[] = ['CronJobTimeZone', 'WorkloadWithJob'];

/** What a release took out of a workload. */
export interface WorkloadDropped {
  readonly own: Drop<WorkloadGate>[];
  readonly template: Dropped;
}

/** Changes a workload in place as the server does between reading and judging it. */
export function prepareWorkload(workload: Workload, release: Release): WorkloadDropped {
  const own = dropFields(workload, workloadStruct(workload.kind), WORKLOAD_FIELDS, {
    minor: release.minor,
    reached: (minor) => release.reached(minor),
    enables: (gate) =>
      isEnabled(gate, release) ||
      (workload.kind === 'CronJob' && !DROPPED_FROM_CRON_JOBS.includes(gate)),
  });
  defaultOwnFields(workload, release);
  const template = templateOf(workload);
  return {
    own,
    template: template
      ? prepare(template, release, 'template')
      : { fields: [], writtenAt: new Map() },
  };
}
