import { type Diagnostic, type Result, parseVersion } from '@kubeparse/core';
import { errorOf, failure, resultOf, warningOf } from '@kubeparse/core/internal';
import { configRelease } from '../config/defaults.js';
import type { ComponentSnapshot } from '../control-plane/component.js';
import { flagRelease } from '../flags/table.js';
import { gateMinor } from '../gates/table.js';
import { NEWEST_MINOR, OLDEST_MINOR, coverageOf } from '../releases.js';
import { snapshotOfStartup } from '../snapshot/from-dump.js';
import { forOneCall } from '../snapshot/options.js';
import type { KubeletSnapshot } from '../snapshot/snapshot.js';
import { isInTables, outsideTablesGap } from '../snapshot/version.js';
import type { KubeletStartup } from '../startup/startup.js';
import {
  type Choices,
  type KubeletSettings,
  choicesInSettings,
  choicesInSnapshot,
} from './choices.js';
import { checkComponent } from './component.js';
import { checkFlags, silentlyRemovedFlags } from './flags.js';
import { checkGates, gateChanges } from './gates.js';
import { checkNode } from './node.js';
import { checkFailedStart, fieldsThatWakeUp, lastingErrors } from './present.js';
import { changedMeanings, checkSettings, settingChanges } from './settings.js';
import type { UpgradeChanges, UpgradeCode } from './upgrade.js';

/** The two ends of an upgrade, each like `1.34` or `v1.33.5`. */
export interface CheckUpgradeOptions {
  /** The version that the kubelet is to run. An older one checks a downgrade. */
  to: string;
  /** The version that it runs. Default: the `version` of a snapshot or a start-up. */
  from?: string | undefined;
  /**
   * Only warns of gates that the target lacks, as OpenShift's kubelet does. Default: whether a
   * start-up shows the kubelet doing so.
   */
  vendorBuild?: boolean | undefined;
}

/**
 * Tells what happens if a kubelet is replaced by another version and keeps its flags and files.
 * `ok` means that the target is in the tables, and that nothing in the input stops it. The warnings
 * include what could not be checked: `upgrade/incomplete` where the input shows too little, and
 * `version/unverified` where no binary confirmed the tables. The value lists the defaults that change.
 * Of a component from `parseControlPlane`, it judges the gates and the names of the flags.
 *
 * @example
 * ```ts
 * import { checkUpgrade, parseKubelets } from 'kubeparse/kubelet';
 *
 * const command = 'kubelet --pod-infra-container-image=registry.example.com/pause:3.10';
 * for (const kubelet of parseKubelets(command, { version: '1.34' }).value ?? []) {
 *   const [first] = checkUpgrade(kubelet, { to: '1.35' }).diagnostics;
 *   console.log(first?.code, first?.path); // flag/removed --pod-infra-container-image
 * }
 * ```
 * @category Check an upgrade
 */
export function checkUpgrade(
  kubelet: KubeletSnapshot | KubeletStartup | KubeletSettings | ComponentSnapshot,
  options: CheckUpgradeOptions,
): Result<UpgradeChanges, UpgradeCode> {
  const { to, from = 'version' in kubelet ? kubelet.version : undefined, vendorBuild } = options;
  if (from === undefined) {
    return failure('upgrade/no-version', 'the input does not say which version it runs');
  }
  const invalid = [from, to].flatMap((version) => parseVersion(version).diagnostics);
  if (invalid.length > 0) return { ok: false, diagnostics: invalid };

  if ('component' in kubelet) {
    const { findings, gates } = checkComponent(kubelet, from, to, vendorBuild);
    return resultOf(
      { from, to, gates, settings: [] },
      errorsFirst([...checkTarget(to), ...findings]),
    );
  }
  const choices = choicesOf(kubelet, from);
  choices.ignoresUnknownGates = vendorBuild ?? choices.ignoresUnknownGates;
  const lasting = lastingErrors(choices, vendorBuild ?? false);
  const isLasting = new Set(lasting.map(({ code, path }) => `${code} ${String(path)}`));
  const findings = [
    ...checkTarget(to),
    ...lasting,
    ...[...checkFlags(choices, from, to), ...checkGates(choices, to)].filter(
      ({ code, path }) => !isLasting.has(`${code} ${String(path)}`),
    ),
    ...checkSettings(choices, from, to),
    ...changedMeanings(choices, from, to),
    ...checkNode(choices, from, to),
    ...choices.diagnostics.filter(
      ({ code, severity }) => code.startsWith('tool/') && severity === 'warning',
    ),
    ...checkFailedStart(choices, to),
    ...gapsOf(choices, from, to).map((gap) => warningOf('upgrade/incomplete', gap)),
    ...unverifiedFacts(from, to),
  ];
  const [gates, settings] = [gateChanges(choices, from, to), settingChanges(choices, from, to)];
  return resultOf({ from, to, gates, settings }, errorsFirst(findings));
}

function errorsFirst(findings: readonly Diagnostic<UpgradeCode>[]): Diagnostic<UpgradeCode>[] {
  return ['error', 'warning'].flatMap((wanted) =>
    findings.filter(({ severity }) => severity === wanted),
  );
}

function choicesOf(
  kubelet: KubeletSnapshot | KubeletStartup | KubeletSettings,
  version: string,
): Choices {
  if ('logged' in kubelet) {
    return choicesInSnapshot(snapshotOfStartup(kubelet, forOneCall({ version })), version);
  }
  return 'form' in kubelet ? choicesInSnapshot(kubelet, version) : choicesInSettings(kubelet);
}

function checkTarget(to: string): Diagnostic<UpgradeCode>[] {
  if (isInTables(to)) return [];
  const message = `${to} cannot be checked, because the tables cover only 1.${OLDEST_MINOR} to 1.${NEWEST_MINOR}; the other findings are those of the nearest release`;
  return [errorOf('upgrade/unknown-version', message)];
}

function gapsOf(choices: Choices, from: string, to: string): string[] {
  const silent = choices.isDump ? silentlyRemovedFlags(choices.flags, from, to) : [];
  const gaps = [
    ...choices.gaps,
    !isInTables(from) && outsideTablesGap(from).message,
    silent.length > 0 &&
      `a dump does not always show these flags, which ${to} refuses: ${silent.join(', ')}`,
    ...fieldsThatWakeUp(choices, to).map(
      (path) => `${from} ignores \`${path}\` and ${to} reads it, so its value was not checked`,
    ),
  ];
  return [...new Set(gaps)].filter((gap) => gap !== false);
}

function unverifiedFacts(from: string, to: string): Diagnostic<UpgradeCode>[] {
  const doubts = [from, to].flatMap((version) => {
    const { value: minor = 0, diagnostics } = gateMinor(version);
    const unchecked = `the feature gates of 1.${minor} come from source, not from its binary`;
    return [
      ...flagRelease(version).diagnostics.map(({ message }) => message),
      ...diagnostics.map(({ message }) => message),
      ...(coverageOf(version) === 'source' ? [unchecked] : []),
      ...configRelease(version).diagnostics.map(({ message }) => message),
    ];
  });
  return [...new Set(doubts)].map((message) => warningOf('version/unverified', message));
}
