import type { Diagnostic } from '@kubeparse/core';
import { getOwn } from '@kubeparse/core/internal';
import { diffSettings } from '../config/diff.js';
import { type Settings, flatten } from '../config/settings.js';
import type { SettingSource } from '../config/types.js';
import type { KubeletConfiguration } from '../generated/configuration.js';
import type { KubeletFlags } from '../generated/kubelet-flags.js';
import { withoutExpansions } from '../snapshot/from-dump.js';
import {
  type KubeletCode,
  type KubeletSnapshot,
  hasConfigFile,
  isObserved,
  isRunning,
} from '../snapshot/snapshot.js';
import type { KubeletStartup, NodeFacts } from '../startup/startup.js';
import { sharedDefaults } from './tables.js';

/** A kubelet's settings: what `resolveConfig` gives, or only a `config` that was read from a file. */
export interface KubeletSettings {
  /** The settings in effect or, without `sources`, those that were written down. */
  config: KubeletConfiguration;
  /** Tells the settings that someone chose from the defaults. */
  sources?: Readonly<Record<string, SettingSource>> | undefined;
  /** The flags that were given and have no field in `config`. */
  flags?: Readonly<KubeletFlags> | undefined;
}

/** What someone chose for a kubelet, and which therefore stays through an upgrade. */
export interface Choices {
  /** The names of the given flags. */
  flags: readonly string[];
  /** The values of those that have no field. */
  flagValues: Readonly<KubeletFlags>;
  /** The flags that only kubeadm's own file gives. */
  kubeadmFlags?: readonly string[] | undefined;
  /** What a tool is assumed to add to `settings`. */
  assumed?: Settings;
  hasAllFlags: boolean;
  hasConfigFile: boolean;
  gates: Record<string, boolean>;
  /** Gates that are known to be set, but not to what. */
  gatesOfUnknownValue: string[];
  /** The kubelet carries on past a gate that it does not know, as OpenShift's does. */
  ignoresUnknownGates: boolean;
  /** The fields that are not left at their defaults. */
  settings: Settings;
  /** The paths that no new default can change. A map's own path stands for all of its keys. */
  paths: ReadonlySet<string>;
  /** Whether a kubelet is known to run with these choices. */
  isRunning: boolean;
  /** Whether the flags are from a dump, which does not show a flag that was given its default. */
  isDump: boolean;
  /** Whether the input shows all settings and gates. */
  isComplete: boolean;
  /** What the input does not show, each as a sentence. */
  gaps: string[];
  /** What was found while the input was read. */
  diagnostics: readonly Diagnostic<KubeletCode>[];
  node: NodeFacts;
  startup?: KubeletStartup | undefined;
}

const NO_FLAGS = 'no command line was given, so flags were not checked';

export function choicesInSettings({ config, sources, flags }: KubeletSettings): Choices {
  const everySource = Object.values(sources ?? {}).flatMap((source) => [
    source,
    ...(source.overrode ?? []).map((earlier) => earlier.source),
  ]);
  const fieldFlags = everySource.flatMap(({ kind, name }) => (kind === 'flag' && name ? name : []));
  return {
    flags: [...new Set([...Object.keys(flags ?? {}), ...fieldFlags])],
    flagValues: flags ?? {},
    hasAllFlags: flags !== undefined,
    hasConfigFile: !flags || Boolean(flags.config),
    gates: { ...config.featureGates },
    gatesOfUnknownValue: [],
    ignoresUnknownGates: false,
    ...chosenIn(config, (path) => !sources || getOwn(sources, path)?.kind !== 'default'),
    isRunning: false,
    isDump: false,
    isComplete: true,
    gaps: flags ? [] : [NO_FLAGS],
    diagnostics: [],
    node: {},
  };
}

export function choicesInSnapshot(kubelet: KubeletSnapshot, version: string): Choices {
  const { form, config, sources, startup, hasAllFlags, diagnostics, node } = kubelet;
  const explicit = Object.entries(kubelet.gates).filter(([, { setBy }]) => setBy === 'explicit');
  const gates = Object.fromEntries(explicit.map(([name, { enabled }]) => [name, enabled]));
  const { gateWarnings = [], featureGates: logged = {} } = startup ?? {};

  // What a kubelet reports includes its defaults, so there only an unusual value proves a choice.
  const defaults = sharedDefaults(version, hasConfigFile(kubelet));
  const unusual = new Set(diffSettings(defaults, config).map(({ field }) => field));
  function isChosen(path: string, field: string): boolean {
    const kind = getOwn(sources, path)?.kind;
    return kind !== 'default' && (!isObserved(form) || kind === 'flag' || unusual.has(field));
  }

  const gaps = [
    ...kubelet.gaps,
    !hasAllFlags && (form === 'config' || form === 'configz') && NO_FLAGS,
    Object.keys(withoutExpansions(logged, version)).length < Object.keys(logged).length &&
      'the log does not tell gates that AllAlpha or AllBeta set from those set by name to the same value; they were not checked',
  ];
  return {
    flags: kubelet.givenFlags,
    flagValues: kubelet.flags,
    kubeadmFlags: kubelet.kubeadmFlags,
    ...(kubelet.assumedConfig && { assumed: flatten(kubelet.assumedConfig) }),
    hasAllFlags,
    hasConfigFile: hasConfigFile(kubelet),
    gates,
    gatesOfUnknownValue: gateWarnings
      .filter(({ gate, kind }) => kind !== 'unrecognized' && !Object.hasOwn(gates, gate))
      .map(({ gate }) => gate),
    ignoresUnknownGates:
      form === 'openshift' ||
      (isRunning(kubelet) && gateWarnings.some(({ kind }) => kind === 'unrecognized')),
    ...chosenIn(config, isChosen),
    isRunning: isRunning(kubelet),
    isDump: form === 'log' || form === 'flagz',
    isComplete: kubelet.complete,
    gaps: gaps.filter((gap) => gap !== false),
    diagnostics,
    node,
    startup,
  };
}

function chosenIn(
  config: KubeletConfiguration,
  isChosen: (path: string, field: string) => boolean,
): Pick<Choices, 'settings' | 'paths'> {
  const settings = new Map([...flatten(config)].filter(([field]) => isChosen(field, field)));
  const paths = new Set(settings.keys());
  for (const { path, field, key } of diffSettings({}, config)) {
    if (key === undefined) continue;
    if (isChosen(path, field)) paths.add(path);
    // A map that was merged with its defaults also gets the defaults of the next release.
    const isMerged = field === 'evictionHard' && config.mergeDefaultEvictionSettings;
    if (isMerged || !isChosen(path, field)) paths.delete(field);
  }
  return { settings, paths };
}
