// What a release needs from the node.
import { type Diagnostic, parseVersion } from '@kubeparse/core';
import { errorOf, warningOf } from '@kubeparse/core/internal';
import { configRelease } from '../config/defaults.js';
import { hasField } from '../config/fields.js';
import { describeFeatureGate } from '../gates/table.js';
import type { Choices } from './choices.js';
import { sharedDefaults } from './tables.js';
import type { UpgradeCode } from './upgrade.js';

/** The release in which the fallback for a runtime without RuntimeConfig is due to end. */
const NEEDS_RUNTIME_CONFIG = 38;

export function checkNode(choices: Choices, from: string, to: string): Diagnostic<UpgradeCode>[] {
  const needsV2 = choices.node.cgroupVersion === 1 ? settingsThatNeedV2(choices, to) : [];
  const runsWith = choices.isRunning ? settingsThatNeedV2(choices, from) : [];
  return [
    checkCgroups(choices, from, to),
    ...needsV2
      .filter((path) => !runsWith.includes(path))
      .map((path) => {
        const message = `the value of \`${path}\` needs cgroup v2, and this node has cgroup v1`;
        return errorOf('upgrade/cgroup-v1', message, { path, steps: path.split('.') });
      }),
    checkRuntime(choices, to),
  ].filter((found) => found !== undefined);
}

function settingsThatNeedV2({ settings, gates }: Choices, version: string): string[] {
  const minor = configRelease(version).value ?? 0;
  const hasSwap = gates.NodeSwap ?? describeFeatureGate('NodeSwap', { version }).default ?? true;
  return Object.entries({
    singleProcessOOMKill: false,
    'memorySwap.swapBehavior': hasSwap && 'LimitedSwap',
  })
    .filter(([path, value]) => hasField(path, minor) && settings.get(path) === value)
    .map(([path]) => path);
}

/** Whether a release refuses cgroup v1, given what was chosen. */
export function refusesCgroupV1({ settings }: Choices, version: string): boolean {
  const usual = sharedDefaults(version, true).failCgroupV1;
  return usual !== undefined && (settings.get('failCgroupV1') ?? usual) === true;
}

function checkCgroups(
  choices: Choices,
  from: string,
  to: string,
): Diagnostic<UpgradeCode> | undefined {
  const { cgroupVersion, os } = choices.node;
  if (cgroupVersion === 2 || os === 'windows' || !refusesCgroupV1(choices, to)) return undefined;
  const place = { path: 'failCgroupV1', steps: ['failCgroupV1'] };
  const message = `${to} does not start on a node with cgroup v1, unless \`failCgroupV1\` is set to false`;
  const isNew = !refusesCgroupV1(choices, from);
  if (cgroupVersion === undefined)
    return isNew ? warningOf('upgrade/cgroup-v1', message, place) : undefined;
  // A kubelet that runs on cgroup v1 in spite of its default has the setting in a file that was not read.
  if (!isNew && choices.isRunning) return undefined;
  return errorOf('upgrade/cgroup-v1', `${message}; this node has cgroup v1`, place);
}

function checkRuntime({ node }: Choices, to: string): Diagnostic<UpgradeCode> | undefined {
  const minor = parseVersion(to).value?.minor ?? 0;
  if (node.hasRuntimeConfig !== false || minor < NEEDS_RUNTIME_CONFIG) return undefined;
  const message = `the container runtime of this node lacks the call RuntimeConfig, which 1.${NEEDS_RUNTIME_CONFIG} is due to need; upgrade to containerd 2.0 or later first`;
  return warningOf('upgrade/old-runtime', message);
}
