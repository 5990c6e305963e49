import { copyJson } from '@kubeparse/core/internal';
import { resolveFeatureGates } from '../../gates/resolve.js';

export type GateResolver = typeof resolveFeatureGates;

/**
 * `resolveFeatureGates` with a memory. A start applies the same gates several times, and the kubelets
 * of one input mostly have the same ones, so they share one frozen table of several hundred gates.
 */
export function createGateResolver(): GateResolver {
  const known = new Map<string, ReturnType<GateResolver>>();
  return (explicit, options) => {
    const key = JSON.stringify([options.version, options.vendorBuild, explicit]);
    const result = known.get(key) ?? freezeGates(resolveFeatureGates(explicit, options));
    known.set(key, result);
    return { ...result, diagnostics: copyJson(result.diagnostics) };
  };
}

function freezeGates(result: ReturnType<GateResolver>): ReturnType<GateResolver> {
  for (const gate of Object.values(Object.freeze(result.value ?? {}))) {
    Object.freeze(gate);
    if ('dependsOn' in gate) Object.freeze(gate.dependsOn);
  }
  return result;
}
