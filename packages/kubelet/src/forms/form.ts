// What the reader of an input form gives: the values that it found, not yet resolved.
import type { Diagnostic } from '@kubeparse/core';
import type { KlogTime } from '@kubeparse/klog';
import type { Excerpt } from '../config/read/excerpt.js';
import type { AddedConfig } from '../config/resolve/added.js';
import type { ConfigFile } from '../config/resolve/main-file.js';
import type { WrittenFiles } from '../files/written.js';
import type { Gap } from '../gaps.js';
import type { NodeFiles } from '../options.js';
import type { Evidence } from '../startup/evidence.js';
import type { NodeFacts } from '../startup/startup.js';
import type { KubeletCode, KubeletForm } from './names.js';

/** Which kubelet a description is of, and where in the input it stands. */
export interface KubeletOrigin {
  file?: string;
  line?: number;
  host?: string;
  time?: KlogTime;
  version?: string;
  node?: NodeFacts;
}

/** A kubelet that is described by its arguments, a configuration, or both. */
export interface SettingsDescription extends KubeletOrigin {
  readonly form: Exclude<KubeletForm, 'log' | 'flagz' | 'metrics'>;
  readonly argv?: readonly string[];
  /** The words of `argv` that hold a variable whose value is not known. */
  readonly unknownWords?: readonly string[];
  /** A configuration that stands in the input itself. */
  readonly config?: ConfigFile | undefined;
  /** The files that a tool's manifest lists. */
  readonly files?: NodeFiles;
  /** The value of `KUBELET_KUBEADM_ARGS`, if the input itself sets it. */
  readonly kubeadmArgs?: string | undefined;
  /** What the tool that starts the kubelet is known to set. */
  readonly added?: AddedConfig | undefined;
  /** The files that the input writes before it starts the kubelet. */
  readonly written?: WrittenFiles;
  readonly isVendorBuild?: boolean | undefined;
  /** Why the kubelet may have more settings. With any of these, no default is known. */
  readonly gaps: readonly Gap[];
  readonly diagnostics: readonly Diagnostic<KubeletCode>[];
}

export interface FlagzDescription extends KubeletOrigin {
  readonly form: 'flagz';
  readonly flags: Evidence['flags'];
}

export interface MetricsDescription extends KubeletOrigin {
  readonly form: 'metrics';
  readonly gates: ReadonlyMap<string, { enabled: boolean; stage: string; line: number }>;
}

export type Description = SettingsDescription | FlagzDescription | MetricsDescription;

export interface FoundKubelets {
  readonly kubelets: readonly Description[];
  /** What concerns the text as a whole. */
  readonly diagnostics: readonly Diagnostic<KubeletCode>[];
}

export interface ReadContext {
  readonly files: NodeFiles;
  /** Reads a text inside this one, whatever its form. */
  readInner(
    inner: Excerpt,
    changes?: Partial<Omit<ReadContext, 'readInner'>>,
  ): FoundKubelets | undefined;
}

/** Gives nothing if the text is not of its form. */
export type FormReader = (input: Excerpt, context: ReadContext) => FoundKubelets | undefined;

export function describesSettings(kubelet: Description): kubelet is SettingsDescription {
  return kubelet.form !== 'flagz' && kubelet.form !== 'metrics';
}

export function originAt({
  file,
  line,
}: {
  file?: string | undefined;
  line?: number;
}): Pick<KubeletOrigin, 'file' | 'line'> {
  return { ...(file !== undefined && { file }), ...(line !== undefined && { line }) };
}

/** The fields that a snapshot takes from its description as they are. */
export function originOf(
  kubelet: Description,
): Omit<KubeletOrigin, 'version' | 'node'> & Pick<Description, 'form'> {
  const { form, host, time } = kubelet;
  return { form, ...originAt(kubelet), ...(host !== undefined && { host }), ...(time && { time }) };
}

export function joinFound(all: readonly (FoundKubelets | undefined)[]): FoundKubelets {
  return {
    kubelets: all.flatMap((found) => found?.kubelets ?? []),
    diagnostics: all.flatMap((found) => found?.diagnostics ?? []),
  };
}
