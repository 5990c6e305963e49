// The nodes of a fleet mostly share their versions and gates, so each table is worked out once.
// Whatever comes from here is shared between calls: copy it before a caller gets it.
import { defaultConfig } from '../config/defaults.js';
import { resolveFeatureGates } from '../gates/resolve.js';
import type { KubeletConfiguration } from '../generated/configuration.js';

const MAX_REMEMBERED = 64;

/** A pure function of JSON values, with a bounded memory. */
export function memoize<Args extends unknown[], Value extends object>(
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  const known = new Map<string, Value>();
  return (...args) => {
    const key = JSON.stringify(args);
    const value = known.get(key) ?? compute(...args);
    if (known.size > MAX_REMEMBERED) known.clear();
    known.set(key, value);
    return value;
  };
}

export const sharedGates: typeof resolveFeatureGates = /* @__PURE__ */ memoize(resolveFeatureGates);

export const sharedDefaults: (version: string, hasConfigFile: boolean) => KubeletConfiguration =
  /* @__PURE__ */ memoize(
    (version, hasConfigFile) => defaultConfig({ version, hasConfigFile }).value ?? {},
  );
