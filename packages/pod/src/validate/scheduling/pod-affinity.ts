import { excerpt } from '@kubeparse/core/internal';
import type { PodAffinity, PodAffinityTerm } from '../../generated/types.js';
import { checkFormat, checkRange, need } from '../../general-rules/checks.js';
import { DNS_LABEL, QUALIFIED_NAME } from '../../general-rules/formats.js';
import { checkSelector } from '../../general-rules/labels.js';
import type { Site } from '../../general-rules/site.js';
import { checkLabelKeys, checkMergedKeys } from './label-keys.js';
import { PREFERRED, REQUIRED } from './node-affinity.js';

/** Checks which Pods a Pod wants to be near, or away from. */
export function checkPodAffinity(site: Site, affinity: PodAffinity = {}): void {
  for (const [term, item] of site.at(REQUIRED).each(affinity[REQUIRED])) checkTerm(item, term);
  for (const [{ weight, podAffinityTerm }, item] of site.at(PREFERRED).each(affinity[PREFERRED])) {
    checkRange(item.at('weight'), weight, 1, 100);
    checkTerm(item.at('podAffinityTerm'), podAffinityTerm);
  }
}

function checkTerm(site: Site, term: PodAffinityTerm): void {
  checkSelector(site.at('labelSelector'), term.labelSelector);
  checkSelector(site.at('namespaceSelector'), term.namespaceSelector);
  for (const [name, item] of site.at('namespaces').each(term.namespaces))
    checkFormat(item, name, DNS_LABEL);
  need(site, term, 'topologyKey');
  checkFormat(site.at('topologyKey'), term.topologyKey, QUALIFIED_NAME);

  checkLabelKeys(site.at('matchLabelKeys'), term.matchLabelKeys, term.labelSelector);
  checkLabelKeys(site.at('mismatchLabelKeys'), term.mismatchLabelKeys, term.labelSelector);
  checkMergedKeys(site.at('matchLabelKeys'), term.matchLabelKeys, term.labelSelector);
  const mismatched = new Set(term.mismatchLabelKeys);
  for (const [key, item] of site.at('matchLabelKeys').each(term.matchLabelKeys)) {
    if (mismatched.has(key))
      item.invalid(`${excerpt(key)} is also in \`mismatchLabelKeys\`; keep one`);
  }
}
