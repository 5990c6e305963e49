import type { Dropped } from '../defaults/gated-fields.js';
import { prepare } from '../defaults/prepare.js';
import type { Release } from '../defaults/release.js';
import { defaultOwnFields } from './defaults.js';
import { type WorkloadDrop, dropGatedFields } from './gated-fields.js';
import { type Workload, templateOf } from './workload.js';

/** What a release took out of a workload. */
export interface WorkloadDropped {
  readonly own: WorkloadDrop[];
  readonly template: Dropped;
}

/** Changes a workload in place as the server does between reading and judging it. */
export function prepareWorkload(workload: Workload, release: Release): WorkloadDropped {
  const own = dropGatedFields(workload, release);
  defaultOwnFields(workload, release);
  const template = templateOf(workload);
  return {
    own,
    template: template
      ? prepare(template, release, 'template')
      : { fields: [], writtenAt: new Map() },
  };
}
