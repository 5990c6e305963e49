import type { Affinity } from '../../generated/types.js';
import {
  checkFormat,
  checkIfSet,
  checkRequiredChoice,
  checkUnique,
} from '../../general-rules/checks.js';
import { DNS_SUBDOMAIN, QUALIFIED_NAME } from '../../general-rules/formats.js';
import { checkLabels } from '../../general-rules/labels.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import { checkEvictionResponders, checkGroup } from './groups.js';
import { checkNodeAffinity } from './node-affinity.js';
import { checkPodAffinity } from './pod-affinity.js';
import { checkSpread } from './spread.js';
import { checkTolerations } from './tolerations.js';

/** Checks everything that says where and when a Pod may run. */
export function checkScheduling(site: Site, scope: Scope): void {
  const { spec } = scope;
  checkIfSet(site.at('nodeName'), spec.nodeName, DNS_SUBDOMAIN);
  checkLabels(site.at('nodeSelector'), spec.nodeSelector);
  if (spec.affinity) checkAffinity(site.at('affinity'), spec.affinity, scope);
  checkTolerations(site.at('tolerations'), spec.tolerations, scope);
  checkSpread(site.at('topologySpreadConstraints'), scope);
  checkGroup(site, spec);
  checkEvictionResponders(site.at('evictionResponders'), spec);

  checkIfSet(site.at('priorityClassName'), spec.priorityClassName, DNS_SUBDOMAIN);
  if (spec.preemptionPolicy !== undefined) {
    checkRequiredChoice(site.at('preemptionPolicy'), spec.preemptionPolicy, [
      'PreemptLowerPriority',
      'Never',
    ]);
  }

  const gates = new Set<string>();
  for (const [{ name }, item] of site.at('schedulingGates').each(spec.schedulingGates)) {
    checkFormat(item.at('name').namedAs(item), name, QUALIFIED_NAME);
    checkUnique(item, name, gates);
  }
  if (gates.size > 0 && spec.nodeName && !scope.isTemplate && !scope.isUpdate) {
    site.at('nodeName').forbidden('a Pod with `schedulingGates` cannot have a `nodeName` yet');
  }
}

function checkAffinity(site: Site, affinity: Affinity, scope: Scope): void {
  checkNodeAffinity(site.at('nodeAffinity'), affinity.nodeAffinity ?? {}, scope);
  checkPodAffinity(site.at('podAffinity'), affinity.podAffinity);
  checkPodAffinity(site.at('podAntiAffinity'), affinity.podAntiAffinity);
}
