import { excerpt, getOwn, nearestName } from '@kubeparse/core/internal';
import { TIME_ZONES } from '../../generated/time-zones.js';

/**
 * Says why a name is not an IANA time zone. `Intl` cannot tell: unlike Go, it ignores case and takes
 * abbreviations such as `PST`.
 */
export function findTimeZoneFault(zone: string): string | undefined {
  const area = zone.slice(0, zone.lastIndexOf('/') + 1);
  if (getOwn(TIME_ZONES, area)?.split(' ').includes(zone.slice(area.length))) return undefined;
  if (zone === '') return '`timeZone` cannot be empty; remove it, or name a zone such as `Etc/UTC`';

  const zones = Object.entries(TIME_ZONES).flatMap(([prefix, places]) =>
    prefix === '' ? ['UTC'] : places.split(' ').map((place) => prefix + place),
  );
  const meant = nearestName(zone, zones);
  const advice = meant ? `did you mean \`${meant}\`?` : 'use an IANA name such as `Europe/Lisbon`';
  return `${excerpt(zone)} is not a time zone; ${advice}`;
}
