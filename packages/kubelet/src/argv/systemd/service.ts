import { errorOf, excerpt, warningOf } from '@kubeparse/core/internal';
import { gapOf } from '../../gaps.js';
import type { NodeFiles } from '../../options.js';
import { type FoundCommand, MAX_EXPANSION, type Report } from '../command.js';
import { findInvocation, findScript } from '../program.js';
import { readScript } from '../shell/script.js';
import { type Environment, environmentOf, sinceReset } from './environment.js';
import { expandSpecifiers, unknownSpecifierIn } from './specifiers.js';
import type { Setting } from './unit-file.js';
import { asInUnit, asInVariable, splitWords } from './words.js';

/** Marks before the program. `@` adds a word for argv[0], and `:` turns variables off. */
const PREFIXES = /^[-@:+!|]*/;

/** What the commands of a service are expanded with. */
interface Expansion extends Environment {
  /** How much text the variables have put into words. */
  expanded: number;
  readonly report: Report;
  readonly find: typeof findInvocation;
}

/**
 * The kubelet that a service runs, given the settings of its unit and drop-ins in their order.
 *
 * @param hasAllVariables False if the text may lack some `Environment` of the service.
 * @param find Finds another program than the kubelet.
 */
export function readService(
  settings: readonly Setting[],
  files: NodeFiles,
  report: Report,
  hasAllVariables = true,
  find = findInvocation,
): FoundCommand | undefined {
  const starts = sinceReset(settings, 'ExecStart');
  const start = starts.at(-1);
  if (!start) {
    const message =
      'there is no `ExecStart`; `systemctl cat kubelet` prints the unit with all its drop-ins';
    report(errorOf('unit/no-command', message));
    return undefined;
  }
  if (starts.length > 1) {
    const message =
      'systemd refuses a second `ExecStart`; put an empty `ExecStart=` before this one';
    report(errorOf('unit/several-commands', message, start.location));
  }

  const environment = environmentOf(settings, files, report);
  const isWhole = hasAllVariables && environment.isWhole;
  const expansion = { ...environment, isWhole, expanded: 0, report, find };
  // With Docker, `ExecStartPre` often starts the container, and `ExecStart` only follows its log.
  const containers = sinceReset(settings, 'ExecStartPre').filter(({ value }) =>
    /(?:docker|podman|nerdctl) run /.test(value),
  );
  const command = [start, ...containers].reduce<FoundCommand | undefined>(
    (found, setting) => found ?? readCommand(setting, expansion),
    undefined,
  );
  if (command) return command;
  const [program = ''] = start.words ?? splitWords(start.value, asInUnit).words;
  const message = `\`ExecStart\` runs ${excerpt(program)}, and its arguments name no kubelet; read /proc/PID/cmdline, or the log of k3s or rke2`;
  report(errorOf('command/not-found', message, start.location));
  return undefined;
}

function readCommand(setting: Setting, expansion: Expansion): FoundCommand | undefined {
  const { location } = setting;
  const { report, variables, isWhole, find } = expansion;
  const [first = '', ...rest] = setting.words ?? wordsOf(setting, expansion);
  const program = first.replace(PREFIXES, '');
  const prefixes = first.slice(0, first.length - program.length);
  const written = prefixes.includes('@') ? rest.slice(1) : rest;
  const unknownWords: string[] = [];
  const args = written.flatMap((word) => {
    const { words, isKnown } = prefixes.includes(':')
      ? { words: [word], isKnown: true }
      : expandVariables(word, setting, expansion);
    for (const one of words) {
      const hasSpecifier = [...expansion.specifiers].some((specifier) => one.includes(specifier));
      if (!isKnown || hasSpecifier) unknownWords.push(one);
    }
    return words;
  });
  const mayLackFlags = !isWhole && written.some((word) => word.includes('$'));
  const gap = mayLackFlags && {
    gap: gapOf(
      'unknown-value',
      'the variables of the service are not all known, and may hold more flags',
    ),
  };

  const script = findScript([program, ...args]);
  if (script !== undefined) {
    const known = Array.from(variables, ([name, value]) => [name, { values: [value] }] as const);
    const scope = { variables: new Map(known), expanded: expansion.expanded };
    const inner = readScript(script, { locate: () => location, scope, report, find }).at(-1);
    return inner && { ...inner, format: 'unit', ...gap };
  }
  const invocation = find([program, ...args]);
  if (!invocation) return undefined;
  const bare = invocation.argv.find((word) => /\$[A-Za-z_]/.test(word));
  if (bare !== undefined) {
    const flag = bare.startsWith('-') ? excerpt(bare.split('=', 1).join('')) : 'an argument';
    const message = `the \`$\` in ${flag} is not expanded: within a word systemd expands only \`\${NAME}\`, and within a variable nothing`;
    report(warningOf('command/unexpanded', message, location));
  }
  return { ...invocation, format: 'unit', ...location, unknownWords, ...gap };
}

function wordsOf({ value, location }: Setting, { report, specifiers }: Expansion): string[] {
  const { words, unterminated, semicolon = words.length } = splitWords(value, asInUnit);
  if (unterminated) {
    report(errorOf('command/unterminated-quote', 'a quote is never closed', location));
  }
  if (semicolon < words.length - 1) {
    const message =
      'a lone `;` starts a second command, which systemd refuses; write `\\;` for the character';
    report(errorOf('unit/several-commands', message, location));
  }
  return words.slice(0, semicolon).map((word) => {
    const unknown = unknownSpecifierIn(word);
    if (unknown === undefined)
      return word === '\\;' ? ';' : expandSpecifiers(word, location, report, specifiers);
    const message = `systemd refuses the unit, because \`${unknown}\` is not a specifier; a percent sign is \`%%\``;
    report(errorOf('unit/unknown-specifier', message, location));
    return word;
  });
}

/** A lone `$NAME` is any number of words; `${NAME}` is part of exactly one, even if it is empty. */
function expandVariables(
  word: string,
  { location }: Setting,
  expansion: Expansion,
): { words: string[]; isKnown: boolean } {
  let isKnown = true;
  function valueOf(name: string, isExpected: boolean): string {
    const value = expansion.variables.get(name);
    expansion.expanded += value?.length ?? 0;
    const isTooLong = expansion.expanded > MAX_EXPANSION;
    if (isTooLong || (value === undefined && isExpected)) {
      const cause = isTooLong ? 'makes the command longer than 16 MiB' : 'is not set';
      const message = `the variable ${excerpt(name)} ${cause}, and is read as empty`;
      expansion.report(warningOf('command/unexpanded', message, location));
      isKnown &&= expansion.isWhole && !isTooLong;
    }
    return isTooLong ? '' : (value ?? '');
  }
  // Units list lone variables for others to fill, so one that is not set is no surprise.
  const words = /^\$[^${]/.test(word)
    ? splitWords(valueOf(word.slice(1), false), asInVariable).words
    : [
        word.replace(/\$\$|\$\{(\w*)\}/g, (_, name?: string) =>
          name === undefined ? '$' : valueOf(name, true),
        ),
      ];
  return { words, isKnown };
}
