import type { Diagnostic } from '@kubeparse/core';
import { type Place, errorOf, excerpt, nearestName, warningOf } from '@kubeparse/core/internal';
import { factsOf, specOf, specsIn } from './table.js';
import type { FlagCode, FlagSpec } from './types.js';

type FlagDiagnostic = Diagnostic<FlagCode>;

/** Where diagnostics place a flag. */
export const at = (name: string): Place => ({ path: `--${name}`, steps: [`--${name}`] });

/** Says why a release does not have a flag. A suggestion costs a search, so it is optional. */
export function explainAbsence(name: string, minor: number, suggest: boolean): FlagDiagnostic {
  const facts = factsOf(name, minor);
  const flag = excerpt(`--${name}`);
  if (!facts) {
    const nearest = suggest ? nearestName(name, namesIn(minor)) : undefined;
    const hint = nearest === undefined ? '' : `; did you mean \`--${nearest}\`?`;
    return errorOf('flag/unknown', `${flag} is not a kubelet flag upstream${hint}`, at(name));
  }
  if (facts.status === 'too-new') {
    const message = `${flag} does not exist before ${String(facts.addedIn)}`;
    return errorOf('flag/too-new', message, at(name));
  }
  const fix = facts.field === undefined ? 'stop passing it' : `its field is \`${facts.field}\``;
  const message = `${flag} was removed in ${String(facts.removedIn)}; ${fix}`;
  return errorOf('flag/removed', message, at(name));
}

export function explainDeprecation({ name, field }: FlagSpec, minor: number): FlagDiagnostic {
  const { deprecatedIn, removedIn } = factsOf(name, minor) ?? {};
  const since = `${String(deprecatedIn)}${deprecatedIn === '1.20' ? ' or earlier' : ''}`;
  const removal = removedIn === undefined ? '' : `, and ${removedIn} refuses it`;
  const fix = field === undefined ? '' : `; set \`${field}\` in the config file`;
  const message = `\`--${name}\` is deprecated since ${since}${removal}${fix}`;
  return warningOf('flag/deprecated', message, at(name));
}

export const explainMissingValue = (name: string): FlagDiagnostic =>
  errorOf('flag/missing-value', `\`--${name}\` needs a value`, at(name));

export function explainShorthand(word: string, minor: number): FlagDiagnostic {
  const [name = ''] = word.slice(1).split('=', 1);
  const hint = specOf(name, minor) ? `; write \`--${name}\` with two dashes` : '';
  const message = `${excerpt(`-${name}`)} is not a flag: only \`-v\` and \`-h\` take one dash${hint}`;
  return errorOf('flag/unknown', message, { path: `-${name}` });
}

/** `previous` is a boolean flag that stands just before the word, without `=`. */
export function explainPositional(word: string, previous: string | undefined): FlagDiagnostic {
  const start = `${excerpt(word)} is neither a flag nor the value of one`;
  if (previous !== undefined) {
    const message = `${start}; a boolean flag takes a value only as \`--${previous}=false\``;
    return errorOf('flag/positional', message, at(previous));
  }
  if (word === '#')
    return errorOf('flag/positional', `${start}; only a shell takes it for a comment`);
  const hint = /^[\u2010-\u2015\u2212]/.test(word) ? '; its dash is a typographic one' : '';
  return errorOf('flag/positional', start + hint);
}

/** A word after a credential may be the rest of it, as in `Authorization:Bearer abc`. */
export function explainSplitSecret(name: string): FlagDiagnostic {
  const message = `the word after \`--${name}\` is not a flag; quote a value that has spaces`;
  return errorOf('flag/positional', message, at(name));
}

/** Warns of a value that the kubelet accepts, but that is rarely what was meant. */
export function explainDoubt(
  { name, type }: FlagSpec,
  text: string,
  isNextWord: boolean,
): FlagDiagnostic | undefined {
  let doubt: string | undefined;
  if (isNextWord && text.startsWith('--')) {
    doubt = 'has no value of its own, and takes the flag after it for one';
  } else if (text.includes('\u00a0')) {
    doubt = 'has a no-break space in its value, which does not separate flags';
  } else if (type === 'string' && /^(["']).*\1$/s.test(text)) {
    doubt = 'keeps the quotes around its value: no shell has removed them';
  } else if (type === 'pair' && /,[^,=]*=/.test(text)) {
    doubt = 'is not split at commas; repeat the flag for each option';
  } else if ((type === 'int32' || type === 'int64') && /^0\d*[1-9]\d$/.test(text.slice(0, 24))) {
    doubt = 'reads a number with a leading zero as octal';
  }
  return doubt === undefined
    ? undefined
    : warningOf('flag/suspicious-value', `\`--${name}\` ${doubt}`, at(name));
}

const namesIn = (minor: number): string[] => specsIn(minor).map(({ name }) => name);
