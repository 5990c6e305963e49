// What is wrong with a kubelet already, and stays wrong after an upgrade.
import { type Diagnostic, maskSecrets } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import { configRelease } from '../config/defaults.js';
import { hasField } from '../config/fields.js';
import { specOf } from '../flags/table.js';
import { describeFeatureGate } from '../gates/table.js';
import { isMissingFile } from '../snapshot/unseen.js';
import { CGROUP_V1_REFUSAL } from '../startup/draft.js';
import type { Choices } from './choices.js';
import { refusesCgroupV1 } from './node.js';
import type { UpgradeCode } from './upgrade.js';

/** What the other checks work out again, for the target. */
const JUDGED_AGAIN = /^(?:flag\/(?:removed|too-new)$|gate\/(?!unknown)|validation\/)/;
const VENDOR_CODE = /^(?:flag|gate)\/unknown$/;

/** The errors in the input that no release accepts, such as a misspelt flag or a broken file. */
export function lastingErrors(choices: Choices, vendorBuild: boolean): Diagnostic<UpgradeCode>[] {
  const allowsVendor = vendorBuild || choices.isRunning;
  return choices.diagnostics.filter(
    (found) =>
      found.severity === 'error' &&
      !JUDGED_AGAIN.test(found.code) &&
      !isMissingFile(found) &&
      !(allowsVendor && VENDOR_CODE.test(found.code)),
  );
}

/** The fields that a file sets in vain today, and that the target reads. Their values are not kept. */
export function fieldsThatWakeUp({ diagnostics }: Choices, to: string): string[] {
  const minor = configRelease(to).value ?? 0;
  return diagnostics
    .filter(({ code }) => code === 'config/unavailable-field')
    .map(({ steps = [] }) => steps.join('.'))
    .filter((path) => hasField(path, minor));
}

/** A start that failed fails again, unless the target is known to accept what was refused. */
export function checkFailedStart(choices: Choices, to: string): Diagnostic<UpgradeCode>[] {
  const { gateWarnings = [] } = choices.startup ?? {};
  const { error } = maskSecrets({ error: choices.startup?.error });
  if (error === undefined) return [];
  const flag = /unknown flag: --([\w-]+)/.exec(error)?.[1];
  const gates = gateWarnings.filter(
    ({ gate, kind }) => /^(?:locked|unrecognized)$/.test(kind) && error.includes(gate),
  );
  const isCured =
    (flag !== undefined && specOf(flag, configRelease(to).value ?? 0) !== undefined) ||
    (error.includes(CGROUP_V1_REFUSAL) && !refusesCgroupV1(choices, to)) ||
    (gates.length > 0 &&
      gates.every(({ gate, kind }) => {
        const facts = describeFeatureGate(gate, { version: to });
        return facts.default !== undefined && (kind === 'unrecognized' || facts.locked !== true);
      }));
  const message = `this kubelet does not start now, and nothing shows that ${to} changes that: ${error}`;
  return isCured ? [] : [errorOf('upgrade/failed-start', message)];
}
