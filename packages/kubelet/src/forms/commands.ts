// Command lines: in a unit, a script, a process list or a file of flags.
import type { Diagnostic } from '@kubeparse/core';
import type { CommandCode, FoundCommand } from '../argv/command.js';
import { findCommands } from '../argv/parse-commands.js';
import type { Excerpt } from '../config/read/excerpt.js';
import { componentsTaking } from '../control-plane/flag-table.js';
import {
  type FoundKubelets,
  type KubeletOrigin,
  type ReadContext,
  type SettingsDescription,
  originAt,
} from './form.js';
import { withoutPlaceholders } from './placeholders.js';
import { BOOTSTRAP, K0S, K3S } from './tool-rows.js';
import { applyRules, stripFlags } from './tool-rules.js';

const FORMS: Readonly<Record<FoundCommand['format'], SettingsDescription['form']>> = {
  shell: 'command',
  windows: 'command',
  ps: 'process',
  cmdline: 'process',
  unit: 'unit',
  log: 'k3s-log',
};
const TOOL_RULES = { k3s: K3S, k0s: K0S, eks: BOOTSTRAP };
/** rke2 gives every kubelet this flag, so it tells its log from that of k3s. */
const RKE2_FLAG = '--log-file-max-size=';

export function readCommands(
  input: Excerpt,
  context: Omit<ReadContext, 'readInner'>,
): FoundKubelets | undefined {
  const { text, file, place } = input;
  const diagnostics: Diagnostic<CommandCode>[] = [];
  const report = (found: Diagnostic<CommandCode>): void => {
    diagnostics.push({ ...originAt({ file }), ...found });
  };
  const all = findCommands(text, { file, files: context.files }, report);
  const commands = all.filter(startsKubelet);
  if (commands.length === 0) {
    const errors = diagnostics.filter(({ severity }) => severity === 'error');
    return errors.length > 0 ? { kubelets: [], diagnostics: diagnostics.map(place) } : undefined;
  }
  const ownedBy = new Map(all.map((command) => [command, [] as Diagnostic<CommandCode>[]]));
  const byLine = new Map(all.map((command) => [command.line, command]));
  let owner = all[0];
  for (const diagnostic of diagnostics) {
    // Diagnostics come in the order of the commands, each command's first on the command's own line.
    owner = byLine.get(diagnostic.line ?? 0) ?? owner;
    if (owner) ownedBy.get(owner)?.push(place(diagnostic));
  }
  const kubelets = commands.map((command) => {
    const { line } = place({
      ...originAt({ file }),
      line: command.file === file ? command.line : 1,
    });
    return describeCommand(command, originAt({ file, line }), ownedBy.get(command) ?? []);
  });
  return { kubelets, diagnostics: [] };
}

/** In a script, `kubelet` alone is a word of prose, and `kubelet --version` starts nothing. */
function startsKubelet({ format, program, argv, gap }: FoundCommand): boolean {
  if (program === undefined && componentsTaking(argv).length > 0) return false;
  if (format !== 'shell' && format !== 'windows') return true;
  return gap !== undefined || !argv.every((word) => /^(?:--version|--help|-h)$/.test(word));
}

export function describeCommand(
  { format, tool, program = '', argv, unknownWords = [], version, gap }: FoundCommand,
  origin: KubeletOrigin,
  diagnostics: SettingsDescription['diagnostics'],
): SettingsDescription {
  const isWindows = format === 'windows' || /\.exe$/i.test(program);
  const kubelet: SettingsDescription = {
    form: FORMS[format],
    ...origin,
    ...(version !== undefined && { version }),
    ...(isWindows && { node: { os: 'windows' } }),
    argv,
    unknownWords,
    gaps: gap === undefined ? [] : [gap],
    diagnostics,
  };
  if (format === 'log') {
    const line = argv.join(' ');
    const isRke2 = line.includes(RKE2_FLAG) && !line.includes('/rancher/k3s/');
    return stripFlags(K3S, kubelet, isRke2 ? 'rke2' : 'k3s');
  }
  const filled = format === 'shell' ? withoutQuotedVariables(kubelet) : kubelet;
  return tool ? applyRules(TOOL_RULES[tool], filled, program) : filled;
}

/** Terraform fills in `${…}` before a shell reads the script, so quotes do not protect it. */
function withoutQuotedVariables(kubelet: SettingsDescription): SettingsDescription {
  const { argv = [] } = kubelet;
  const unknown = new Set(kubelet.unknownWords);
  const quoted = argv.filter((word) => word.includes('${') && !unknown.has(word));
  return { ...withoutPlaceholders({ ...kubelet, argv: quoted }), argv };
}
