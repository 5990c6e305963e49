import { excerpt } from '@kubeparse/core/internal';
import type { JobSpec } from '../../generated/workload-types.js';
import { checkCount, checkLength, checkRange } from '../../general-rules/checks.js';
import type { Site } from '../../general-rules/site.js';
import { toInteger } from './counts.js';

const MAX_RULES = 20;
const MAX_INDEXES_BYTES = 65_536;

/** Checks the `successPolicy` of an Indexed Job, if it has one. */
export function checkSuccessPolicy(site: Site, { successPolicy, completions }: JobSpec): void {
  if (!successPolicy) return;
  const { rules } = successPolicy;
  const end = completions ?? Infinity;
  if (rules.length === 0) site.at('rules').required('a success policy needs at least one rule');
  checkCount(site.at('rules'), rules, MAX_RULES);
  for (const [{ succeededCount, succeededIndexes }, rule] of site.at('rules').each(rules)) {
    if (succeededCount === undefined && succeededIndexes === undefined) {
      rule.required('a rule needs `succeededIndexes`, `succeededCount` or both');
    }
    checkLength(rule.at('succeededIndexes'), succeededIndexes, MAX_INDEXES_BYTES);
    const available =
      succeededIndexes === undefined
        ? end
        : countIndexes(rule.at('succeededIndexes'), succeededIndexes, end);
    if (succeededCount === undefined || succeededCount <= available) {
      checkRange(rule.at('succeededCount'), succeededCount, 0);
    } else {
      const source = succeededIndexes === undefined ? 'completions' : 'succeededIndexes';
      const message = `${succeededCount} is more than the ${available} indexes that \`${source}\` gives`;
      rule.at('succeededCount').invalid(message);
    }
  }
}

/** Counts the indexes in a list such as `0,2-4`. A list with a fault is reported, and has none. */
function countIndexes(site: Site, list: string, end: number): number {
  let count = 0;
  let previous = -1;
  for (const interval of list === '' ? [] : list.split(',')) {
    const bounds = interval.split('-').map((bound) => toInteger(bound) ?? NaN);
    const [first = NaN, last = first] = bounds;
    let fault: string | undefined;
    if (bounds.length > 2 || bounds.some(Number.isNaN)) {
      fault = 'is not an index or a range; write a list such as `0,2-4`';
    } else if (first <= previous || (bounds.length === 2 && last <= first)) {
      fault = 'is out of order; each index must be higher than the one before it';
    } else if (last >= end) {
      fault = `is out of range; an index must be less than \`completions\` (${end})`;
    }
    if (fault) {
      site.invalid(`${interval === '' ? 'an empty item' : excerpt(interval)} ${fault}`);
      return 0;
    }
    count += last - first + 1;
    previous = last;
  }
  return count;
}
