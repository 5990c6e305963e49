import type { Release } from '../../defaults/release.js';
import type { DaemonSet, DaemonSetUpdateStrategy } from '../../generated/workload-types.js';
import { checkChoice } from '../../general-rules/checks.js';
import type { Site } from '../../general-rules/site.js';
import { checkNotNegative, checkNumberAnnotation, checkPodCount, isNoPods } from './counts.js';
import { checkNotEmpty, checkSelection } from './selector.js';
import { checkKeepsRunning, checkTemplate } from './template.js';

/** Checks a DaemonSet beyond the metadata that every object has. */
export function checkDaemonSet(root: Site, { metadata, spec }: DaemonSet, release: Release): void {
  const site = root.at('spec');
  checkNumberAnnotation(root, metadata, 'deprecated.daemonset.template.generation');
  checkNotEmpty(site, spec);
  checkSelection(site, spec);
  checkTemplate(site.at('template'), spec.template, release);
  checkKeepsRunning(site.at('template'), spec.template, 'DaemonSet');
  checkStrategy(site.at('updateStrategy'), spec.updateStrategy ?? {});
  checkNotNegative(site, spec, 'minReadySeconds', 'revisionHistoryLimit');
}

function checkStrategy(site: Site, { type, rollingUpdate = {} }: DaemonSetUpdateStrategy): void {
  checkChoice(site.at('type').namedAs(site), type, ['RollingUpdate', 'OnDelete']);
  if (type !== 'RollingUpdate') return;
  const { maxUnavailable, maxSurge } = rollingUpdate;
  const unavailable = site.at('rollingUpdate', 'maxUnavailable');
  const surge = site.at('rollingUpdate', 'maxSurge');
  checkPodCount(unavailable, maxUnavailable);
  checkPodCount(surge, maxSurge);
  if (isNoPods(maxUnavailable) && isNoPods(maxSurge)) {
    unavailable.required('`maxUnavailable` and `maxSurge` cannot both be 0');
  } else if (!isNoPods(maxUnavailable) && !isNoPods(maxSurge)) {
    surge.invalid('`maxSurge` needs `maxUnavailable: 0`, whose default is 1');
  }
}
