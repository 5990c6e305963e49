import type { LabelSelector, LabelSelectorRequirement } from '@kubeparse/pod';
import { type Site, checkSelector } from '@kubeparse/pod/internal';

/** A label selector as the decoder leaves it, in which any field may be absent. */
export interface Selector {
  matchExpressions?: Partial<LabelSelectorRequirement>[];
  matchLabels?: Record<string, string>;
}

/** The selector as Go reads it, with empty strings for the fields that a requirement lacks. */
export function completed({ matchLabels = {}, matchExpressions = [] }: Selector): LabelSelector {
  const empty = { key: '', operator: '' };
  return { matchLabels, matchExpressions: matchExpressions.map((one) => ({ ...empty, ...one })) };
}

/** Checks a selector, if it is present. Before 1.27 the server took any value in a requirement. */
export function checkLabelSelector(site: Site, selector: Selector = {}, minor: number): void {
  const { matchLabels = {}, matchExpressions = [] } = completed(selector);
  const seen = matchExpressions.map((one) =>
    minor < 27 && one.values ? { ...one, values: one.values.map(() => '') } : one,
  );
  checkSelector(site, { matchLabels, matchExpressions: seen });
}
