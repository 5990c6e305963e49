import { excerpt } from '@kubeparse/core/internal';
import type { ObjectMeta } from '../../generated/types.js';
import type { IntOrString } from '../../scalars.js';
import { checkRange } from '../../general-rules/checks.js';
import type { Site } from '../../general-rules/site.js';

const PERCENTAGE = /^\d+%$/;

/** The number in a string, if Go's `strconv.Atoi` reads it. */
export function toInteger(text: string): number | undefined {
  if (!/^[+-]?0*\d{1,19}$/.test(text)) return undefined;
  const integer = BigInt(text);
  return BigInt.asIntN(64, integer) === integer ? Number(integer) : undefined;
}

/** Reports each of the named fields that is negative. */
export function checkNotNegative<Name extends string>(
  site: Site,
  struct: Readonly<Partial<Record<NoInfer<Name>, number>>> | undefined,
  ...names: Name[]
): void {
  for (const name of names) checkRange(site.at(name), struct?.[name], 0);
}

/** Checks a number of Pods, which may also be a percentage up to `maxPercentage`. */
export function checkPodCount(
  site: Site,
  count: IntOrString | undefined,
  maxPercentage = 100,
): void {
  if (typeof count !== 'string') {
    checkRange(site, count, 0);
  } else if (!PERCENTAGE.test(count)) {
    const advice =
      toInteger(count) === undefined ? 'use a whole number or `25%`' : 'remove the quotes';
    site.invalid(`${excerpt(count)} is neither a number nor a percentage; ${advice}`);
  } else if (parseInt(count) > maxPercentage) {
    site.invalid(`${excerpt(count)} is out of range; use at most ${maxPercentage}%`);
  }
}

/** Whether a number of Pods is zero. The server also counts a string that it cannot read as zero. */
export function isNoPods(count: IntOrString = 0): boolean {
  if (typeof count === 'number') return count === 0;
  return (PERCENTAGE.test(count) ? parseInt(count) : (toInteger(count) ?? 0)) === 0;
}

/** Checks an annotation in which `apps/v1` keeps a number that older API versions had as a field. */
export function checkNumberAnnotation(
  root: Site,
  { annotations }: ObjectMeta,
  key: string,
  min = -Infinity,
): void {
  const text = annotations?.[key];
  if (text === undefined) return;
  const site = root.at('metadata', 'annotations').entry(key);
  const number = toInteger(text);
  if (number === undefined) site.invalid(`${excerpt(text)} is not a whole number`);
  else checkRange(site, number, min);
}
