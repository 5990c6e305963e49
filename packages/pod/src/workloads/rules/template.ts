import type { Release } from '../../defaults/release.js';
import type { PodTemplateSpec } from '../../generated/workload-types.js';
import { checkPod } from '../../validate/judge.js';
import type { Site } from '../../general-rules/site.js';

/** Applies the rules of a Pod to a template that has its defaults. */
export function checkTemplate(site: Site, template: PodTemplateSpec, release: Release): void {
  const { metadata, spec } = template;
  checkPod(site, { metadata, spec, release, isTemplate: true });
}

/** Checks that the Pods of a template keep running, as every controller but a Job's needs. */
export function checkKeepsRunning(site: Site, { spec }: PodTemplateSpec, kind: string): void {
  if (spec.restartPolicy === 'Never' || spec.restartPolicy === 'OnFailure') {
    const message = `the Pods of a ${kind} keep running; use \`Always\``;
    site.at('spec', 'restartPolicy').add('pod/not-supported', message);
  }
  if (spec.activeDeadlineSeconds !== undefined) {
    const message = `the Pods of a ${kind} cannot have a deadline`;
    site.at('spec', 'activeDeadlineSeconds').forbidden(message);
  }
}
