import type { Drop } from '../defaults/field-histories.js';
import type { Release } from '../defaults/release.js';
import type { Site } from '../general-rules/site.js';

/**
 * Reports the fields that a release took out of the object at `site`. `gates` gives the first
 * release that has each gate on by default.
 */
export function reportDrops<Gate extends string>(
  site: Site,
  drops: readonly Drop<Gate>[],
  gates: Readonly<Partial<Record<Gate, number>>>,
  { minor }: Release,
): void {
  for (const { steps, gate, since, removed = Infinity, isUnknown } of drops) {
    const field = site.at(...steps).key();
    const first = gate === undefined ? undefined : gates[gate];
    const outlook = first === undefined || first >= removed ? '' : `; it works from 1.${first}`;
    if (!isUnknown) {
      const message = `1.${minor} has the feature gate ${String(gate)} off by default, so this is dropped`;
      field.add('pod/dropped-field', message + outlook);
    } else if (minor >= removed) {
      field.add(
        'pod/unknown-field',
        `1.${minor} does not have this field; 1.${removed} removed it`,
      );
    } else {
      const arrival = outlook || `; 1.${String(since)} added it`;
      field.add('pod/unknown-field', `1.${minor} does not have this field${arrival}`);
    }
  }
}
