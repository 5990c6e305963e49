// Follows upstream's pkg/apis/policy/validation.
import { type Release, type Site, checkChoice, checkRange } from '@kubeparse/pod/internal';
import { type Selector, checkLabelSelector } from './selector.js';

interface Budget {
  spec?: {
    maxUnavailable?: number | string;
    minAvailable?: number | string;
    selector?: Selector;
    unhealthyPodEvictionPolicy?: string;
  };
}

/** Checks a PodDisruptionBudget. */
export function checkBudget(root: Site, { spec = {} }: Budget, { minor }: Release): void {
  const site = root.at('spec');
  if (spec.minAvailable !== undefined && spec.maxUnavailable !== undefined) {
    const field = site.at('maxUnavailable').key().namedAs(site);
    field.invalid('`maxUnavailable` cannot be combined with `minAvailable`; keep one');
  }
  for (const name of ['minAvailable', 'maxUnavailable'] as const) {
    const amount = spec[name];
    if (typeof amount !== 'string') checkRange(site.at(name), amount, 0);
    else if (!/^\d+%$/.test(amount) || parseInt(amount, 10) > 100) {
      site.at(name).invalid('use a number without quotes, or a percentage from `0%` to `100%`');
    }
  }
  checkLabelSelector(site.at('selector'), spec.selector, minor);
  if (minor < 27) return;
  const policies = ['IfHealthyBudget', 'AlwaysAllow'];
  checkChoice(site.at('unhealthyPodEvictionPolicy'), spec.unhealthyPodEvictionPolicy, policies);
}
