import type { Diagnostic, JsonValue, Result } from '@kubeparse/core';
import { errorOf, resultOf, warningOf } from '@kubeparse/core/internal';
import type { KubeletFlags } from '../generated/kubelet-flags.js';
import type { VersionOptions } from '../options.js';
import { at, explainAbsence, explainDeprecation, explainDoubt } from './explain.js';
import { MAX_SUGGESTIONS, scanArgv } from './scan.js';
import { flagRelease, specOf } from './table.js';
import type { FlagCode, FlagSpec } from './types.js';
import { accumulate, isIgnored, lastWins, readDumpedValue, readValue } from './values/read.js';

/** A flag with the value that all its occurrences add up to. */
export interface GivenFlag {
  readonly spec: FlagSpec;
  readonly value: JsonValue;
}

/**
 * Reads a command line as the kubelet of a release does. Where the kubelet stops at the first
 * fault, this reports them all and keeps the sound flags. A diagnostic's `path` is its flag, such
 * as `--max-pods`.
 *
 * @param argv The words after the program's name, as the process gets them: without shell quotes.
 * @example
 * ```ts
 * import { parseKubeletFlags } from 'kubeparse/kubelet';
 *
 * const argv = ['--sync-frequency', '90s', '--node-labels=tier=web', '--network-plugin=cni'];
 * const { value, diagnostics } = parseKubeletFlags(argv, { version: '1.34' });
 * console.log(value?.['sync-frequency'], value?.['node-labels']?.tier); // 1m30s web
 * console.log(diagnostics.at(-1)?.message); // `--network-plugin` was removed in 1.24; stop passing it
 * ```
 * @category Read and write flags
 */
export function parseKubeletFlags(
  argv: readonly string[],
  { version }: VersionOptions = {},
): Result<KubeletFlags, FlagCode> {
  const release = flagRelease(version);
  if (!release.ok) return { ok: false, diagnostics: release.diagnostics };
  const { flags, diagnostics } = readArgv(argv, release.value);
  return resultOf(toKubeletFlags(flags), [...release.diagnostics, ...diagnostics]);
}

/**
 * Types the values of a FLAG dump, such as a start-up's `flags`. The dump has spellings of its own
 * (`[a,b]`) and lists every flag, given or not. A flag that the release lacks is left out with a
 * warning, since vendors add their own.
 *
 * @example
 * ```ts
 * import { parseFlagDump } from 'kubeparse/kubelet';
 *
 * const { value } = parseFlagDump({ 'cluster-dns': '[10.96.0.10,fd00::a]', 'max-pods': '58' });
 * console.log(JSON.stringify(value)); // {"cluster-dns":["10.96.0.10","fd00::a"],"max-pods":58}
 * ```
 * @category Read and write flags
 */
export function parseFlagDump(
  dump: Readonly<Record<string, string>>,
  { version }: VersionOptions = {},
): Result<KubeletFlags, FlagCode> {
  const release = flagRelease(version);
  if (!release.ok) return { ok: false, diagnostics: release.diagnostics };
  const diagnostics: Diagnostic<FlagCode>[] = release.diagnostics;
  const flags: GivenFlag[] = [];
  for (const [name, text] of Object.entries(dump)) {
    const spec = specOf(name, release.value);
    if (spec) {
      const { value, problem } = readDumpedValue(spec, text);
      if (problem === undefined) flags.push({ spec, value });
      else diagnostics.push(invalidValue(name, problem));
    } else {
      const absence = explainAbsence(name, release.value, diagnostics.length < MAX_SUGGESTIONS);
      diagnostics.push({ ...absence, severity: 'warning' });
    }
  }
  return resultOf(toKubeletFlags(flags), diagnostics);
}

/** What the words of a command line hold. */
export interface ReadArgv {
  /** The sound flags, in the order of their first use. */
  readonly flags: GivenFlag[];
  /** Every flag that is named, sound or not. */
  readonly names: string[];
  /** The flags whose value is in an unknown word. They are not in `flags`. */
  readonly unknownValues: FlagSpec[];
  /** Whether an unknown word stands where a flag could. */
  readonly mayHaveMore: boolean;
  readonly diagnostics: Diagnostic<FlagCode>[];
}

interface ReadArgvOptions {
  isSecondReading?: boolean;
  /** The words that hold a variable or a placeholder whose value is not known. */
  unknownWords?: ReadonlySet<string> | undefined;
}

/** Reads an argv for a release that the table covers. */
export function readArgv(
  argv: readonly string[],
  minor: number,
  { isSecondReading = false, unknownWords }: ReadArgvOptions = {},
): ReadArgv {
  const flags = new Map<string, GivenFlag>();
  const names = new Set<string>();
  const unknownValues = new Map<string, FlagSpec>();
  const diagnostics: Diagnostic<FlagCode>[] = [];
  let mayHaveMore = false;
  for (const found of scanArgv(argv, minor, isSecondReading)) {
    const isUnknown = unknownWords?.has(found.word) === true;
    if (isUnknown && !/^[\w-]+$/.test(found.name ?? '')) {
      mayHaveMore = true;
      continue;
    }
    if (found.name !== undefined) names.add(found.name);
    if ('problem' in found) {
      diagnostics.push(found.problem);
      continue;
    }
    const { spec, text, isNextWord } = found;
    if (isUnknown) {
      unknownValues.set(spec.name, spec);
      continue;
    }
    const { value, problem } = readValue(spec, text);
    if (problem !== undefined) {
      diagnostics.push(invalidValue(spec.name, problem));
      continue;
    }
    const earlier = flags.get(spec.name);
    const doubt = explainDoubt(spec, text, isNextWord);
    if (doubt) diagnostics.push(doubt);
    if (!earlier) {
      if (spec.deprecated) diagnostics.push(explainDeprecation(spec, minor));
      flags.set(spec.name, { spec, value });
    } else if (!lastWins(spec, value)) {
      accumulate(earlier.value, value);
    } else if (!isIgnored(spec, value) && JSON.stringify(value) !== JSON.stringify(earlier.value)) {
      const message = `\`--${spec.name}\` is given again, and only its last value counts`;
      diagnostics.push(warningOf('flag/repeated', message, at(spec.name)));
      flags.set(spec.name, { spec, value });
    }
  }
  return {
    flags: [...flags.values()].filter(({ spec }) => !unknownValues.has(spec.name)),
    names: [...names],
    unknownValues: [...unknownValues.values()],
    mayHaveMore,
    diagnostics,
  };
}

/** The table that types each value is also the one that the interface is generated from. */
export function toKubeletFlags(flags: readonly GivenFlag[]): KubeletFlags {
  return Object.fromEntries(flags.map(({ spec, value }) => [spec.name, value]));
}

function invalidValue(name: string, problem: string): Diagnostic<FlagCode> {
  return errorOf('flag/invalid-value', `\`--${name}\`: ${problem}`, at(name));
}
