// The state of one call of resolveConfig, which follows a kubelet through its start.
import type { Diagnostic } from '@kubeparse/core';
import { getOwn, isJsonObject } from '@kubeparse/core/internal';
import type { FlagCode } from '../../flags/types.js';
import type { GateCode } from '../../gates/gate.js';
import { resolveFeatureGates } from '../../gates/resolve.js';
import type { NodeFiles } from '../../options.js';
import type { GateLookup } from '../defaults.js';
import { cleanPath } from '../paths.js';
import type { History } from '../history.js';
import type { Settings } from '../settings.js';
import type { ConfigCode, ValidationCode } from '../types.js';

/** Every code that {@link resolveConfig} can give. Later releases may add codes. */
export type ResolveCode = FlagCode | ConfigCode | GateCode | ValidationCode;

export type Gates = Readonly<Record<string, boolean>>;

export interface Run {
  /** The release whose fields, defaults and rules apply. */
  readonly minor: number;
  /** By clean path. A directory is there with `undefined`. */
  readonly files: ReadonlyMap<string, string | Uint8Array | undefined>;
  /** Adds what one step of the start found. After a step with errors, later ones only warn. */
  report(diagnostics: readonly Diagnostic<ResolveCode>[]): void;
  applyGates(explicit: Gates): { gate: GateLookup; diagnostics: Diagnostic<GateCode>[] };
  readonly diagnostics: readonly Diagnostic<ResolveCode>[];
}

interface RunOptions {
  version: string;
  files?: NodeFiles | undefined;
  vendorBuild?: boolean | undefined;
}

export function createRun(minor: number, { version, files = {}, vendorBuild }: RunOptions): Run {
  const diagnostics: Diagnostic<ResolveCode>[] = [];
  const seen = new Set<string>();
  let hasStopped = false;
  return {
    minor,
    diagnostics,
    files: new Map(
      Object.entries(files).map(([path, text]) => [
        cleanPath(path),
        path.endsWith('/') ? undefined : text,
      ]),
    ),
    report(found) {
      for (const diagnostic of found) {
        const { code, message, path, file, line } = diagnostic;
        // The kubelet applies the gates several times; one report of each is enough.
        const id = JSON.stringify(code.startsWith('gate/') ? message : [message, path, file, line]);
        if (seen.has(id)) continue;
        seen.add(id);
        diagnostics.push(hasStopped ? { ...diagnostic, severity: 'warning' } : diagnostic);
      }
      hasStopped ||= found.some(({ severity }) => severity === 'error');
    },
    applyGates(explicit) {
      const { value = {}, diagnostics: found } = resolveFeatureGates(explicit, {
        version,
        vendorBuild,
      });
      const gate: GateLookup = (name) => {
        const known = getOwn(value, name);
        return known?.default === undefined ? undefined : known.enabled;
      };
      return { gate, diagnostics: found };
    },
  };
}

export function gatesIn(settings: Settings): Gates {
  const gates = settings.get('featureGates');
  return isJsonObject(gates) ? (gates as Gates) : {};
}

/** What setting gates is refused for. Their dependencies are only checked in the end. */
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
  const { path = '', message } = diagnostic;
  const entry = entries.get(path) ?? entries.get(path.replace(/\[.*/s, ''));
  const { kind, name = '' } = entry?.source ?? {};
  if (kind === 'flag') return { ...diagnostic, message: `${message} (from \`--${name}\`)` };
  return { ...diagnostic, ...entry?.place };
}
