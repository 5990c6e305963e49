// The state of the resolver while it follows one start.
import type { Diagnostic } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import type { FlagCode } from '../../flags/types.js';
import type { EffectiveGate, GateCode } from '../../gates/gate.js';
import type { GateLookup } from '../defaults.js';
import type { History } from '../history.js';
import { type Settings, keyPath } from '../settings.js';
import type { ConfigCode, ValidationCode } from '../types.js';
import { type GateResolver, createGateResolver } from './gate-cache.js';

/** Every code that {@link resolveConfig} can give. Later releases may add codes. */
export type ResolveCode = FlagCode | ConfigCode | GateCode | ValidationCode;

export type Gates = Readonly<Record<string, boolean>>;

/** What one step of a start found. The kubelet stops after the first step with an error. */
export type Step = readonly Diagnostic<ResolveCode>[];

/** The kubelet that is started. */
export interface Release {
  readonly version: string;
  /** The release whose fields, defaults and rules apply. */
  readonly minor: number;
  readonly vendorBuild?: boolean | undefined;
  readonly platform?: 'windows' | undefined;
  /** For several starts that should share their tables of gates. */
  readonly resolveGates?: GateResolver;
}

interface AppliedGates {
  readonly gates: Record<string, EffectiveGate>;
  readonly gate: GateLookup;
  readonly diagnostics: readonly Diagnostic<GateCode>[];
}

export interface Run {
  readonly minor: number;
  readonly steps: readonly Step[];
  /** Adds a step, without what an earlier step has already found. */
  report(step: Step): void;
  applyGates(explicit: Gates): AppliedGates;
}

export function createRun({
  version,
  minor,
  vendorBuild,
  resolveGates = createGateResolver(),
}: Release): Run {
  const steps: Step[] = [];
  const seen = new Set<string>();

  function isNew({ code, message, path, file, line }: Diagnostic): boolean {
    // The kubelet applies the gates several times; one report of each is enough.
    const id = JSON.stringify(
      code.startsWith('gate/') ? [code, path] : [message, path, file, line],
    );
    return seen.size < seen.add(id).size;
  }

  return {
    minor,
    steps,
    report: (step) => void steps.push(step.filter(isNew)),
    applyGates(explicit) {
      const { value = {}, diagnostics } = resolveGates(explicit, { version, vendorBuild });
      const gate: GateLookup = (name) => {
        const known = getOwn(value, name);
        return known?.default === undefined ? undefined : known.enabled;
      };
      return { gates: value, gate, diagnostics };
    },
  };
}

export function gatesIn(settings: Settings): Gates {
  const gates = settings.get('featureGates');
  return isJsonObject(gates) ? (gates as Gates) : {};
}

/** The errors of setting a file's gates. Their dependencies are checked after the last layer. */
export function refusals(diagnostics: readonly Diagnostic<GateCode>[]): Diagnostic<GateCode>[] {
  return diagnostics.filter(
    ({ severity, code }) => severity === 'error' && code !== 'gate/dependency',
  );
}

/** Points a diagnostic about a setting at the file or the flag that set it. */
export function attribute<Code extends string>(
  diagnostic: Diagnostic<Code>,
  { entries }: History,
): Diagnostic<Code> {
  const { steps = [], message } = diagnostic;
  const paths = steps.map((_, index) => steps.slice(0, index + 1).join('.'));
  const field = paths.findLast((path) => entries.has(path)) ?? '';
  const key = steps[paths.indexOf(field) + 1];
  const entry = entries.get(keyPath(field, String(key))) ?? entries.get(field);
  const { kind, name = '' } = entry?.source ?? {};
  if (kind === 'flag') return { ...diagnostic, message: `${message} (from \`--${name}\`)` };
  return { ...diagnostic, ...entry?.place };
}
