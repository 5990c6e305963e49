import type { Diagnostic } from '@kubeparse/core';
import type { KlogTime } from '@kubeparse/klog';
import type { SettingSource } from '../config/types.js';
import type { KubeletConfiguration } from '../generated/configuration.js';

/** What can be missing from the log of a start. Later releases may add codes. */
export type StartupCode = 'startup/partial-dump' | 'startup/unreadable-line';

/** A deprecated flag that was passed. */
export interface DeprecatedFlag {
  /** Without the dashes in front. */
  name: string;
  /** What the kubelet said to do about it. */
  advice: string;
}

/** A complaint about a feature gate that was set. */
export interface GateWarning {
  /** The gate's name, as it was given. */
  gate: string;
  /**
   * `ga` and `deprecated` gates still work but will be removed. A `locked` one stops the start, as
   * does an `unrecognized` one, except on OpenShift.
   */
  kind: 'unrecognized' | 'ga' | 'deprecated' | 'locked';
}

/** What an input proves about a node, as far as an upgrade depends on it. Absent means unknown. */
export interface NodeFacts {
  /** From 1.35 the kubelet does not start on version 1, unless `failCgroupV1` is false. */
  cgroupVersion?: 1 | 2;
  /** Whether the container runtime answers the call `RuntimeConfig`. containerd 1.x does not. */
  hasRuntimeConfig?: boolean;
  /** Set when the kubelet is `kubelet.exe`, or has a flag that only Windows has. */
  os?: 'windows';
  /** The name of the Node object, which can differ from the host name. */
  name?: string;
}

/** What a log proves about one start of a kubelet, successful or not. */
export interface KubeletStartup {
  /** The node, if a wrapper such as the journal's prefix names it. */
  host?: string;
  /** The process id that the wrapper saw, or else the one in the klog header. */
  pid?: number;
  /** The time of the first record that tells something about this start. */
  time?: KlogTime;
  /** The first line that tells something about this start. */
  inputLine: number;
  /** The log that `inputLine` is in, if the parser was given the option `source`. */
  source?: string;
  /** As logged, such as `v1.33.5`. A start that fails early logs none. */
  version?: string;
  /** Why it did not start, in the kubelet's words. */
  error?: string;
  /** Which parts the log has at all, to tell "none" from "not in the log". */
  logged: {
    /** The FLAG dump, which needs `-v=1`. */
    flags: boolean;
    /** The map of feature gates, which needs `-v=1`. */
    featureGates: boolean;
    /** The `KubeletConfiguration` line, which needs `-v=5`. */
    config: boolean;
  };
  /**
   * The FLAG dump, unquoted, by name without the dashes in front. It mixes passed flags with
   * defaults and ignores the config file, so it is not the configuration in effect.
   */
  flags: Record<string, string>;
  /**
   * The flags that the log proves were passed: by a deprecation notice, or by a dumped value that
   * is not the default. Others may have been passed too.
   */
  givenFlags: string[];
  /** Each once, in the order of the command line. */
  deprecatedFlags: DeprecatedFlag[];
  /** The gates that were set explicitly, by flag or by file. Defaults are never logged. */
  featureGates: Record<string, boolean>;
  /** Each once, in the order of their first appearance. */
  gateWarnings: GateWarning[];
  /**
   * The settings that the log proves to be in effect. An absent one is unknown, not at its default:
   * with a config file, only the line of `logged.config` shows them all.
   */
  config: KubeletConfiguration;
  /** The evidence for each setting in `config`, by path; `line` is a line of the log. */
  sources: Record<string, SettingSource>;
  /** What the log proves about the node; absent if it proves nothing. */
  node?: NodeFacts;
  /** Warnings about the log itself, such as a dump that is cut off. */
  diagnostics: Diagnostic<StartupCode>[];
}
