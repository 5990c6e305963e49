import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { copyJson, warningOf } from '@kubeparse/core/internal';
import { configRelease } from '../config/defaults.js';
import { type ConfigDifference, diffSettings } from '../config/diff.js';
import { hasField } from '../config/fields.js';
import { unavailableMessage } from '../config/read/decode.js';
import { resolveStart } from '../config/resolve/resolver.js';
import { specOf } from '../flags/table.js';
import { isRepairable, withDoubt } from '../snapshot/unseen.js';
import type { Choices } from './choices.js';
import { acceptedGates } from './gates.js';
import { memoize, sharedDefaults, sharedGates } from './tables.js';
import type { UpgradeCode } from './upgrade.js';

/** From this release on, `eventRecordQPS: 0` lifts the limit. */
const ZERO_QPS_IS_UNLIMITED = 37;

const sharedChanges = /* @__PURE__ */ memoize((from: string, to: string, hasConfigFile: boolean) =>
  diffSettings(sharedDefaults(from, hasConfigFile), sharedDefaults(to, hasConfigFile)),
);

/** The chosen values that both releases take, but read differently. */
export function changedMeanings(
  { settings }: Choices,
  from: string,
  to: string,
): Diagnostic<UpgradeCode>[] {
  const path = 'eventRecordQPS';
  const isUnlimited = (version: string): boolean =>
    (configRelease(version).value ?? 0) >= ZERO_QPS_IS_UNLIMITED;
  if (settings.get(path) !== 0 || isUnlimited(from) === isUnlimited(to)) return [];
  const message = `\`${path}: 0\` means no limit on events from 1.${ZERO_QPS_IS_UNLIMITED}, and a default limit before; set the rate that you want, such as 50`;
  return [warningOf('upgrade/changed-meaning', message, { path, steps: [path] })];
}

/** The defaults that change, without those that a choice hides. */
export function settingChanges(choices: Choices, from: string, to: string): ConfigDifference[] {
  const { hasConfigFile, paths } = choices;
  return copyJson(sharedChanges(from, to, hasConfigFile)).flatMap(
    ({ field, key, ...difference }) =>
      paths.has(difference.path) || paths.has(field) ? [] : difference,
  );
}

/** What the target release says about the chosen settings. */
export function checkSettings(
  choices: Choices,
  from: string,
  to: string,
): Diagnostic<UpgradeCode>[] {
  const keyOf = ({ code, path = '' }: Diagnostic): string => `${code} ${path}`;
  const coming = complaints(choices, to);
  const present = new Set(coming.length > 0 ? complaints(choices, from).map(keyOf) : []);
  return coming.flatMap((found) => {
    const complaint: Diagnostic<UpgradeCode> =
      found.code === 'validation/fails-later' ? { ...found, severity: 'error' } : found;
    if (!present.has(keyOf(found))) return complaint;
    // The present release would refuse this too. If it runs all the same, something unseen allows it.
    if (choices.isRunning) return [];
    return !choices.isComplete && isRepairable(found) ? withDoubt(complaint) : complaint;
  });
}

function complaints(choices: Choices, version: string): Diagnostic<UpgradeCode>[] {
  const { flagValues, hasAllFlags, hasConfigFile, gates } = choices;
  const minor = configRelease(version).value ?? 0;
  const all = [...choices.settings, ...(choices.assumed ?? [])];
  const settings = new Map(all.filter(([path]) => hasField(path, minor)));
  settings.delete('featureGates');
  const flags = Object.entries(flagValues).flatMap(([name, value]) => {
    const spec = specOf(name, minor);
    return spec ? { spec, value: value as JsonValue } : [];
  });
  const gateFlag = specOf('feature-gates', minor);
  if (gateFlag) flags.push({ spec: gateFlag, value: acceptedGates(gates, version) });
  const { loading, judging } = resolveStart(
    {
      commandLine: { flags, diagnostics: [] },
      hasAllFlags,
      file: hasConfigFile ? { diagnostics: [] } : undefined,
      inEffect: { settings },
    },
    {
      version,
      minor,
      vendorBuild: choices.ignoresUnknownGates,
      platform: choices.node.os,
      resolveGates: sharedGates,
    },
  );
  const ignored = [...choices.settings.keys()]
    .filter((path) => !hasField(path, minor))
    .map((path) =>
      warningOf('config/unavailable-field', unavailableMessage(path, minor), {
        path,
        steps: path.split('.'),
      }),
    );
  const refused = [...loading, ...judging]
    .flat()
    .filter(({ code }) => code.startsWith('validation/'));
  return [...ignored, ...refused];
}
