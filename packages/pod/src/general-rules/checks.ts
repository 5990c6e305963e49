import { HIDDEN, didYouMean, excerpt, isSecretName } from '@kubeparse/core/internal';
import { type Format, byteLength } from './formats.js';
import type { Site } from './site.js';

/** The largest value of Go's `int32`, which also bounds user and group IDs. */
export const MAX_INT32 = 2147483647;

/** Lists names for a message: `a`, `b` or `c`. */
export function alternatives(names: readonly string[]): string {
  const quoted = names.map((name) => `\`${name}\``);
  const last = quoted.pop() ?? '';
  return quoted.length > 0 ? `${quoted.join(', ')} or ${last}` : last;
}

/** Whether Go would see a zero value: nothing, `""`, 0, `false` or an empty list. */
export function isEmpty(value: unknown): boolean {
  return !value || (Array.isArray(value) && value.length === 0);
}

/** Those of the named fields that are present. */
export function given<Struct, Name extends keyof Struct>(
  struct: Struct,
  names: readonly Name[],
): Name[] {
  return names.filter((name) => struct[name] !== undefined);
}

/** Reports each of the named fields that is absent or empty. */
export function need<Struct>(
  site: Site,
  struct: Struct,
  ...names: (keyof Struct & string)[]
): void {
  for (const name of names) if (isEmpty(struct[name])) site.at(name).required();
}

/** Checks a string, if it is present. */
export function checkFormat(site: Site, text: string | undefined, format: Format): void {
  if (text === undefined || format.test(text)) return;
  const isSecret = site.traits.isEntry && !site.traits.isKey && isSecretName(site.name);
  const shown = isSecret ? HIDDEN : excerpt(text);
  site.invalid(`${text === '' ? 'an empty string' : shown} is not ${format.expected}`);
}

/** Checks a string in a field where `""` means that it is not set. */
export function checkIfSet(site: Site, text: string | undefined, format: Format): void {
  if (text) checkFormat(site, text, format);
}

/** Checks a string that must be set. */
export function checkRequired(site: Site, text: string | undefined, format: Format): void {
  if (text) checkFormat(site, text, format);
  else site.required();
}

/** Checks a value of an enum, if it is present. The server calls a few of these faults invalid. */
export function checkChoice(
  site: Site,
  value: string | undefined,
  choices: readonly string[],
  code: 'pod/not-supported' | 'pod/invalid' = 'pod/not-supported',
): void {
  if (value === undefined || choices.includes(value)) return;
  const shown = value === '' ? 'an empty string' : excerpt(value);
  const meant = choices.find((choice) => choice.toLowerCase() === value.toLowerCase());
  site.add(code, `${shown} is not accepted here; use ${alternatives(choices)}`, meant);
}

/** Checks a value of an enum that must be set. */
export function checkRequiredChoice(
  site: Site,
  value: string | undefined,
  choices: readonly string[],
): void {
  if (value) checkChoice(site, value, choices);
  else site.required(`\`${site.name}\` is required; use ${alternatives(choices)}`);
}

/** Checks a number, if it is present. Both bounds are allowed values. */
export function checkRange(
  site: Site,
  value: number | undefined,
  min: number,
  max = Infinity,
): void {
  if (value === undefined || (value >= min && value <= max)) return;
  const range = max === Infinity ? `${min} or more` : `a number from ${min} to ${max}`;
  site.invalid(`${value} is out of range; use ${range}`);
}

/** Checks the size of a string, if it is present. */
export function checkLength(site: Site, text: string | undefined, max: number): void {
  const length = byteLength(text ?? '');
  if (length > max)
    site.add('pod/too-long', `this has ${length} bytes; at most ${max} are allowed`);
}

/** Checks how many items a list has, if it is present. */
export function checkCount(site: Site, items: readonly unknown[] | undefined, max: number): void {
  if (!items || items.length <= max) return;
  site.key().add('pod/too-many', `this has ${items.length} items; at most ${max} are allowed`);
}

/** Reports a value that is already in `seen`, and adds it. */
export function checkUnique(
  site: Site,
  value: string,
  seen: Set<string>,
  code: 'pod/duplicate' | 'pod/invalid' = 'pod/duplicate',
): void {
  if (seen.has(value)) site.add(code, `${excerpt(value)} is already in use; each must be unique`);
  seen.add(value);
}

/** Reports a reference to something that the Pod does not declare in `list`. */
export function reportMissing(
  site: Site,
  name: string,
  list: string,
  known: ReadonlySet<string>,
): void {
  // Suggestions cost time for each known name, so a huge Pod goes without.
  const suggestion = known.size <= 100 ? didYouMean(name, known) : '';
  site.add('pod/not-found', `\`${list}\` has no entry named ${excerpt(name)}${suggestion}`);
}

/**
 * Of fields that exclude one another, gives the first that is present and forbids the others.
 */
export function firstOf<Name extends string>(
  site: Site,
  present: readonly Name[],
): Name | undefined {
  const [first, ...others] = present;
  for (const name of others) {
    site.at(name).forbidden(`\`${name}\` cannot be combined with \`${first ?? ''}\`; keep one`);
  }
  return first;
}
