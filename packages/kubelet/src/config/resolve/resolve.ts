import type { Diagnostic, Result } from '@kubeparse/core';
import { resultOf } from '@kubeparse/core/internal';
import type { KubeletConfiguration } from '../../generated/configuration.js';
import type { KubeletFlags } from '../../generated/kubelet-flags.js';
import type { NodeFiles } from '../../options.js';
import { configRelease, toConfig } from '../defaults.js';
import { sourcesOf } from '../history.js';
import type { SettingSource } from '../types.js';
import { readStart } from './read-start.js';
import { resolveStart } from './resolver.js';
import type { ResolveCode, Step } from './run.js';

/** A kubelet as it is started. */
export interface ResolveConfigInput {
  /** Its version, such as `1.34` or `v1.33.5`. */
  version: string;
  /** The words after the program's name. */
  argv: readonly string[];
  /**
   * The node's files by path. Only those that `--config` and `--config-dir` name are read. A key
   * that ends in `/` is a directory, for one that is empty.
   */
  files?: NodeFiles | undefined;
  /**
   * Only warns of what a vendor's kubelet may accept: flags that upstream never had (GKE), gates that
   * the release lacks and `node-role.kubernetes.io/` labels (OpenShift). Default: false.
   */
  vendorBuild?: boolean | undefined;
}

/** What a kubelet runs with. */
export interface ResolvedConfig {
  /** Every setting, defaults included. What is absent is empty or unset. */
  config: KubeletConfiguration;
  /**
   * Who set what, by path: `maxPods`, `authorization.mode`, `evictionHard`, and for each key of a
   * map `evictionHard[memory.available]`.
   */
  sources: Record<string, SettingSource>;
  /** The flags that were given and have no field, such as `kubeconfig` and `node-labels`. */
  flags: KubeletFlags;
}

/**
 * Works out what a kubelet runs with from its defaults, config file, drop-ins and flags, and
 * whether it would start. The errors are those of the step at which the kubelet stops; what later
 * steps would refuse is among the warnings.
 *
 * There is a value unless a file is missing or unreadable. For `config/missing-file` and
 * `config/missing-directory`, the diagnostic's `file` is the path to supply in the next call.
 *
 * @example
 * ```ts
 * import { resolveConfig } from 'kubeparse/kubelet';
 *
 * const file = 'apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\nmaxPods: 30';
 * const { value } = resolveConfig({
 *   version: '1.34',
 *   argv: ['--config=/etc/kubelet.yaml', '--max-pods=58'],
 *   files: { '/etc/kubelet.yaml': file },
 * });
 * const source = value?.sources.maxPods;
 * console.log(value?.config.maxPods, source?.kind); // 58 flag
 * console.log(source?.overrode?.map((earlier) => earlier.value).join()); // 30,110
 * ```
 * @category Read a kubelet's settings
 */
export function resolveConfig({
  version,
  argv,
  files,
  vendorBuild,
}: ResolveConfigInput): Result<ResolvedConfig, ResolveCode> {
  const { ok, value: minor, diagnostics } = configRelease(version);
  if (!ok) return { ok, diagnostics };
  const start = readStart(argv, minor, files);
  const { history, flags, loading, judging } = resolveStart(start, { version, minor, vendorBuild });
  if (start.unread.length > 0) return { ok: false, diagnostics: untilFirstError(loading) };
  const value = { config: toConfig(history.settings), sources: sourcesOf(history), flags };
  return resultOf(value, untilFirstError([...loading, ...judging]));
}

/** The kubelet stops at the first step with an error, so the errors of later steps become warnings. */
function untilFirstError(steps: readonly Step[]): Diagnostic<ResolveCode>[] {
  const last = steps.findIndex((step) => step.some(({ severity }) => severity === 'error'));
  return steps.flatMap((step, index) =>
    index > last ? step.map((found) => ({ ...found, severity: 'warning' as const })) : step,
  );
}
