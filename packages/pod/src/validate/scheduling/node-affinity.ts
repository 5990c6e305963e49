import type {
  NodeAffinity,
  NodeSelectorRequirement,
  NodeSelectorTerm,
} from '../../generated/types.js';
import { checkChoice, checkFormat, checkRange, need } from '../../general-rules/checks.js';
import { DNS_SUBDOMAIN } from '../../general-rules/formats.js';
import { SET_OPERATORS, checkRequirement, checkValues } from '../../general-rules/labels.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

/** The field of an affinity that holds its required terms. */
export const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
/** The field of an affinity that holds its preferred terms, each with a weight. */
export const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

/** Checks which nodes a Pod needs or prefers. */
export function checkNodeAffinity(site: Site, affinity: NodeAffinity, { release }: Scope): void {
  const required = affinity[REQUIRED];
  if (required) need(site.at(REQUIRED), required, 'nodeSelectorTerms');
  for (const [term, item] of site
    .at(REQUIRED, 'nodeSelectorTerms')
    .each(required?.nodeSelectorTerms)) {
    // `ValidateNodeSelectorRequirement` checks the values of a required term from 1.33.
    checkTerm(item, term, release.minor >= 33);
  }
  for (const [{ weight, preference }, item] of site.at(PREFERRED).each(affinity[PREFERRED])) {
    checkRange(item.at('weight'), weight, 1, 100);
    checkTerm(item.at('preference'), preference, false);
  }
}

function checkTerm(site: Site, term: NodeSelectorTerm, withValues: boolean): void {
  for (const [requirement, item] of site.at('matchExpressions').each(term.matchExpressions)) {
    checkRequirement(item, requirement, [...SET_OPERATORS, 'Gt', 'Lt']);
    if (withValues) checkValues(item, requirement);
  }
  for (const [requirement, item] of site.at('matchFields').each(term.matchFields))
    checkField(item, requirement);
}

function checkField(site: Site, { key, operator, values = [] }: NodeSelectorRequirement): void {
  checkChoice(site.at('operator'), operator, ['In', 'NotIn'], 'pod/invalid');
  if ((operator === 'In' || operator === 'NotIn') && values.length !== 1) {
    site.at('values').required('a requirement on a field needs exactly one value');
  }
  checkChoice(site.at('key'), key, ['metadata.name'], 'pod/invalid');
  if (key !== 'metadata.name') return;
  for (const [name, item] of site.at('values').each(values)) checkFormat(item, name, DNS_SUBDOMAIN);
}
