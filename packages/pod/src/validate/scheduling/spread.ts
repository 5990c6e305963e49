import { excerpt } from '@kubeparse/core/internal';
import { checkChoice, checkRange, need } from '../../general-rules/checks.js';
import { checkSelector } from '../../general-rules/labels.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import { checkLabelKeys, checkMergedKeys, checkUnmergedKeys } from './label-keys.js';

/** Checks how similar Pods are spread over zones and nodes. */
export function checkSpread(site: Site, { spec, release }: Scope): void {
  if (!spec.topologySpreadConstraints) return;
  const isMerged = release.enables('MatchLabelKeysInPodTopologySpreadSelectorMerge');
  const seen = new Map<string, Site>();
  for (const [constraint, item] of site.each(spec.topologySpreadConstraints)) {
    const { topologyKey, whenUnsatisfiable, minDomains, matchLabelKeys, labelSelector } =
      constraint;
    checkRange(item.at('maxSkew'), constraint.maxSkew, 1);
    need(item, constraint, 'topologyKey');
    checkChoice(item.at('whenUnsatisfiable'), whenUnsatisfiable, [
      'DoNotSchedule',
      'ScheduleAnyway',
    ]);

    const pair = JSON.stringify([topologyKey, whenUnsatisfiable]);
    const message = `another constraint has ${excerpt(topologyKey)} and ${excerpt(whenUnsatisfiable)} too; merge them`;
    seen.get(pair)?.add('pod/duplicate', message);
    seen.set(pair, item);

    checkRange(item.at('minDomains'), minDomains, 1);
    if (minDomains !== undefined && whenUnsatisfiable !== 'DoNotSchedule') {
      item.at('minDomains').invalid('`minDomains` needs `whenUnsatisfiable: DoNotSchedule`');
    }
    for (const name of ['nodeAffinityPolicy', 'nodeTaintsPolicy'] as const) {
      checkChoice(item.at(name), constraint[name], ['Honor', 'Ignore']);
    }
    const keys = item.at('matchLabelKeys');
    checkLabelKeys(keys, matchLabelKeys, labelSelector);
    (isMerged ? checkMergedKeys : checkUnmergedKeys)(keys, matchLabelKeys, labelSelector);
    // `validateTopologySpreadConstraints` checks the selector from 1.27.
    if (release.minor >= 27) checkSelector(item.at('labelSelector'), labelSelector);
  }
}
