// pflag's grammar, as the kubelet has set it up.
import type { Diagnostic } from '@kubeparse/core';
import { isSecretName } from '@kubeparse/core/internal';
import {
  explainAbsence,
  explainMissingValue,
  explainPositional,
  explainShorthand,
  explainSplitSecret,
} from './explain.js';
import { factsOf, normalizeName, specOf } from './table.js';
import type { FlagCode, FlagSpec } from './types.js';

/** One use of a flag on a command line. */
export interface Occurrence {
  readonly name: string;
  readonly spec: FlagSpec;
  /** The word that holds `text`. */
  readonly word: string;
  readonly text: string;
  /** Whether the text was a word of its own. */
  readonly isNextWord: boolean;
}

/** A word that the kubelet refuses. */
export interface RefusedWord {
  /** The flag that it names, if it has the form of one. */
  readonly name?: string;
  readonly word: string;
  readonly problem: Diagnostic<FlagCode>;
}

/** The flags of libraries that need no value, except in the kubelet's second reading. */
const LIBRARY_BOOLEAN =
  /^(?:enable-load-reader|log-cadvisor-usage|storage-driver-secure|docker-only|docker-tls|add-dir-header|(?:also)?logtostderr|one-output|skip-(?:log-)?headers|version)$/;
const SHORTHANDS: Readonly<Record<string, string>> = { h: 'help', v: 'v' };
/** Only this many unknown flags get a search for a similar name. */
export const MAX_SUGGESTIONS = 20;

export const isLibraryBoolean = (name: string): boolean => LIBRARY_BOOLEAN.test(name);

/**
 * Splits an argv into flags with their texts, and what cannot be one, in order. It goes on where
 * the kubelet stops. `isSecondReading` is for the reading that follows a config file.
 */
export function scanArgv(
  argv: readonly string[],
  minor: number,
  isSecondReading = false,
): (Occurrence | RefusedWord)[] {
  const found: (Occurrence | RefusedWord)[] = [];
  let index = 0;
  let unknown = 0;
  let lastName = '';
  let lastBoolean: { name: string; index: number } | undefined;

  const lastWord = (): string => argv[index - 1] ?? '';

  function take(name: string, attached: string | undefined): void {
    lastName = name;
    const spec = specOf(name, minor);
    if (!spec) {
      const problem = explainAbsence(name, minor, unknown++ < MAX_SUGGESTIONS);
      found.push({ name, word: lastWord(), problem });
      const hasValue = attached === undefined && factsOf(name, minor)?.type !== 'boolean';
      if (hasValue && argv[index]?.startsWith('-') === false) index++;
      return;
    }
    const isBoolean = spec.type === 'boolean' || spec.type === 'version';
    if (attached !== undefined) {
      found.push({ name, spec, word: lastWord(), text: attached, isNextWord: false });
    } else if (isBoolean && !(isSecondReading && isLibraryBoolean(name))) {
      found.push({ name, spec, word: lastWord(), text: 'true', isNextWord: false });
      lastBoolean = { name, index };
    } else {
      const text = argv[index++];
      if (text !== undefined) found.push({ name, spec, word: lastWord(), text, isNextWord: true });
      else found.push({ name, word: `--${name}`, problem: explainMissingValue(name) });
    }
  }

  function takeShorthands(word: string): void {
    const [, helps = '', rest = ''] = /^-(h*)(.*)$/s.exec(word) ?? [];
    const name = SHORTHANDS[rest.startsWith('=') ? helps.slice(-1) : rest.charAt(0)];
    const attached = rest.startsWith('=') ? rest : rest.slice(1);
    lastName = rest;
    if (rest === '') take('help', undefined);
    else if (name === undefined) found.push({ word, problem: explainShorthand(word, minor) });
    else take(name, attached === '' ? undefined : attached.replace(/^=(?=.)/s, ''));
  }

  let isOver = false;
  while (index < argv.length) {
    const previous = lastBoolean?.index === index ? lastBoolean.name : undefined;
    const word = argv[index++] ?? '';
    if (isOver || word === '-' || !word.startsWith('-')) {
      const problem =
        lastName === 'manifest-url' || isSecretName(lastName)
          ? explainSplitSecret(lastName)
          : explainPositional(word, previous);
      found.push({ word, problem });
    } else if (word === '--') {
      isOver = true;
    } else if (word.startsWith('--')) {
      const equals = word.indexOf('=');
      if (equals === -1) take(normalizeName(word.slice(2)), undefined);
      else take(normalizeName(word.slice(2, equals)), word.slice(equals + 1));
    } else {
      takeShorthands(word);
    }
  }
  return found;
}
