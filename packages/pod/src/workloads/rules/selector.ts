import { excerpt, getOwn } from '@kubeparse/core/internal';
import type { LabelSelector, LabelSelectorRequirement } from '../../generated/types.js';
import type { PodTemplateSpec } from '../../generated/workload-types.js';
import { checkSelector } from '../../general-rules/labels.js';
import type { Site } from '../../general-rules/site.js';

type Labels = Readonly<Record<string, string>>;

/** The spec of a workload that finds its Pods by their labels. */
export interface SelectingSpec {
  readonly selector?: LabelSelector | undefined;
  readonly template: PodTemplateSpec;
}

/**
 * Checks the selector of a Deployment, ReplicaSet or StatefulSet. It tells whether the server goes on
 * to the template, which it does only if it can read the selector.
 */
export function checkRequiredSelector(site: Site, spec: SelectingSpec): boolean {
  if (!spec.selector) reportNoSelector(site);
  checkNotEmpty(site, spec);
  if (checkSelection(site, spec)) return true;
  const message = 'the selector cannot be used, so the Pod template was not checked';
  site.at('selector').key().invalid(message);
  return false;
}

/** Reports that the spec at `site` has no selector. */
export function reportNoSelector(site: Site): void {
  const message = '`selector` is required; give it `matchLabels` with labels of the Pod template';
  site.at('selector').required(message);
}

/** Refuses a selector that would take every Pod of the namespace. */
export function checkNotEmpty(site: Site, { selector }: SelectingSpec): void {
  if (!selector || selector.matchExpressions?.length) return;
  if (Object.keys(selector.matchLabels ?? {}).length > 0) return;
  const message = 'an empty selector would select every Pod; add `matchLabels`';
  site.at('selector').key().invalid(message);
}

/** Checks that a selector is well-formed, and then that it selects the template. Tells the former. */
export function checkSelection(site: Site, { selector, template }: SelectingSpec): boolean {
  const isWellFormed = site.passes(() => {
    checkSelector(site.at('selector'), selector);
  });
  if (isWellFormed) checkSelected(site.at('template'), template, selector);
  return isWellFormed;
}

/** Checks that a selector selects the Pods of the template at `site`. */
export function checkSelected(
  site: Site,
  { metadata }: PodTemplateSpec,
  selector: LabelSelector | undefined,
): void {
  const labels = site.at('metadata', 'labels').key();
  if (!selector) {
    labels.invalid('no `spec.selector` selects these labels; repeat them in its `matchLabels`');
    return;
  }
  for (const key of unmetKeys(selector, metadata.labels)) {
    labels.invalid(
      `these labels do not match \`spec.selector\`, which has a condition on ${excerpt(key)}`,
    );
  }
}

/** The keys of the conditions of a well-formed selector that some labels do not meet. */
export function unmetKeys(selector: LabelSelector, labels: Labels = {}): string[] {
  const { matchLabels = {}, matchExpressions = [] } = selector;
  return [
    ...Object.keys(matchLabels).filter((key) => getOwn(labels, key) !== matchLabels[key]),
    ...matchExpressions.filter((condition) => !meets(labels, condition)).map(({ key }) => key),
  ];
}

function meets(labels: Labels, { key, operator, values = [] }: LabelSelectorRequirement): boolean {
  const value = getOwn(labels, key);
  if (operator === 'Exists') return value !== undefined;
  if (operator === 'DoesNotExist') return value === undefined;
  return (value !== undefined && values.includes(value)) === (operator === 'In');
}
