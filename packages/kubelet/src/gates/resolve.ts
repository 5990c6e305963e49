import type { Diagnostic, Result } from '@kubeparse/core';
import {
  didYouMean,
  errorOf,
  excerpt,
  getOwn,
  resultOf,
  setOwn,
  warningOf,
} from '@kubeparse/core/internal';
import type { EffectiveGate, FeatureGateFacts, GateCode } from './gate.js';
import { gateFacts, gateMinor, gateNames, patchOf } from './table.js';

/** The kubelet whose gates {@link resolveFeatureGates} works out. */
export interface ResolveFeatureGatesOptions {
  /** Its version, such as `1.34` or `v1.33.5`. */
  version: string;
  /**
   * Makes a gate that the release lacks a warning and not an error, for a vendor's build that adds
   * gates or, as OpenShift's does, carries on past them. Default: false.
   */
  vendorBuild?: boolean | undefined;
}

type Gates = Readonly<Record<string, boolean>>;

/** Each suggestion compares a name with hundreds, so a flood of unknown names gets none. */
const MAX_SUGGESTED = 100;

/**
 * Applies the gates that were set (a start-up's or a configuration's `featureGates`) as the kubelet
 * does, and gives the value of every gate of the release, by name. What would stop the kubelet is
 * an error at the path `featureGates[Name]`; the value is complete even then. A gate that is
 * neither in the release nor set has no entry: nothing is known of it.
 *
 * @category Check feature gates
 * @example
 * ```ts
 * import { resolveFeatureGates } from 'kubeparse/kubelet';
 *
 * const gates = resolveFeatureGates({ AllAlpha: true }, { version: '1.32' }).value;
 * console.log(gates?.MemoryQoS?.enabled, gates?.MemoryQoS?.setBy); // true AllAlpha
 * console.log(gates?.NodeSwap?.enabled, gates?.NodeSwap?.setBy); // true default
 * ```
 */
export function resolveFeatureGates(
  explicit: Readonly<Record<string, boolean>>,
  { version, vendorBuild = false }: ResolveFeatureGatesOptions,
): Result<Record<string, EffectiveGate>, GateCode> {
  const release = gateMinor(version);
  if (!release.ok) return { ok: false, diagnostics: release.diagnostics };
  const covered = release.diagnostics.length === 0;
  const patch = patchOf(version, release.value);

  const gates: Record<string, EffectiveGate> = {};
  const known: string[] = [];
  for (const name of new Set(gateNames().concat(Object.keys(explicit)).sort())) {
    const facts = gateFacts(name, release.value, patch);
    const setting = settingOf(name, facts, explicit);
    if (facts.default !== undefined) known.push(name);
    if (setting) setOwn(gates, name, { ...setting, ...facts, verified: facts.verified && covered });
  }

  const diagnostics: Diagnostic<GateCode>[] = [...release.diagnostics];
  for (const [name, gate] of Object.entries(gates)) {
    const suggestions = diagnostics.length < MAX_SUGGESTED ? known : [];
    const problem =
      gate.setBy === 'explicit'
        ? judge(name, gate, { minor: release.value, vendorBuild, suggestions })
        : undefined;
    if (problem) diagnostics.push(problem);
    const unmet = checkDependencies(name, gate, gates);
    if (unmet) diagnostics.push(unmet);
  }
  return resultOf(gates, diagnostics);
}

function settingOf(
  name: string,
  facts: FeatureGateFacts,
  explicit: Gates,
): Pick<EffectiveGate, 'enabled' | 'setBy'> | undefined {
  const own = getOwn(explicit, name);
  if (own !== undefined) return { enabled: own, setBy: 'explicit' };
  if (facts.default === undefined) return undefined;
  if (facts.stage === 'alpha' || facts.stage === 'beta') {
    const group = facts.stage === 'alpha' ? 'AllAlpha' : 'AllBeta';
    const enabled = getOwn(explicit, group);
    if (enabled !== undefined) return { enabled, setBy: group };
  }
  return { enabled: facts.default, setBy: 'default' };
}

/** Where diagnostics place a gate. */
export const gatePath = (name: string): string => `featureGates[${name}]`;

const placeOf = (name: string): Pick<Diagnostic, 'path' | 'steps'> => ({
  path: gatePath(name),
  steps: ['featureGates', name],
});

interface Judging {
  minor: number;
  vendorBuild: boolean;
  suggestions: readonly string[];
}

function judge(
  name: string,
  gate: EffectiveGate,
  { minor, vendorBuild, suggestions }: Judging,
): Diagnostic<GateCode> | undefined {
  const place = placeOf(name);
  const subject = `the feature gate ${excerpt(name)}`;
  if (gate.default === undefined) {
    const refuse = vendorBuild ? warningOf : errorOf;
    if (gate.stage === 'unknown') {
      const message = `${subject} is not known upstream${didYouMean(name, suggestions)}`;
      return refuse('gate/unknown', message, place);
    }
    if (gate.stage === 'removed') {
      const message = `${subject} was removed in ${String(gate.removedIn)}; stop setting it`;
      return refuse('gate/removed', message, place);
    }
    const message = `${subject} does not exist before ${String(gate.addedIn)}`;
    return refuse('gate/not-yet-added', message, place);
  }
  if (gate.locked && gate.enabled !== gate.default) {
    const message = `${subject} is locked to ${String(gate.default)} in 1.${minor}; stop setting it`;
    return errorOf('gate/locked', message, place);
  }
  if (gate.stage !== 'ga' && gate.stage !== 'deprecated') return undefined;
  const removal = gate.removedIn ?? 'a later release';
  const message = `${subject} is ${gate.stage === 'ga' ? 'GA' : 'deprecated'}, and ${removal} refuses its name`;
  return warningOf(`gate/${gate.stage}`, message, place);
}

/** A locked gate counts with its default, so that a wrong value for it is reported only once. */
function staysOn(gate: EffectiveGate | undefined): boolean {
  return gate?.default !== undefined && (gate.locked ? gate.default : gate.enabled);
}

function checkDependencies(
  name: string,
  gate: EffectiveGate,
  gates: Readonly<Record<string, EffectiveGate>>,
): Diagnostic<GateCode> | undefined {
  if (gate.default === undefined || !staysOn(gate)) return undefined;
  const off = gate.dependsOn.filter((other) => !staysOn(gates[other]));
  if (off.length === 0) return undefined;
  const why = gate.setBy === 'default' ? ' by default' : '';
  const message =
    `the feature gate \`${name}\` is on${why} and needs ${off.map(excerpt).join(' and ')}; ` +
    `turn ${off.length === 1 ? 'that' : 'those'} on, or \`${name}\` off`;
  return errorOf('gate/dependency', message, placeOf(name));
}
