import type { PodSpec } from '../../generated/types.js';
import {
  checkFormat,
  checkIfSet,
  checkRange,
  checkRequired,
  checkUnique,
} from '../../general-rules/checks.js';
import { DNS_LABEL, DNS_SUBDOMAIN, PREFIXED_KEY } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';

const MAX_RESPONDERS = 10;
const RESERVED_NAME = /^(?:[^/]*\.)?(?:k8s|kubernetes)\.io\//;
/** Lower priorities are kept for the responders of Kubernetes itself. */
const MIN_PRIORITY = 1000;
const MAX_PRIORITY = 100_000;

/** Checks the group with which a Pod is scheduled: `workloadRef` in 1.35, then `schedulingGroup`. */
export function checkGroup(site: Site, spec: PodSpec): void {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- 1.35 still has this field.
  const { workloadRef, schedulingGroup } = spec;
  if (workloadRef) {
    const reference = site.at('workloadRef');
    checkFormat(reference.at('name'), workloadRef.name, DNS_SUBDOMAIN);
    checkFormat(reference.at('podGroup'), workloadRef.podGroup, DNS_LABEL);
    checkIfSet(reference.at('podGroupReplicaKey'), workloadRef.podGroupReplicaKey, DNS_LABEL);
  }
  if (schedulingGroup) {
    const { podGroupName = '' } = schedulingGroup;
    checkFormat(site.at('schedulingGroup', 'podGroupName'), podGroupName, DNS_SUBDOMAIN);
  }
}

/** Checks who is asked before the Pod is evicted, by the rules in the API's type definitions. */
export function checkEvictionResponders(site: Site, spec: PodSpec): void {
  const { evictionResponders: responders = [], schedulingGroup } = spec;
  if (responders.length === 0) return;
  if (schedulingGroup) site.forbidden('a Pod with a `schedulingGroup` cannot have responders');
  if (responders.length > MAX_RESPONDERS) {
    site.add('pod/too-many', `at most ${MAX_RESPONDERS} responders are allowed`);
  }
  const names = new Set<string>();
  for (const [{ name, priority }, item] of site.each(responders)) {
    checkRequired(item.at('name'), name, PREFIXED_KEY);
    if (RESERVED_NAME.test(name)) {
      item.at('name').invalid('the domains `k8s.io` and `kubernetes.io` are reserved');
    }
    checkUnique(item, name, names);
    if (priority === undefined) item.at('priority').required();
    checkRange(item.at('priority'), priority, MIN_PRIORITY, MAX_PRIORITY);
  }
}
