import { excerpt } from '@kubeparse/core/internal';
import type { LabelSelector } from '../../generated/types.js';
import { checkFormat } from '../../general-rules/checks.js';
import { QUALIFIED_NAME } from '../../general-rules/formats.js';
import type { Site } from '../../general-rules/site.js';

/** Checks a list of the Pod's own label keys that narrows a selector. */
export function checkLabelKeys(site: Site, keys: string[] = [], selector?: LabelSelector): void {
  if (keys.length > 0 && !selector)
    site.forbidden(`\`${site.name}\` needs a \`labelSelector\` beside it`);
  else for (const [key, item] of site.each(keys)) checkFormat(item, key, QUALIFIED_NAME);
}

/** Once the keys are merged into the selector, one that was there already shows as a repeat. */
export function checkMergedKeys(
  site: Site,
  keys: string[] = [],
  selector: LabelSelector = {},
): void {
  const sites = new Map(site.each(keys));
  const seen = new Set(Object.keys(selector.matchLabels ?? {}));
  for (const { key } of selector.matchExpressions ?? []) {
    if (seen.has(key)) sites.get(key)?.invalid(alsoInSelector(key));
    seen.add(key);
  }
}

/** Where the server does not merge the keys, none of them may be in the selector. */
export function checkUnmergedKeys(
  site: Site,
  keys: string[] = [],
  selector: LabelSelector = {},
): void {
  const used = new Set(Object.keys(selector.matchLabels ?? {}));
  for (const { key } of selector.matchExpressions ?? []) used.add(key);
  for (const [key, item] of site.each(keys)) if (used.has(key)) item.invalid(alsoInSelector(key));
}

function alsoInSelector(key: string): string {
  return `${excerpt(key)} is in both \`matchLabelKeys\` and \`labelSelector\`; keep one`;
}
