import type { Diagnostic } from '@kubeparse/core';
import type { Gap, GapCode } from '../gaps.js';
import type { EffectiveGate } from '../gates/gate.js';
import type { KubeletCode } from '../snapshot/snapshot.js';

/** A program of Kubernetes, other than the kubelet, whose flags are in the tables. */
export type ComponentName =
  'kube-apiserver' | 'kube-controller-manager' | 'kube-scheduler' | 'kube-proxy';

export const COMPONENTS: readonly ComponentName[] = [
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'kube-proxy',
];

/** What one input shows of an API server, a controller manager, a scheduler or a kube-proxy. */
export interface ComponentSnapshot {
  /** The name of its binary, whatever the input calls it. */
  component: ComponentName;
  /** What it was read from. `tool` is the settings of an installer. Later releases may add forms. */
  form: 'pod' | 'unit' | 'command' | 'process' | 'log' | 'tool' | 'config';
  /** The option `file`, or the file of the unit. */
  file?: string;
  /** The line on which its settings start. */
  line?: number;
  /** The version that the input states, or else the option `version`. */
  version?: string;
  /**
   * Each value as written, by the flag's name without dashes in front. Of a repeated flag the last
   * value stays, but those of `feature-gates` and `emulated-version` add up.
   */
  flags: Record<string, string>;
  /** The flags that are known to be given. A FLAG dump lists the others too, with their defaults. */
  givenFlags: string[];
  /** The gates that are set. If the version is known and the snapshot complete, the others too. */
  gates: Record<string, EffectiveGate>;
  /** Whether the input shows all flags and gates. */
  complete: boolean;
  /** What the input does not show, each as a sentence. */
  gaps: string[];
  /** The kind of each gap, in the same order, for programs to branch on. */
  gapCodes: GapCode[];
}

/** What a reader found, before the gates are worked out. */
export interface FoundComponent extends Pick<
  ComponentSnapshot,
  'component' | 'form' | 'file' | 'line'
> {
  gaps: readonly Gap[];
  version?: string | undefined;
  argv: readonly string[];
  /** Default: all of `argv`. */
  givenFlags?: string[];
}

/** Takes what is wrong with an input. */
export type ReportProblem = (problem: Diagnostic<KubeletCode>) => void;
