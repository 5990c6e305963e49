// Where a component's gates differ from a kubelet's.
import type { Diagnostic, Result } from '@kubeparse/core';
import { errorOf, getOwn, resultOf, setOwn } from '@kubeparse/core/internal';
import { at } from '../flags/explain.js';
import type { EffectiveGate, GateCode } from '../gates/gate.js';
import { gatePath, resolveFeatureGates } from '../gates/resolve.js';
import { parseFeatureGates } from '../gates/syntax.js';
import { gateFacts, gateMinor } from '../gates/table.js';
import type { ComponentSnapshot } from './component.js';
import { historyOf } from './flag-table.js';

type Given = Pick<ComponentSnapshot, 'component' | 'flags'>;

/** The releases in which the controller manager, alone, turns `WatchListClient` on. */
export const OWN_WATCH_LIST_MINORS: readonly number[] = [32, 34];
/** How many releases back a component can emulate. */
const EMULATION_RANGE = 3;
/** A dump prints a gate without a prefix as `:Name`. */
const PREFIX = /(^|,)\s*(?:kube)?:/g;
/** A variable of a shell or a Pod, or a value of a template. */
export const PLACEHOLDER = /[$`]|\{\{/;

const itemsOf = ({ flags }: Given): string[] =>
  (flags['feature-gates'] ?? '')
    .split(',')
    .filter((item) => item.trim() !== '' && !PLACEHOLDER.test(item));

/** The gates that are set by name. */
export const explicitGates = (given: Given): Result<Record<string, boolean>, 'gate/syntax'> =>
  parseFeatureGates(itemsOf(given).join(',').replace(PREFIX, '$1'));

/** The gates of a component in a release, and what the release refuses of them. */
export function resolveComponentGates(
  given: Given,
  version: string,
  vendorBuild?: boolean,
): Result<Record<string, EffectiveGate>, GateCode> {
  const { component, flags } = given;
  const minor = gateMinor(version).value ?? 0;
  const { value: explicit = {}, diagnostics: syntax } = explicitGates(given);
  // The prefix came together with emulation.
  const canEmulate = minor >= (historyOf(component, 'emulated-version')?.first ?? Infinity);
  const asked = /(?:^|[[,])(?:kube=)?v?1\.(\d+)/.exec(flags['emulated-version'] ?? '')?.[1];
  const emulated = canEmulate && asked !== undefined ? Number(asked) : minor;
  const isInRange = emulated <= minor && emulated >= minor - EMULATION_RANGE;
  const acting = isInRange ? emulated : minor;

  const resolveIn = (release: string): ReturnType<typeof resolveFeatureGates> =>
    resolveFeatureGates(explicit, { version: release, vendorBuild });
  const own = resolveIn(version);
  const { value: gates = {}, diagnostics } = acting === minor ? own : resolveIn(`1.${acting}`);
  // Emulation brings back stages and defaults, but no gate that the binary has lost.
  const lost = own.diagnostics.filter(({ code }) => code === 'gate/removed');
  const lostPaths = new Set(lost.map(({ path }) => path));
  for (const name of acting === minor ? [] : Object.keys(gates)) {
    const facts = gateFacts(name, minor);
    if (facts.stage !== 'removed') continue;
    const gate = getOwn(own.value ?? {}, name);
    if (gate && lostPaths.has(gatePath(name))) setOwn(gates, name, gate);
    else Reflect.deleteProperty(gates, name);
  }

  const watchList = gates.WatchListClient;
  const hasOwnDefault =
    component === 'kube-controller-manager' && OWN_WATCH_LIST_MINORS.includes(acting);
  if (hasOwnDefault && watchList?.default !== undefined) {
    const enabled = watchList.setBy === 'default' || watchList.enabled;
    gates.WatchListClient = { ...watchList, default: true, enabled };
  }
  const range = `1.${minor} cannot emulate 1.${emulated}; change \`--emulated-version\``;
  return resultOf(gates, [
    ...syntax,
    ...checkPrefixes(given, canEmulate, minor),
    ...(isInRange ? [] : [errorOf('gate/emulation', range, at('emulated-version'))]),
    ...lost,
    ...diagnostics.filter((found) => !lostPaths.has(found.path) && !isKubeletsLock(found)),
  ]);
}

/** The table has this gate as locked because the kubelet refuses it. Its registry never locked it. */
const isKubeletsLock = ({ code, path }: Diagnostic): boolean =>
  code === 'gate/locked' && path === gatePath('DynamicKubeletConfig');

function checkPrefixes(given: Given, takesPrefix: boolean, minor: number): Diagnostic<GateCode>[] {
  const items = itemsOf(given);
  const { length } = items.filter((item) => item.trim().startsWith('kube:'));
  if (length === 0 || (takesPrefix && length === items.length)) return [];
  const message = takesPrefix
    ? 'either every feature gate has the prefix `kube:`, or none'
    : `${given.component} 1.${minor} does not take the prefix \`kube:\` before a feature gate`;
  return [errorOf('gate/syntax', message, at('feature-gates'))];
}
