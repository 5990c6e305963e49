import type { Diagnostic } from '@kubeparse/core';
import { copyJson, getOwn, setOwn } from '@kubeparse/core/internal';
import type { EffectiveGate } from '../gates/gate.js';
import { gatePath } from '../gates/resolve.js';
import { describeFeatureGate, gateFacts, gateMinor } from '../gates/table.js';
import type { Choices } from './choices.js';
import { memoize, sharedGates } from './tables.js';
import type { GateChange, UpgradeCode } from './upgrade.js';

/** What the target release makes of the gates that are set. */
export function checkGates(choices: Choices, to: string): Diagnostic<UpgradeCode>[] {
  const gates = { ...choices.gates };
  // The target's own default is the value that proves nothing but the name.
  for (const name of choices.gatesOfUnknownValue) {
    setOwn(gates, name, describeFeatureGate(name, { version: to }).default ?? true);
  }
  const { diagnostics } = sharedGates(gates, { version: to });
  return copyJson(diagnostics).flatMap(({ code, ...rest }): Diagnostic<UpgradeCode> | [] => {
    if (code === 'gate/syntax' || code === 'version/unverified') return [];
    // The kubelet runs with this gate now, so it is its vendor's.
    if (code === 'gate/unknown') return { ...rest, code, severity: 'warning' };
    const isAbsent = code === 'gate/removed' || code === 'gate/not-yet-added';
    if (!isAbsent || !choices.ignoresUnknownGates) return { ...rest, code };
    const message = `${rest.message} (this distribution carries on past gates that it does not know)`;
    return { ...rest, code, severity: 'warning', message };
  });
}

/** The gates without those that a release refuses, so that the other checks can go on. */
export function acceptedGates(
  gates: Readonly<Record<string, boolean>>,
  version: string,
): Record<string, boolean> {
  const { diagnostics } = sharedGates(gates, { version });
  const refused = new Set(diagnostics.map(({ severity, path }) => severity === 'error' && path));
  return Object.fromEntries(Object.entries(gates).filter(([name]) => !refused.has(gatePath(name))));
}

/** The gates that are left to their defaults, or to AllAlpha and AllBeta, and change. */
export function gateChanges(choices: Choices, from: string, to: string): GateChange[] {
  const changes = sharedChanges(choices.gates, choices.gatesOfUnknownValue, from, to);
  return changes.map((change) => ({ ...change }));
}

const sharedChanges = /* @__PURE__ */ memoize(
  (gates: Choices['gates'], ofUnknownValue: string[], from: string, to: string): GateChange[] => {
    const [now = {}, then = {}] = [from, to].map(
      (version) => sharedGates(gates, { version }).value,
    );
    return changesBetween(now, then, [...Object.keys(gates), ...ofUnknownValue], to);
  },
);

/** The gates whose values differ between two releases, other than those that are set by name. */
export function changesBetween(
  now: Readonly<Record<string, EffectiveGate>>,
  then: Readonly<Record<string, EffectiveGate>>,
  setByName: readonly string[],
  to: string,
): GateChange[] {
  const named = new Set(setByName);
  const names = [...new Set([...Object.keys(now), ...Object.keys(then)])].sort();
  return names.flatMap((gate): GateChange | [] => {
    if (named.has(gate)) return [];
    const before = getOwn(now, gate)?.enabled;
    const target = getOwn(then, gate);
    const outcome =
      target?.default === undefined
        ? graduation(gate, to)
        : { after: target.enabled, stage: target.stage };
    if (!outcome || outcome.after === (before ?? false)) return [];
    return { gate, ...(before !== undefined && { before }), ...outcome };
  });
}

/** A gate that is removed after it became GA leaves its last value behind for good. */
function graduation(gate: string, to: string): Pick<GateChange, 'after' | 'stage'> | undefined {
  const { stage, removedIn = to } = describeFeatureGate(gate, { version: to });
  if (stage !== 'removed') return undefined;
  const last = gateFacts(gate, (gateMinor(removedIn).value ?? 0) - 1);
  return last.stage === 'ga' ? { after: last.default, stage } : undefined;
}
