import { type Diagnostic, parseDuration } from '@kubeparse/core';
import { errorOf, excerpt, getOwn } from '@kubeparse/core/internal';
import type { KubeletConfiguration } from '../../generated/configuration.js';
import type { KubeletFlags } from '../../generated/kubelet-flags.js';
import type { GateLookup } from '../defaults.js';
import { ROOT, childPath, elementOf, fieldTypesOf } from '../fields.js';
import type { ValidationCode } from '../types.js';

/** What the rules judge. A field that the release lacks is absent from `config`. */
export interface Subject {
  readonly config: KubeletConfiguration;
  readonly flags: KubeletFlags;
  readonly minor: number;
  readonly gate: GateLookup;
  /** Set if the input shows a kubelet on Windows in another way than by its flags. */
  readonly platform?: 'windows' | undefined;
}

export type Problem = Diagnostic<ValidationCode>;

/** A rule yields what is wrong, and `undefined` for each check that passes. */
export type Findings = Iterable<Problem | undefined>;

/** A setting: a flag, the dotted path of a field, or steps where a key or an index is among them. */
export type Where = string | (string | number)[];

export const SECOND = 1e9;

export function nanoseconds(duration: string | number | undefined): number {
  return typeof duration === 'string' ? (parseDuration(duration).value ?? 0) : (duration ?? 0);
}

/** Whether the kubelet is known to run on Windows. */
export function isWindows({ platform, flags }: Subject): boolean {
  return platform === 'windows' || 'windows-service' in flags || 'windows-priorityclass' in flags;
}

/** An error whose message starts with the setting's path. */
export function problem(
  what: 'out-of-range' | 'not-supported' | 'invalid' | 'required' | 'conflict' | 'needs-gate',
  where: Where,
  predicate: string,
): Problem {
  const steps = typeof where === 'string' ? where.split('.') : where;
  const path = pathOf(steps);
  return errorOf(`validation/${what}`, `${excerpt(path)} ${predicate}`, { path, steps });
}

/** Writes `.name` for a field, and `[name]` for a map's key or a list's index. */
function pathOf(steps: readonly (string | number)[]): string {
  let [path, notation] = ['', ROOT];
  for (const step of steps.map(String)) {
    const element = elementOf(notation);
    path = element === undefined ? childPath(path, step) : `${path}[${step}]`;
    notation = element ?? getOwn(fieldTypesOf(notation) ?? {}, step) ?? '';
  }
  return path;
}

/** The warning for what passes validation, and fails when the part that uses it is built. */
export function failsLater(
  found: Problem,
  outcome = 'the kubelet passes validation, then exits when it uses this setting',
): Problem {
  const message = `${found.message}; ${outcome}`;
  return { ...found, severity: 'warning', code: 'validation/fails-later', message };
}

export function inRange(
  where: Where,
  value: number | undefined,
  min: number,
  max = Infinity,
): Problem | undefined {
  if (value === undefined || (value >= min && value <= max)) return undefined;
  const range = max === Infinity ? `at least ${min}` : `from ${min} to ${max}`;
  return problem('out-of-range', where, `is ${value}, and must be ${range}`);
}

/** `min` and `max` are Go durations. */
export function lasts(
  where: Where,
  value: string | undefined,
  min: string,
  max?: string,
): Problem | undefined {
  if (value === undefined) return undefined;
  const length = nanoseconds(value);
  if (length >= nanoseconds(min) && (max === undefined || length <= nanoseconds(max)))
    return undefined;
  const range = max === undefined ? `at least ${min}` : `from ${min} to ${max}`;
  return problem('out-of-range', where, `is ${value}, and must be ${range}`);
}

export function oneOf(
  where: Where,
  value: string | undefined,
  choices: readonly string[],
): Problem | undefined {
  if (value === undefined || choices.includes(value)) return undefined;
  const found = value === '' ? 'is empty' : `is ${excerpt(value)}`;
  return problem('not-supported', where, `${found}, and must be one of ${choices.join(', ')}`);
}

/** A removed gate counts as enabled, because gates are locked on before they are removed. */
export function needsGate(
  { gate }: Pick<Subject, 'gate'>,
  where: Where,
  isUsed: boolean,
  name: string,
): Problem | undefined {
  if (!isUsed || gate(name) !== false) return undefined;
  return problem('needs-gate', where, `has a value that needs the feature gate \`${name}\``);
}

export function problemsOf(findings: Findings): Problem[] {
  return [...findings].filter((finding) => finding !== undefined);
}
