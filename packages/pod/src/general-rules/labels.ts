import type { LabelSelector, LabelSelectorRequirement } from '../generated/types.js';
import { checkChoice, checkFormat } from './checks.js';
import { LABEL_VALUE, QUALIFIED_NAME } from './formats.js';
import type { Site } from './site.js';

/** The operators that every selector has. */
export const SET_OPERATORS: readonly string[] = ['In', 'NotIn', 'Exists', 'DoesNotExist'];

/** Checks a map of labels. The server names the map, and not the entry at fault. */
export function checkLabels(site: Site, labels: Record<string, string> = {}): void {
  for (const key in labels) {
    const value = labels[key] ?? '';
    if (QUALIFIED_NAME.test(key) && LABEL_VALUE.test(value)) continue;
    const entry = site.entry(key).namedAs(site);
    checkFormat(entry.key(), key, QUALIFIED_NAME);
    checkFormat(entry, value, LABEL_VALUE);
  }
}

/** Checks the key of a requirement, and that it has the values that its operator needs. */
export function checkRequirement(
  site: Site,
  { key, operator, values = [] }: LabelSelectorRequirement,
  operators: readonly string[],
): void {
  checkFormat(site.at('key'), key, QUALIFIED_NAME);
  if (!operators.includes(operator)) {
    checkChoice(site.at('operator'), operator, operators, 'pod/invalid');
  } else if (operator === 'In' || operator === 'NotIn') {
    if (values.length === 0) site.at('values').required(`\`${operator}\` needs at least one value`);
  } else if (operator === 'Gt' || operator === 'Lt') {
    if (values.length !== 1) site.at('values').required(`\`${operator}\` needs exactly one value`);
  } else if (values.length > 0) {
    site.at('values').forbidden(`\`${operator}\` takes no values; remove them, or use \`In\``);
  }
}

/** Checks that the values of a requirement could be those of a label. */
export function checkValues(site: Site, { values }: LabelSelectorRequirement): void {
  for (const [value, item] of site.at('values').each(values)) checkFormat(item, value, LABEL_VALUE);
}

/** Checks a label selector, if it is present. */
export function checkSelector(site: Site, selector: LabelSelector = {}): void {
  checkLabels(site.at('matchLabels'), selector.matchLabels);
  for (const [requirement, item] of site.at('matchExpressions').each(selector.matchExpressions)) {
    checkRequirement(item, requirement, SET_OPERATORS);
    checkValues(item, requirement);
  }
}
