import { excerpt } from '@kubeparse/core/internal';
import type { Release } from '../../defaults/release.js';
import type { Job } from '../../generated/workload-types.js';
import { DNS_LABEL, DNS_SUBDOMAIN, LABEL_VALUE } from '../../general-rules/formats.js';
import { nameOf, nameSite } from '../../general-rules/metadata.js';
import type { Site } from '../../general-rules/site.js';
import { generatedLabels } from '../job-selector.js';
import { checkJobSpec } from './job-spec.js';
import { checkSelection, reportNoSelector, unmetKeys } from './selector.js';

const ADVICE = 'remove it, or set `manualSelector: true`';

/** Checks a Job beyond the metadata that every object has. Its selector is already generated. */
export function checkJob(root: Site, job: Job, release: Release, stored?: Job): void {
  const site = root.at('spec');
  const { spec } = job;
  checkName(root, job);
  if (!spec.selector) reportNoSelector(site);
  const isWellFormed = checkSelection(site, spec);
  checkJobSpec(site, spec, release);
  if (spec.manualSelector || !spec.selector) return;

  const generated = generatedLabels(job, release);
  // A stored Job from before 1.27 lacks the labels with a prefix, and need not gain them.
  const storedLabels = stored ? (stored.spec.template.metadata.labels ?? {}) : generated;
  const isLegacy = Object.keys(generated).some(
    (key) => key.includes('/') && !(key in storedLabels),
  );
  for (const [key, value] of Object.entries(generated)) {
    const written = spec.template.metadata.labels?.[key];
    if (written === value || (isLegacy && key.includes('/'))) continue;
    const label = site.at('template', 'metadata', 'labels').entry(key);
    // Only an update can lack the label.
    if (written === undefined) label.required(`the generated label \`${key}\` must stay`);
    else label.key().invalid(`the server sets the label \`${key}\` itself; ${ADVICE}`);
  }
  if (isWellFormed && unmetKeys(spec.selector, generated).length > 0) {
    site.at('selector').key().invalid(`the server generates the selector of a Job; ${ADVICE}`);
  }
}

/** The name of a Job becomes a label of its Pods, and the start of their host names. */
function checkName(root: Site, { metadata, spec }: Job): void {
  const site = nameSite(root.at('metadata'), metadata);
  const name = nameOf(metadata);
  if (!spec.manualSelector && !LABEL_VALUE.test(name)) {
    const limit = DNS_SUBDOMAIN.test(name)
      ? 'can have at most 63 characters'
      : 'must be a valid one';
    site
      .namedAs(root.at('spec', 'template', 'metadata', 'labels'))
      .invalid(`the name of a Job becomes a label of its Pods, so it ${limit}`);
  }
  const { completionMode, completions = 0 } = spec;
  const hostName = `${name}-${completions - 1}`;
  if (completionMode === 'Indexed' && completions > 0 && !DNS_LABEL.test(hostName)) {
    site.invalid(
      `the last Pod would have the host name ${excerpt(hostName)}, which is not ${DNS_LABEL.expected}`,
    );
  }
}
