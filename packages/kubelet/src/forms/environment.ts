// Variables that a unit puts on the kubelet's command line, read without that unit.
import type { Diagnostic } from '@kubeparse/core';
import { warningOf } from '@kubeparse/core/internal';
import { type CommandCode, type Report, locationOf } from '../argv/command.js';
import { readEnvironmentFile } from '../argv/systemd/environment-file.js';
import { environmentOf } from '../argv/systemd/environment.js';
import { readSettings } from '../argv/systemd/unit-file.js';
import { asInVariable, asInWindows, splitWords } from '../argv/systemd/words.js';
import { DRIVE_PATH } from '../argv/windows.js';
import type { Excerpt } from '../config/read/excerpt.js';
import { UNKNOWN_MARK } from '../files/written.js';
import { gapOf } from '../gaps.js';
import type { NodeFiles } from '../options.js';
import { isKubeletFlag } from '../startup/lines/flags.js';
import { type FoundKubelets, type ReadContext, originAt } from './form.js';
import { withoutPlaceholders } from './placeholders.js';

const GAP = /* @__PURE__ */ gapOf(
  'unread-file',
  'the unit that uses these variables may add flags and a config file',
);
const KUBELET_VARIABLE = /KUBELET\w*_(?:ARGS|OPTS|FLAGS)$/;
/** The first line that is not a comment. */
export const FIRST_STATEMENT = /^[ \t]*[^\s#;].*/m;

/** An environment file, or a drop-in that has `Environment=` and no `ExecStart`. */
export function readEnvironment(input: Excerpt, { files }: ReadContext): FoundKubelets | undefined {
  return readEnvironments([input], files);
}

/** The variables of several such files, of which the later ones win. */
export function readEnvironments(
  inputs: readonly Excerpt[],
  files: NodeFiles,
): FoundKubelets | undefined {
  const diagnostics: Diagnostic<CommandCode>[] = [];
  const variables = new Map(
    inputs.flatMap((input) => [
      ...variablesOf(input, files, (found) => {
        diagnostics.push(input.place({ ...originAt({ file: input.file }), ...found }));
      }),
    ]),
  );
  const lists = Array.from(variables, ([name, value]) => ({
    name,
    words: splitWords(value, DRIVE_PATH.test(value) ? asInWindows : asInVariable).words,
  })).filter(({ name, words }) => holdsKubeletFlags(name, words));
  const [first] = inputs;
  if (!first || lists.length === 0) return undefined;
  // Units put the variable that is meant for users last.
  lists.sort((a, b) => Number(a.name.includes('EXTRA')) - Number(b.name.includes('EXTRA')));
  const kubelet = withoutPlaceholders({
    form: 'environment',
    ...first.place({ ...originAt({ file: first.file }), line: 1 }),
    argv: lists.flatMap(({ words }) => words),
    gaps: [GAP],
    // kubeadm rewrites its own file, and no drop-in.
    kubeadmArgs: inputs.some(({ text }) => /^KUBELET_KUBEADM_ARGS=/m.test(text))
      ? variables.get('KUBELET_KUBEADM_ARGS')
      : undefined,
    diagnostics,
  });
  return { kubelets: [kubelet], diagnostics: [] };
}

function variablesOf(input: Excerpt, files: NodeFiles, report: Report): Map<string, string> {
  const { text, file } = input;
  if (/^[ \t]*ExecStart=./m.test(text)) return new Map();
  if (/^[ \t]*Environment=/m.test(text)) {
    const settings = readSettings(text, report, { file, isExact: false });
    return environmentOf(settings, files, report).variables;
  }
  const isAssignment = /^\s*(?:export )?\w+ ?=/.test(FIRST_STATEMENT.exec(text)?.[0] ?? '');
  return isAssignment ? variablesIn(input, report) : new Map<string, string>();
}

function variablesIn({ text, file }: Excerpt, report: Report): Map<string, string> {
  const variables = new Map<string, string>();
  for (const { name, value, line } of readEnvironmentFile(text, file, report)) {
    const bare = name.replace(/^export +/, '');
    if (/^\w+$/.test(bare)) variables.set(bare, value);
    if (/^\w+$/.test(name)) continue;
    const message =
      bare === name
        ? 'systemd ignores this line: an environment file has only `NAME=value` lines'
        : 'only a shell reads this line: systemd ignores a line with `export`';
    if (bare === name || bare.includes('KUBELET'))
      report(warningOf('unit/ignored', message, locationOf(file, line)));
  }
  return variables;
}

function holdsKubeletFlags(name: string, words: readonly string[]): boolean {
  const [first] = words;
  if (first === undefined) return KUBELET_VARIABLE.test(name);
  if (UNKNOWN_MARK.test(first) && KUBELET_VARIABLE.test(name)) return true;
  if (!/^(?:-|\$\{?\w*(?:ARGS|OPTS|FLAGS))/.test(first)) return false;
  const isOwn = (word: string): boolean => word.startsWith('--') && isKubeletFlag(word.slice(2));
  return name.includes('KUBELET') || words.some(isOwn);
}
