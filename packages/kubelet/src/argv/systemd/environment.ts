import { errorOf, excerpt, getOwn, warningOf } from '@kubeparse/core/internal';
import type { NodeFiles } from '../../options.js';
import type { Location, Report } from '../command.js';
import { readEnvironmentFile } from './environment-file.js';
import { expandSpecifiers, unknownSpecifierIn } from './specifiers.js';
import type { Setting } from './unit-file.js';
import { asInUnit, splitWords } from './words.js';

const NAME = /^[A-Za-z_]\w*$/;

/** The settings of one key that count: an empty one cancels all before it. */
export function sinceReset(settings: readonly Setting[], key: string): Setting[] {
  const all = settings.filter((setting) => setting.key === key);
  return all.slice(all.map(({ value }) => value).lastIndexOf('') + 1);
}

/** The variables of a service. */
export interface Environment {
  readonly variables: Map<string, string>;
  /** Whether every environment file was supplied. */
  readonly isWhole: boolean;
  /** The specifiers that were left in values, because only the node knows them. */
  readonly specifiers: Set<string>;
}

/** Files beat `Environment=` wherever they stand in the unit. */
export function environmentOf(
  settings: readonly Setting[],
  files: NodeFiles,
  report: Report,
): Environment {
  const variables = new Map<string, string>();
  const specifiers = new Set<string>();
  function assign(name: string, value: string | undefined, location: Location, fix: string): void {
    // Any other stray word may be the second half of a secret.
    const what = /^(?:--|export )/.test(name) ? excerpt(name) : 'a word here';
    if (value !== undefined && NAME.test(name)) variables.set(name, value);
    else report(warningOf('unit/ignored', `systemd ignores ${what}: ${fix}`, location));
  }

  for (const { value, location, isShown } of sinceReset(settings, 'Environment')) {
    const { words, wellFormed } = splitWords(value, asInUnit);
    if (words.splice(wellFormed).length > 0) {
      const message =
        'systemd ignores the assignments after an open quote or an unknown `\\` escape';
      report(warningOf('unit/ignored', message, location));
    }
    for (const word of words) {
      if (isShown ? word === '[unprintable]' : isRefused(word, location, report)) continue;
      const text = isShown ? word : expandSpecifiers(word, location, report, specifiers);
      const [name = '', ...rest] = text.split('=');
      const fix = 'an assignment with spaces needs quotes, as in `"NAME=--a --b"`';
      assign(name, rest.length > 0 ? rest.join('=') : undefined, location, fix);
    }
  }

  // A file that is named again overwrites all it set before, so only its last mention is read.
  const named = new Map<string, string | Uint8Array>();
  let isWhole = true;
  for (const setting of sinceReset(settings, 'EnvironmentFile')) {
    const found = filesNamedBy(setting, files, report);
    isWhole &&= found !== undefined;
    for (const [file, content] of found ?? []) {
      named.delete(file);
      named.set(file, content);
    }
  }
  for (const [file, content] of named) {
    for (const { name, value, line } of readEnvironmentFile(content, file, report)) {
      assign(name, value, { file, line }, 'an environment file has only `NAME=value` lines');
    }
  }

  for (const { value } of sinceReset(settings, 'UnsetEnvironment')) {
    for (const word of splitWords(value, asInUnit).words) {
      const [name = ''] = word.split('=', 1);
      if (word === name || word === `${name}=${variables.get(name) ?? ''}`) variables.delete(name);
    }
  }
  return { variables, isWhole, specifiers };
}

function isRefused(text: string, location: Location, report: Report): boolean {
  const unknown = unknownSpecifierIn(text);
  if (unknown === undefined) return false;
  const message = `systemd ignores this assignment, because \`${unknown}\` is not a specifier; a percent sign is \`%%\``;
  report(warningOf('unit/ignored', message, location));
  return true;
}

/** The files that a setting names; nothing if they were not supplied. */
function filesNamedBy(
  { value, location }: Setting,
  files: NodeFiles,
  report: Report,
): [path: string, text: string | Uint8Array][] | undefined {
  if (isRefused(value, location, report)) return [];
  const isOptional = value.startsWith('-');
  const path = expandSpecifiers(value.slice(isOptional ? 1 : 0), location, report);
  if (!path.startsWith('/')) {
    const message = `systemd ignores ${excerpt(path)}: the path must be absolute, without quotes`;
    report(warningOf('unit/ignored', message, location));
    return [];
  }
  const text = getOwn(files, path);
  if (text !== undefined) return [[path, text]];
  const matches = Object.entries(files).filter(([other]) => matchesPattern(other, path));
  if (matches.length > 0) return matches.sort(([a], [b]) => (a < b ? -1 : 1));

  const message = isOptional
    ? 'this optional environment file was not supplied; any flags in it are missing'
    : 'this environment file was not supplied, and the unit does not start without it';
  report((isOptional ? warningOf : errorOf)('unit/missing-file', message, { file: path }));
  return undefined;
}

/** Matches the one wildcard that units use: a `*` within a name. */
function matchesPattern(path: string, pattern: string): boolean {
  const star = pattern.indexOf('*');
  if (star === -1 || !path.startsWith(pattern.slice(0, star))) return false;
  const [rest, end] = [path.slice(star), pattern.slice(star + 1)];
  return rest.endsWith(end) && !rest.slice(0, rest.length - end.length).includes('/');
}
