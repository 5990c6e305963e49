import type { Release } from '../../defaults/release.js';
import type {
  Deployment,
  ReplicaSet,
  ReplicationControllerSpec,
} from '../../generated/workload-types.js';
import type { Site } from '../../general-rules/site.js';
import { checkNotNegative } from './counts.js';
import { checkRequiredSelector, checkSelected } from './selector.js';
import { checkKeepsRunning, checkTemplate } from './template.js';

/** Checks the spec of a ReplicaSet, all of which a Deployment has too. */
export function checkReplicaSet(
  site: Site,
  { kind, spec }: ReplicaSet | Deployment,
  release: Release,
): void {
  checkNotNegative(site, spec, 'replicas', 'minReadySeconds');
  if (!checkRequiredSelector(site, spec)) return;
  checkTemplate(site.at('template'), spec.template, release);
  checkKeepsRunning(site.at('template'), spec.template, kind);
}

/** Checks the spec of a ReplicationController, whose selector is a plain map of labels. */
export function checkReplicationController(
  site: Site,
  spec: ReplicationControllerSpec,
  release: Release,
): void {
  const { selector = {}, template } = spec;
  checkNotNegative(site, spec, 'replicas', 'minReadySeconds');
  if (Object.keys(selector).length === 0) {
    site.at('selector').required('`selector` is required unless the Pod template has labels');
  }
  if (!template) {
    site.at('template').required();
    return;
  }
  checkSelected(site.at('template'), template, { matchLabels: selector });
  checkTemplate(site.at('template'), template, release);
  checkKeepsRunning(site.at('template'), template, 'ReplicationController');
}
