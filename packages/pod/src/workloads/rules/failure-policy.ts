import { excerpt } from '@kubeparse/core/internal';
import { plannedContainers } from '../../defaults/containers.js';
import type {
  JobSpec,
  PodFailurePolicyOnExitCodesRequirement,
} from '../../generated/workload-types.js';
import {
  checkCount,
  checkFormat,
  checkRequiredChoice,
  checkUnique,
} from '../../general-rules/checks.js';
import { QUALIFIED_NAME } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';

const MAX_RULES = 20;
const MAX_CONDITIONS = 20;
const MAX_EXIT_CODES = 255;

/** Checks a Job's `podFailurePolicy`, if it has one. */
export function checkFailurePolicy(site: Site, spec: JobSpec): void {
  if (!spec.podFailurePolicy) return;
  const { rules } = spec.podFailurePolicy;
  const containers = new Set(plannedContainers(spec.template.spec).map(({ name }) => name));
  checkCount(site.at('rules'), rules, MAX_RULES);
  for (const [{ action, onExitCodes, onPodConditions = [] }, rule] of site
    .at('rules')
    .each(rules)) {
    checkRequiredChoice(rule.at('action'), action, ['FailJob', 'FailIndex', 'Ignore', 'Count']);
    if (action === 'FailIndex' && spec.backoffLimitPerIndex === undefined) {
      rule.at('action').invalid('`FailIndex` needs `backoffLimitPerIndex` in the Job');
    }
    if ((onExitCodes !== undefined) === onPodConditions.length > 0) {
      rule.invalid('a rule needs exactly one of `onExitCodes` and `onPodConditions`');
    }
    if (onExitCodes) checkExitCodes(rule.at('onExitCodes'), onExitCodes, containers);
    checkCount(rule.at('onPodConditions'), onPodConditions, MAX_CONDITIONS);
    for (const [{ type, status }, condition] of rule.at('onPodConditions').each(onPodConditions)) {
      checkFormat(condition.at('type'), type, QUALIFIED_NAME);
      checkRequiredChoice(condition.at('status'), status, ['True', 'False', 'Unknown']);
    }
  }
}

function checkExitCodes(
  site: Site,
  { operator, containerName, values }: PodFailurePolicyOnExitCodesRequirement,
  containers: ReadonlySet<string>,
): void {
  checkRequiredChoice(site.at('operator'), operator, ['In', 'NotIn']);
  if (containerName !== undefined && !containers.has(containerName)) {
    const message = `the Pod template has no container named ${excerpt(containerName)}`;
    site.at('containerName').invalid(message);
  }

  const list = site.at('values');
  if (values.length === 0) list.invalid('`values` needs at least one exit code');
  checkCount(list, values, MAX_EXIT_CODES);
  const seen = new Set<string>();
  for (const [code, item] of list.each(values)) {
    if (operator === 'In' && code === 0) item.invalid('0 means success, so `In` cannot list it');
    checkUnique(item, String(code), seen);
  }
  if (values.some((code, index) => code < (values[index - 1] ?? code))) {
    list.invalid('the exit codes must be in increasing order');
  }
}
