// Components on a command line: in a unit, a script, a process list or a file of flags.
import type { Diagnostic } from '@kubeparse/core';
import { type CommandCode, type FoundCommand, locationOf, splitLines } from '../argv/command.js';
import { type Invocation, findScript, isFlag, versionIn } from '../argv/program.js';
import { readScript } from '../argv/shell/script.js';
import { readService } from '../argv/systemd/service.js';
import { looksLikeShow, readShownSettings } from '../argv/systemd/show.js';
import { looksLikeUnit, readSettings } from '../argv/systemd/unit-file.js';
import { asInVariable, splitWords } from '../argv/systemd/words.js';
import type { Excerpt } from '../config/read/excerpt.js';
import { originAt } from '../forms/form.js';
import { gapOf } from '../gaps.js';
import type { NodeFiles } from '../options.js';
import {
  COMPONENTS,
  type ComponentName,
  type FoundComponent,
  type ReportProblem,
} from './component.js';
import { componentsTaking } from './flag-table.js';
import { K3S_OPTIONS, fromToolArg, toolGap } from './tools.js';

/** These take a component's name without running it. */
const ONLY_NAMES =
  /^(?:[ep]?grep|echo|printf|sed|ps|kubectl|crictl|systemctl|journalctl|curl|wget|s?cp|mv|ln|rm|chmod|install|tar)$/;
const K3S_OPTION = /(?:^|[\s=])--kube-[a-z-]{5,18}-arg\b/;

/** The component that a path or an image names. */
export function componentNamed(word: string): ComponentName | undefined {
  const name = word
    .slice(word.lastIndexOf('/') + 1)
    .replace(/(?:-amd64|-arm64|\.exe)?(?:[:@].*)?$/s, '');
  return isFlag(word) ? undefined : COMPONENTS.find((component) => component === name);
}

/** The component that a command runs, past any wrapper or column of `ps`; or k3s with flags for one. */
export function findComponent(words: readonly string[]): Invocation | undefined {
  const index = words.findIndex(
    (word, at) =>
      componentNamed(word) &&
      /^(?:--|-v|\$|$)/.test(words[at + 1] ?? '') &&
      !/^--(?:name|unit|hostname|entrypoint)$/.test(words[at - 1] ?? ''),
  );
  const lead = index === -1 ? words.slice(0, 1) : words.slice(0, index);
  if (lead.some((word) => ONLY_NAMES.test(word))) return undefined;
  const program = words[index];
  if (program === undefined) {
    return findScript(words) === undefined ? findK3s(words) : undefined;
  }
  const version = versionIn(program) ?? versionIn(words[index - 1] ?? '');
  return { program, argv: words.slice(index + 1), ...(version !== undefined && { version }) };
}

export function readCommands(
  { text, file, place }: Excerpt,
  files: NodeFiles,
  report: ReportProblem,
): FoundComponent[] {
  const problems: Diagnostic<CommandCode>[] = [];
  const collect = (problem: Diagnostic<CommandCode>): void => void problems.push(problem);
  const found = findCommands(text, file, files, collect).flatMap(describeCommand).map(place);
  // The problems of any other command are not a component's.
  for (const problem of found.length > 0 ? problems : []) report(place(problem));
  return found;
}

function findCommands(
  text: string,
  file: string | undefined,
  files: NodeFiles,
  report: (problem: Diagnostic<CommandCode>) => void,
): FoundCommand[] {
  if (text.includes('\0')) {
    const invocation = findComponent(text.split('\0'));
    return invocation ? [{ ...invocation, format: 'cmdline', ...locationOf(file, 1) }] : [];
  }
  if (looksLikeUnit(text)) {
    const { settings, hasAllVariables } = looksLikeShow(text)
      ? readShownSettings(text, file)
      : { settings: readSettings(text, report, { file, isExact: false }), hasAllVariables: true };
    const command = readService(settings, files, report, hasAllVariables, findComponent);
    return command ? [command] : [];
  }
  const lines = splitLines(text);
  return readScript(lines.join('\n'), {
    locate: (line) => locationOf(file, line),
    scope: { variables: new Map(), expanded: 0 },
    report,
    find: findComponent,
  }).map((command) =>
    /^[\s│├└─]*(?:\S+\s+)?\d+\s/.test(lines[command.line - 1] ?? '')
      ? {
          ...command,
          format: 'ps',
          gap: gapOf('partial-input', 'a row of a process list may be cut off'),
        }
      : command,
  );
}

export function describeCommand(command: FoundCommand): FoundComponent[] {
  const { program, argv, format, version, gap, file = '' } = command;
  if (program === 'k3s') return describeK3s(command);
  const fitting = program === undefined ? componentsTaking(argv) : [];
  const component = fitting.length === 1 ? fitting[0] : componentNamed(program ?? file);
  // In a script, a name alone is prose, and `--version` starts nothing.
  const isIdle = argv.every((word) => /^--(?:version|help)$/.test(word)) && gap === undefined;
  if (!component || (format === 'shell' && isIdle)) return [];
  const form = format === 'unit' ? 'unit' : format === 'shell' ? 'command' : 'process';
  return [{ component, form, ...originAt(command), version, argv, gaps: gap ? [gap] : [] }];
}

function findK3s(command: readonly string[]): Invocation | undefined {
  // The installer takes the flags in one word.
  const words = command.flatMap((word) =>
    K3S_OPTION.test(word) && !/^--kube-\S*$/.test(word)
      ? splitWords(word.replace(/^(?:\w+|--k3s-arg)=/, ''), asInVariable).words
      : word,
  );
  const start = words.findIndex((word) => isFlag(word) && K3S_OPTION.test(word));
  return start === -1 ? undefined : { program: 'k3s', argv: words.slice(start) };
}

function describeK3s(command: FoundCommand): FoundComponent[] {
  const words = command.argv;
  return COMPONENTS.flatMap((component, column) => {
    const options = (K3S_OPTIONS[column] ?? '').split(' ').map((name) => `--${name}`);
    const argv = words
      .flatMap((word, index) => {
        const [name = ''] = word.split('=', 1);
        if (!options.includes(name)) return [];
        return name === word ? (words[index + 1] ?? []) : word.slice(name.length + 1);
      })
      // k3d names nodes after an `@`.
      .map((arg) => fromToolArg(arg.replace(/@(?:server|agent|all)\b.*/s, '')));
    const gaps = [toolGap('k3s or rke2')];
    return argv.length > 0 ? { component, form: 'tool', ...originAt(command), argv, gaps } : [];
  });
}
