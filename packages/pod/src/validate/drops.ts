import type { Drop } from '../defaults/gated-fields.js';
import { type Release, firstEnabling } from '../defaults/release.js';
import type { Site } from './site.js';

/** What one release knows of a feature gate that it does not have on. */
export interface ClosedGate {
  readonly name: string;
  /** Whether the release has the gate, and so its fields. */
  readonly isKnown: boolean;
  /** The first 1.x release that has it on by default, if there is one yet. */
  readonly enabledFrom: number | undefined;
}

/** Reports the fields that a release took out of the Pod spec at `site`. */
export function reportDrops(site: Site, drops: readonly Drop[], release: Release): void {
  for (const { steps, gate } of drops) {
    const closed = { name: gate, isKnown: release.knows(gate), enabledFrom: firstEnabling(gate) };
    reportDrop(site.at(...steps), closed, release);
  }
}

/** Reports one field that a release lacks, or has behind a gate that is off. */
export function reportDrop(site: Site, gate: ClosedGate, { minor }: Release): void {
  const outlook = gate.enabledFrom === undefined ? '' : `; it works from 1.${gate.enabledFrom}`;
  if (gate.isKnown) {
    const message = `1.${minor} has the feature gate ${gate.name} off by default, so this is dropped`;
    site.key().add('pod/dropped-field', message + outlook);
  } else {
    site.key().add('pod/unknown-field', `1.${minor} does not have this field${outlook}`);
  }
}
