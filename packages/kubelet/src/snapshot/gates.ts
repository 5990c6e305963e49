import type { EffectiveGate } from '../gates/gate.js';
import type { KubeletSnapshot } from './snapshot.js';
import { isInTables } from './version.js';

/**
 * The gates whose value is known. If the input may set more, those are the ones that it sets, and
 * the ones that its release locks.
 */
export function knownGates(
  effective: Record<string, EffectiveGate>,
  showsAllChoices: boolean,
  version: string | undefined,
): Pick<KubeletSnapshot, 'gates' | 'hasAllGates'> {
  const isOutside = version !== undefined && !isInTables(version);
  if (showsAllChoices && !isOutside) return { gates: effective, hasAllGates: true };
  const isKnown = (gate: EffectiveGate): boolean => {
    if (isOutside) return gate.setBy === 'explicit';
    const isLocked = gate.default !== undefined && gate.locked === true;
    return gate.setBy !== 'default' || (isLocked && version !== undefined);
  };
  const entries = Object.entries(effective).filter(([, gate]) => isKnown(gate));
  return { gates: Object.fromEntries(entries), hasAllGates: false };
}
