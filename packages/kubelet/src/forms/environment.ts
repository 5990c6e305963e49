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
import { isKubeletFlag } from '../startup/lines/flags.js';
import { type Found, type ReadContext, originAt } from './form.js';
import { withoutPlaceholders } from './placeholders.js';

const GAP = 'the unit that uses these variables may add flags and a config file';
/** The first line that is not a comment. */
const FIRST_STATEMENT = /^[ \t]*[^\s#;].*/m;

/** An environment file, or a drop-in that has `Environment=` and no `ExecStart`. */
export function readEnvironment(input: Excerpt, { files }: ReadContext): Found | undefined {
  const { text, file, place } = input;
  const diagnostics: Diagnostic<CommandCode>[] = [];
  const report: Report = (found) => diagnostics.push(place({ ...originAt({ file }), ...found }));
  let variables: Map<string, string>;
  if (/^[ \t]*ExecStart=./m.test(text)) return undefined;
  if (/^[ \t]*Environment=/m.test(text)) {
    ({ variables } = environmentOf(
      readSettings(text, report, { file, isExact: false }),
      files,
      report,
    ));
  } else if (/^\s*(?:export )?\w+ ?=/.test(FIRST_STATEMENT.exec(text)?.[0] ?? '')) {
    variables = variablesIn(input, report);
  } else {
    return undefined;
  }

  const lists = Array.from(variables, ([name, value]) => ({
    name,
    words: splitWords(value, DRIVE_PATH.test(value) ? asInWindows : asInVariable).words,
  })).filter(({ name, words }) => holdsKubeletFlags(name, words));
  if (lists.length === 0) return undefined;
  const kubelet = withoutPlaceholders({
    form: 'environment',
    ...place({ ...originAt({ file }), line: 1 }),
    argv: lists.flatMap(({ words }) => words),
    gaps: [GAP],
    // kubeadm rewrites its own file, and no drop-in.
    kubeadmArgs: /^KUBELET_KUBEADM_ARGS=/m.test(text)
      ? variables.get('KUBELET_KUBEADM_ARGS')
      : undefined,
    diagnostics,
  });
  return { kubelets: [kubelet], diagnostics: [] };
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
  if (first === undefined) return /KUBELET\w*_(?:ARGS|OPTS|FLAGS)$/.test(name);
  if (!/^(?:-|\$\{?\w*(?:ARGS|OPTS|FLAGS))/.test(first)) return false;
  const isOwn = (word: string): boolean => word.startsWith('--') && isKubeletFlag(word.slice(2));
  return name.includes('KUBELET') || words.some(isOwn);
}
