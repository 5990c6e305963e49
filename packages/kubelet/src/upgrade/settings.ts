import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import { configRelease, defaultConfig } from '../config/defaults.js';
import { type ConfigDifference, diffSettings } from '../config/diff.js';
import { hasField } from '../config/fields.js';
import { unavailableMessage } from '../config/read/decode.js';
import { resolveStart } from '../config/resolve/resolver.js';
import { specOf } from '../flags/table.js';
import { isRepairable, withDoubt } from '../snapshot/unseen.js';
import type { Choices } from './choices.js';
import { acceptedGates } from './gates.js';
import type { UpgradeCode } from './upgrade.js';

/** The defaults that change, without those that a choice hides. */
export function settingChanges(choices: Choices, from: string, to: string): ConfigDifference[] {
  const { hasConfigFile, paths } = choices;
  const [now = {}, then = {}] = [from, to].map(
    (version) => defaultConfig({ version, hasConfigFile }).value,
  );
  return diffSettings(now, then).flatMap(({ field, key, ...difference }) =>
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
  const present = new Set(complaints(choices, from).map(keyOf));
  return complaints(choices, to).flatMap((found) => {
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
    { version, minor, vendorBuild: choices.ignoresUnknownGates, platform: choices.node.os },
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
