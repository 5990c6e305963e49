import type { Diagnostic, Result } from '@kubeparse/core';
import { isJsonObject, resultOf, warningOf } from '@kubeparse/core/internal';
import { at } from '../../flags/explain.js';
import { readArgv, toKubeletFlags } from '../../flags/parse.js';
import { flagRelease } from '../../flags/table.js';
import type { KubeletConfiguration } from '../../generated/configuration.js';
import type { KubeletFlags } from '../../generated/kubelet-flags.js';
import type { NodeFiles } from '../../options.js';
import {
  DEFAULT_CERT_DIR,
  configRelease,
  defaultOf,
  defaultSettings,
  servingFiles,
  toConfig,
} from '../defaults.js';
import { type History, emptyHistory, addLayer, sourcesOf } from '../history.js';
import type { SettingSource } from '../types.js';
import { validateFlags } from '../validate/flags.js';
import { validateSettings } from '../validate/validate.js';
import { loadDropIns } from './drop-ins.js';
import { applyFlags, overridden, readArgvAgain } from './flag-layer.js';
import { loadMainFile } from './main-file.js';
import { type ResolveCode, type Run, attribute, createRun, gatesIn, refusals } from './run.js';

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
 */
export function resolveConfig(input: ResolveConfigInput): Result<ResolvedConfig, ResolveCode> {
  const [release, flagsRelease] = [configRelease(input.version), flagRelease(input.version)];
  if (!release.ok || !flagsRelease.ok) return { ok: false, diagnostics: release.diagnostics };
  const run = createRun(release.value, input);
  const { minor } = run;
  run.report([...flagsRelease.diagnostics, ...release.diagnostics]);

  const first = readArgv(input.argv, flagsRelease.value);
  const flags = toKubeletFlags(first.flags);
  const complaints = input.vendorBuild ? first.diagnostics.map(allowVendorFlag) : first.diagnostics;
  run.report([...complaints, ...exits(flags)]);
  const defaults = defaultSettings(minor, false, run.applyGates({}).gate);
  let history: History | undefined = applyFlags(addLayer(emptyHistory(), defaults), first.flags);
  const flagGates = gatesIn(history.settings);
  const early = run.applyGates(flagGates);
  run.report(refusals(early.diagnostics));
  run.report(validateFlags({ flags, minor, gate: early.gate, vendorBuild: input.vendorBuild }));

  const { config: file, 'config-dir': directory } = flags;
  if (file) history = loadMainFile(run, file, flagGates);
  if (directory) {
    // The directory is read even without a sound file, so that one call names all that is missing.
    const merged = loadDropIns(run, directory, history ?? emptyHistory(), flagGates);
    history &&= merged;
  }
  if (!history) return { ok: false, diagnostics: [...run.diagnostics] };
  if (file || directory) {
    const second = readArgvAgain(input.argv, flagsRelease.value);
    run.report(second.diagnostics);
    history = applyFlags(history, second.flags);
  }

  const complete = finish(run, history, flags);
  const value = {
    config: toConfig(complete.settings),
    sources: sourcesOf(complete),
    flags: toKubeletFlags(first.flags.filter(({ spec }) => spec.field === undefined)),
  };
  return resultOf(value, [...run.diagnostics]);
}

/** The steps after the last layer: gates, validation, and the serving certificate. */
function finish(run: Run, history: History, flags: KubeletFlags): History {
  const { minor } = run;
  const report = (found: readonly Diagnostic<ResolveCode>[]): void => {
    run.report(found.map((diagnostic) => attribute(diagnostic, history)));
  };
  // The flag's gates were set in the first reading, even if the second one swallowed the flag.
  const { gate, diagnostics } = run.applyGates({
    ...flags['feature-gates'],
    ...gatesIn(history.settings),
  });
  report(diagnostics);
  report(validateSettings({ config: toConfig(history.settings), flags, minor, gate }));
  report(droppedThresholds(history, minor));
  run.report(overridden(history));

  const settings = new Map(history.settings);
  for (const [path, value] of settings) {
    // These are the only switches that the kubelet omits when it prints them as off.
    if (value === false && path.startsWith('logging.')) settings.delete(path);
  }
  const files = servingFiles(settings, flags['cert-dir'] ?? DEFAULT_CERT_DIR);
  return addLayer(history, new Map([...settings, ...files]));
}

function allowVendorFlag(diagnostic: Diagnostic<ResolveCode>): Diagnostic<ResolveCode> {
  const isUnknown = diagnostic.code === 'flag/unknown' && diagnostic.path?.startsWith('--');
  return isUnknown ? { ...diagnostic, severity: 'warning' } : diagnostic;
}

function exits({ help, version }: KubeletFlags): Diagnostic<ResolveCode>[] {
  const printsVersion = version !== undefined && /^(?:raw$|[1t])/i.test(version);
  if (!help && !printsVersion) return [];
  const name = help ? 'help' : 'version';
  return [warningOf('flag/exits', `with \`--${name}\` the kubelet prints and exits`, at(name))];
}

function droppedThresholds({ settings }: History, minor: number): Diagnostic<ResolveCode>[] {
  const [defaults, own] = [defaultOf('evictionHard', minor), settings.get('evictionHard')];
  if (!isJsonObject(defaults) || !isJsonObject(own) || Object.keys(own).length === 0) return [];
  const dropped = Object.keys(defaults).filter((signal) => !Object.hasOwn(own, signal));
  if (dropped.length === 0) return [];
  const message = `\`evictionHard\` replaces all default thresholds, so nothing evicts on ${dropped.join(', ')}; list each signal that should count`;
  return [warningOf('config/eviction-defaults-dropped', message, { path: 'evictionHard' })];
}
