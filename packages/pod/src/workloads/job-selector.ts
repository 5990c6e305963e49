import type { Release } from '../defaults/release.js';
import type { Job } from '../generated/workload-types.js';
import { LABEL_VALUE } from '../general-rules/formats.js';
import { nameOf } from '../general-rules/metadata.js';

/** Stands for the uid that the server gives a new Job, which no manifest can know. */
const NEW_UID = 'uid-that-the-server-generates';

/** Each label has a second key with this prefix from 1.27 (`generateSelector` in the Job strategy). */
const prefixIn = (release: Release): string => (release.minor >= 27 ? 'batch.kubernetes.io/' : '');

/** The labels by which a Job without `manualSelector` finds its Pods. */
export function generatedLabels({ metadata }: Job, release: Release): Record<string, string> {
  const prefix = prefixIn(release);
  const uid = metadata.uid ?? '';
  // A name that cannot be a label is reported once, at the name.
  const name = LABEL_VALUE.test(nameOf(metadata)) ? nameOf(metadata) : '';
  return {
    'controller-uid': uid,
    'job-name': name,
    [`${prefix}controller-uid`]: uid,
    [`${prefix}job-name`]: name,
  };
}

/** Gives a new Job its uid, and adds to its selector and template the labels that they lack. */
export function generateSelector(job: Job, release: Release): void {
  const { spec } = job;
  job.metadata.uid = NEW_UID;
  if (spec.manualSelector) return;
  const { metadata } = spec.template;
  metadata.labels = { ...generatedLabels(job, release), ...metadata.labels };
  const matchLabels = {
    [`${prefixIn(release)}controller-uid`]: NEW_UID,
    ...spec.selector?.matchLabels,
  };
  spec.selector = { ...spec.selector, matchLabels };
}
