import { type Result, parseVersion } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import { GATE_DEPENDENCIES, GATE_HISTORIES, GATE_PATCHES } from '../generated/gates.js';
import { BINARY_MINORS, OLDEST_MINOR, PROVISIONAL_MINORS } from '../generated/releases.js';
import type { VersionOptions } from '../options.js';
import { defaultVersion, releaseOf } from '../releases.js';
import type { FeatureGateFacts, GateStage } from './gate.js';

// A history lists a gate's changes, as in `20b+ 29g+! 33x`. Each has the minor; a stage's initial,
// x for the removal or n for "not yet"; + or - for the default; ! if locked; and ~ if the default
// was read in source, because a kubelet cannot show it.
const STAGES: Readonly<Record<string, GateStage>> = {
  a: 'alpha',
  b: 'beta',
  g: 'ga',
  d: 'deprecated',
};

/** The release whose gates stand for those of `version`. */
export function gateMinor(
  version: string,
): Result<number, 'version/invalid' | 'version/unverified'> {
  return releaseOf(version, 'feature gates');
}

/** The patch number of `version`, unless `minor` only stands in for its release. */
export function patchOf(version: string, minor: number): number | undefined {
  const { value } = parseVersion(version);
  return value?.minor === minor ? value.patch : undefined;
}

/** Every gate that any known release has. */
export const gateNames = (): string[] => Object.keys(GATE_HISTORIES);

/** The facts about a gate in a release that the tables cover. A few depend on the patch number. */
export function gateFacts(name: string, minor: number, patch = NaN): FeatureGateFacts {
  const provisional = PROVISIONAL_MINORS.includes(minor) && { provisional: true as const };
  const changes = getOwn(GATE_HISTORIES, name)?.split(' ');
  if (changes === undefined) return { stage: 'unknown', verified: false, ...provisional };

  const [, exception, , lastPatch = Infinity] =
    GATE_PATCHES.find(
      ([gate, change, from, to = Infinity]) =>
        gate === name && minorOf(change) === minor && patch >= from && patch <= to,
    ) ?? [];
  const current = exception ?? changes.findLast((change) => minorOf(change) <= minor);
  const added = Math.min(minorOf(changes[0]), current === undefined ? Infinity : minor);
  const removal = changes.find((change) => change.includes('x'));
  const common = {
    ...(added !== OLDEST_MINOR && { addedIn: `1.${added}` }),
    ...(removal !== undefined && { removedIn: `1.${minorOf(removal)}` }),
    verified: BINARY_MINORS.includes(minor) && exception === undefined && !current?.includes('~'),
    ...provisional,
  };
  if (current === undefined) return { stage: 'not-yet-added', ...common };
  if (current.includes('n')) {
    return { stage: 'not-yet-added', ...common, addedIn: `1.${minor}.${lastPatch + 1}` };
  }
  const stage = STAGES[current.charAt(2)];
  if (stage === undefined) return { stage: 'removed', ...common };
  const [, ...dependsOn] =
    getOwn(GATE_DEPENDENCIES, name)?.findLast(([since]) => since <= minor) ?? [];
  return {
    stage,
    default: current.includes('+'),
    locked: current.includes('!'),
    dependsOn,
    ...common,
  };
}

const minorOf = (change = ''): number => Number(change.slice(0, 2));

/**
 * Looks up a gate in a release from 1.20 to 1.37: its stage, default and lock, or why the release
 * does not have it. Any other release gets the facts of the nearest, marked as not verified. Give
 * the patch number if you know it, because a few gates changed in a patch release.
 *
 * @category Check feature gates
 * @throws RangeError if the version is not one.
 * @example
 * ```ts
 * import { describeFeatureGate } from 'kubeparse/kubelet';
 *
 * console.log(describeFeatureGate('SidecarContainers', { version: '1.29' }).default); // true
 * console.log(describeFeatureGate('DynamicKubeletConfig', { version: 'v1.33.5' }).stage); // removed
 * ```
 */
export function describeFeatureGate(
  name: string,
  { version = defaultVersion() }: VersionOptions = {},
): FeatureGateFacts {
  const release = gateMinor(version);
  if (!release.ok) throw new RangeError(release.diagnostics[0]?.message);
  const facts = gateFacts(name, release.value, patchOf(version, release.value));
  return { ...facts, verified: facts.verified && release.diagnostics.length === 0 };
}
