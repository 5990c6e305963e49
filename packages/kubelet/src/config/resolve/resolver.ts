// Follows a kubelet through its start, on values that were already read. The order of the steps is
// that of NewKubeletCommand in cmd/kubelet/app/server.go.
import type { Diagnostic } from '@kubeparse/core';
import { isJsonObject, warningOf } from '@kubeparse/core/internal';
import { at } from '../../flags/explain.js';
import { type GivenFlag, toKubeletFlags } from '../../flags/parse.js';
import { flagRelease } from '../../flags/table.js';
import type { EffectiveGate } from '../../gates/gate.js';
import type { KubeletFlags } from '../../generated/kubelet-flags.js';
import {
  DEFAULT_CERT_DIR,
  configRelease,
  defaultOf,
  defaultSettings,
  servingFiles,
  toConfig,
} from '../defaults.js';
import { type Authorship, type History, addLayer, emptyHistory } from '../history.js';
import type { Settings } from '../settings.js';
import { validateFlags } from '../validate/flags.js';
import { validateSettings } from '../validate/validate.js';
import { type AddedConfig, creditTool, remainingSettings } from './added.js';
import { type DropIns, loadDropIns } from './drop-ins.js';
import { applyFlags, overridden } from './flag-layer.js';
import { type ConfigFile, loadMainFile } from './main-file.js';
import {
  type Release,
  type ResolveCode,
  type Run,
  type Step,
  attribute,
  createRun,
  gatesIn,
} from './run.js';

/** Typed flags, and what was wrong with their words. */
export interface ReadFlags {
  readonly flags: readonly GivenFlag[];
  readonly diagnostics: Step;
}

/** What a kubelet is started with. */
export interface Start {
  readonly commandLine: ReadFlags;
  /** Whether no flag is missing from `commandLine`. Only then can a required one be absent. */
  readonly hasAllFlags: boolean;
  /** The kubelet reads its words again after its files. Default: the same flags. */
  readonly secondReading?: ReadFlags | undefined;
  readonly file?: ConfigFile | undefined;
  readonly dropIns?: DropIns | undefined;
  readonly added?: AddedConfig | undefined;
  /** Values that are known to be in effect. Unlike in a file, a zero among them stays zero. */
  readonly inEffect?: { readonly settings: Settings; readonly authorOf?: Authorship } | undefined;
}

/** What a kubelet ends up with. A file that could not be read counts as empty. */
export interface Resolution {
  readonly history: History;
  /** The settings of a tool that were judged with those of `history`. */
  readonly assumed: Settings;
  /** The flags that have no field. */
  readonly flags: KubeletFlags;
  readonly gates: Record<string, EffectiveGate>;
  /** What each step found, up to the last file. */
  readonly loading: readonly Step[];
  /** What each later step found. */
  readonly judging: readonly Step[];
}

export function resolveStart(start: Start, release: Release): Resolution {
  const { commandLine, secondReading, file, dropIns, inEffect } = start;
  const run = createRun(release);
  const { version, minor, vendorBuild } = release;
  run.report([...flagRelease(version).diagnostics, ...configRelease(version).diagnostics]);
  const flags = toKubeletFlags(commandLine.flags);
  const complaints = commandLine.diagnostics.map((found) =>
    vendorBuild ? allowVendorFlag(found) : found,
  );
  run.report([...complaints, ...exits(flags)]);

  const defaults = defaultSettings(minor, false, run.applyGates({}).gate);
  let history = applyFlags(addLayer(emptyHistory(), defaults), commandLine.flags);
  const flagGates = gatesIn(history.settings);
  const early = run.applyGates(flagGates);
  // From 1.35 the gates of the flag must meet their dependencies before any file is read.
  run.report(early.diagnostics.filter(({ severity }) => severity === 'error'));
  const flagProblems = validateFlags({ flags, minor, gate: early.gate, vendorBuild });
  run.report(
    flagProblems.filter(({ code }) => start.hasAllFlags || code !== 'validation/required'),
  );

  if (file) history = loadMainFile(run, file, flagGates);
  if (dropIns) history = loadDropIns(run, dropIns, history, flagGates);
  const loadingSteps = run.steps.length;
  if (file ?? dropIns) {
    run.report(secondReading?.diagnostics ?? []);
    history = applyFlags(history, (secondReading ?? commandLine).flags);
  }
  if (inEffect) {
    const settings = new Map([...history.settings, ...inEffect.settings]);
    history = addLayer(history, settings, inEffect.authorOf);
  }

  const { gates, assumed } = judge(run, history, flags, release, start.added);
  return {
    assumed,
    history: withDerivedSettings(history, flags),
    flags: toKubeletFlags(commandLine.flags.filter(({ spec }) => spec.field === undefined)),
    gates,
    loading: run.steps.slice(0, loadingSteps),
    judging: run.steps.slice(loadingSteps),
  };
}

/** Applies the gates of all layers, and validates the settings. */
function judge(
  run: Run,
  history: History,
  flags: KubeletFlags,
  { minor, platform }: Release,
  added: AddedConfig | undefined,
): Pick<Resolution, 'gates' | 'assumed'> {
  const report = (found: Step): void => {
    run.report(found.map((diagnostic) => attribute(diagnostic, history)));
  };
  // The flag's gates were set in the first reading, even if the second one swallowed the flag.
  const { gates, gate, diagnostics } = run.applyGates({
    ...flags['feature-gates'],
    ...gatesIn(history.settings),
  });
  report(diagnostics);
  const assumed = remainingSettings(history, added);
  const config = toConfig(new Map([...history.settings, ...assumed]));
  const problems = validateSettings({ config, flags, minor, gate, platform });
  report(problems.map((problem) => creditTool(problem, assumed, added?.tool)));
  report(droppedThresholds(history, minor));
  run.report(overridden(history));
  return { gates, assumed };
}

function withDerivedSettings(history: History, flags: KubeletFlags): History {
  const settings = new Map(history.settings);
  for (const [path, value] of settings) {
    // These are the only booleans that the kubelet omits when they are false.
    if (value === false && path.startsWith('logging.')) settings.delete(path);
  }
  const files = servingFiles(settings, flags['cert-dir'] ?? DEFAULT_CERT_DIR);
  return addLayer(history, new Map([...settings, ...files]));
}

function allowVendorFlag(diagnostic: Diagnostic<ResolveCode>): Diagnostic<ResolveCode> {
  const isUnknown = diagnostic.code === 'flag/unknown' && diagnostic.path?.startsWith('--');
  return isUnknown ? { ...diagnostic, severity: 'warning' } : diagnostic;
}

function exits({ help, version }: KubeletFlags): Step {
  const printsVersion = version !== undefined && /^(?:raw$|[1t])/i.test(version);
  if (!help && !printsVersion) return [];
  const name = help ? 'help' : 'version';
  return [warningOf('flag/exits', `with \`--${name}\` the kubelet prints and exits`, at(name))];
}

function droppedThresholds({ settings }: History, minor: number): Step {
  const [defaults, own] = [defaultOf('evictionHard', minor), settings.get('evictionHard')];
  if (!isJsonObject(defaults) || !isJsonObject(own) || Object.keys(own).length === 0) return [];
  const dropped = Object.keys(defaults).filter((signal) => !Object.hasOwn(own, signal));
  if (dropped.length === 0) return [];
  const message = `\`evictionHard\` replaces all default thresholds, so nothing evicts on ${dropped.join(', ')}; list each signal that should count`;
  const place = { path: 'evictionHard', steps: ['evictionHard'] };
  return [warningOf('config/eviction-defaults-dropped', message, place)];
}
