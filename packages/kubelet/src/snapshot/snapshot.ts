import type { Diagnostic } from '@kubeparse/core';
import type { KlogTime } from '@kubeparse/klog';
import type { SettingSource } from '../config/types.js';
import type { KubeletCode, KubeletForm } from '../forms/names.js';
import type { GapCode } from '../gaps.js';
import type { EffectiveGate } from '../gates/gate.js';
import type { KubeletConfiguration } from '../generated/configuration.js';
import type { KubeletFlags } from '../generated/kubelet-flags.js';
import type { NodeFiles } from '../options.js';
import type { KubeletStartup, NodeFacts } from '../startup/startup.js';

export type { KubeletCode, KubeletForm };

/** What an input shows of one kubelet. Whatever it does not show is absent, and `gaps` says why. */
export type KubeletSnapshot = LogSnapshot | SettingsSnapshot;

/** A kubelet whose start was read from its log. */
export interface LogSnapshot extends SnapshotBase {
  /** The kind of input. */
  form: 'log';
  /** Everything that the log says about this start. */
  startup: KubeletStartup;
}

/** A kubelet that was read from anything but its own log. */
export interface SettingsSnapshot extends SnapshotBase {
  /** The kind of input. */
  form: Exclude<KubeletForm, 'log'>;
  /** Only the form `log` has it. */
  startup?: undefined;
}

/** What the snapshots of all forms have. */
export interface SnapshotBase {
  /** The name of the input, if it was given one. */
  file?: string;
  /** The line of the input on which this kubelet's part starts. */
  line?: number;
  /** The node, if the input names it. */
  host?: string;
  /** When it started, if the input is a log. */
  time?: KlogTime;
  /** Its version, if the input or the option `version` states it. */
  version?: string;
  /** Without a `version`, the release whose tables were used: one that accepts the input, if any does. */
  assumedVersion?: string;
  /** The known settings. Defaults are among them only if nothing that was not read could change them. */
  config: KubeletConfiguration;
  /** What a tool such as Talos is assumed to add. It is judged together with `config`. */
  assumedConfig?: KubeletConfiguration;
  /** Who set each value in `config`, by path: `maxPods`, `evictionHard[memory.available]`. */
  sources: Record<string, SettingSource>;
  /** The flags that were given and have no field in `config`, such as `kubeconfig`. */
  flags: KubeletFlags;
  /** The names of all flags that are known to be given, including those that the release refuses. */
  givenFlags: string[];
  /** Those of them that only kubeadm's own file gives, which `kubeadm upgrade` may rewrite. */
  kubeadmFlags?: string[];
  /** The feature gates whose value is known, by name. They are frozen, because snapshots share them. */
  gates: Record<string, EffectiveGate>;
  /** Whether there are no `gaps`. A config file alone is complete, as if there were no other flags. */
  complete: boolean;
  /** Whether the input shows the whole command line. */
  hasAllFlags: boolean;
  /** Whether `gates` has every gate of the release. */
  hasAllGates: boolean;
  /** What the input does not show, each as a sentence. */
  gaps: string[];
  /** The kind of each gap, in the same order, for programs to branch on. */
  gapCodes: GapCode[];
  /** The files that the input names and `files` lacks. Add them and call again. A directory ends in `/`. */
  missingFiles: string[];
  /** What is known about the node. */
  node: NodeFacts;
  /** What is wrong with this kubelet's settings. An error is something that stops it. */
  diagnostics: Diagnostic<KubeletCode>[];
}

/** What is known of a node's files. */
export interface NodeFilesOptions {
  /** The files that the input names, by path. Supply an empty string for an optional file that does not exist. */
  files?: NodeFiles | undefined;
  /** Files that exist but could not be read, such as a drop-in that is a broken link. */
  unreadableFiles?: readonly string[] | undefined;
}

/** What {@link parseKubelets} may need besides the input. */
export interface ParseKubeletsOptions extends NodeFilesOptions {
  /** Such as `1.34` or `v1.33.5`. A version that a running kubelet reported itself overrides it. */
  version?: string | undefined;
  /** Your name for the input, copied to snapshots and diagnostics. */
  file?: string | undefined;
  /** Only warns of the flags, gates and labels that a vendor's kubelet may accept. Default: false. */
  vendorBuild?: boolean | undefined;
}

const OBSERVED_FORMS: readonly KubeletForm[] = ['log', 'configz', 'flagz', 'metrics'];

/** Whether a kubelet itself reported the settings, so that they include defaults that nobody chose. */
export const isObserved = (form: KubeletForm): boolean => OBSERVED_FORMS.includes(form);

/** Whether the input proves that a kubelet has accepted these settings. */
export function isRunning({ form, startup }: Pick<KubeletSnapshot, 'form' | 'startup'>): boolean {
  return (form === 'process' || isObserved(form)) && startup?.error === undefined;
}

/** Whether the kubelet has `--config`, which changes five defaults. Nearly every kubelet has. */
export function hasConfigFile({ startup, hasAllFlags, givenFlags }: KubeletSnapshot): boolean {
  return startup ? startup.flags.config !== '' : !hasAllFlags || givenFlags.includes('config');
}
