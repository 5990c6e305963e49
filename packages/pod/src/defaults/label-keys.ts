import { getOwn } from '@kubeparse/core/internal';
import type { LabelSelector, Pod } from '../generated/types.js';
import type { Release } from './release.js';

/** Turns `matchLabelKeys` and `mismatchLabelKeys` into requirements on the Pod's own label values. */
export function mergeLabelKeys({ metadata, spec }: Pod, release: Release): void {
  if (!spec.affinity && !spec.topologySpreadConstraints) return;
  const merge = (
    selector: LabelSelector | undefined,
    operator: string,
    keys: string[] = [],
  ): void => {
    for (const key of keys) {
      const value = getOwn(metadata.labels ?? {}, key);
      if (selector && value !== undefined) {
        (selector.matchExpressions ??= []).push({ key, operator, values: [value] });
      }
    }
  };
  for (const affinity of [spec.affinity?.podAffinity, spec.affinity?.podAntiAffinity]) {
    const required = affinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
    const preferred = affinity?.preferredDuringSchedulingIgnoredDuringExecution ?? [];
    for (const term of [...required, ...preferred.map(({ podAffinityTerm }) => podAffinityTerm)]) {
      merge(term.labelSelector, 'In', term.matchLabelKeys);
      merge(term.labelSelector, 'NotIn', term.mismatchLabelKeys);
    }
  }
  if (!release.enables('MatchLabelKeysInPodTopologySpreadSelectorMerge')) return;
  for (const constraint of spec.topologySpreadConstraints ?? []) {
    merge(constraint.labelSelector, 'In', constraint.matchLabelKeys);
  }
}
