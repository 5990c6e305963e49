import { statSync } from 'node:fs';
import type { Diagnostic } from '@kubeparse/core';
import { maskSecrets } from '@kubeparse/kubelet';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Context } from '../context.js';
import { parseComponents, readNodeComponents } from '../input/components.js';
import { isFolder } from '../input/folder.js';
import { type Input, inputsOf } from '../input/inputs.js';
import { type Node, createNodeDisk, isMissingFile } from '../input/kubelet-files.js';
import { readFolder } from '../input/kubelet-folder.js';
import {
  type Kubelets,
  type InputKubelets,
  parseOnNode,
  readKubelets,
  readUnit,
  withComponents,
} from '../input/kubelets.js';
import { findPipedInput } from '../input/piped.js';
import {
  type NamedKubelet,
  type PrintOptions,
  printDifferences,
  printKubelets,
  printUpgrades,
} from './kubelet-output.js';
import { versionArgument } from './version-argument.js';

interface KubeletOptions extends PrintOptions {
  kubernetesVersion?: string;
  root?: string;
  upgradeTo?: string;
  diff?: boolean;
}

const HELP = `
An input is a kubelet's log, config file, ConfigMap, systemd unit, environment file, command
line or ps row; its /configz, /flagz or /metrics; or the settings of kubeadm, Cluster API, kind,
EKS, Karpenter, k3s, rke2, Talos, OpenShift or GKE. A folder is read as a support bundle.
--upgrade-to also judges the control plane and kube-proxy that the inputs hold.

Examples:
  journalctl -u kubelet -b | kubeparse kubelet
  journalctl -u kubelet -b | kubeparse kubelet --upgrade-to 1.35
  systemctl cat kubelet | kubeparse kubelet --kubernetes-version 1.33
  kubeparse kubelet --root bundle/node-a --gates
  kubeparse kubelet --diff node-a.yaml node-b.yaml
  kubeparse kubelet -- --config=config.yaml --max-pods=58`;

export function addKubeletCommand(
  program: Command,
  context: Context,
  args: readonly string[],
): void {
  const command = program
    .command('kubelet')
    .description('show what a kubelet runs with, and what an upgrade would break')
    .usage('[options] [files...] [-- kubelet arguments]')
    .argument('[files...]', 'inputs in any of the forms below; - is standard input')
    .option(
      '--kubernetes-version <version>',
      'the version, where the input has none',
      versionArgument,
    )
    .option(
      '--root <dir>',
      "read the node's files under this directory; alone, its kubelet.service",
      directoryArgument,
    )
    .option('--vendor-build', "only warn of a vendor's flags, gates and labels (GKE, OpenShift)")
    .option(
      '--upgrade-to <version>',
      'list what stops this version, and what it changes',
      versionArgument,
    )
    .addOption(new Option('--diff', 'compare two inputs').conflicts('upgradeTo'))
    .option('--flags', "list a log's whole FLAG dump")
    .option('--gates', 'list the value of every feature gate that is known')
    .option('--show-secrets', 'do not mask header and password values')
    .option('--json', 'print a JSON array')
    .addHelpText('after', HELP);
  command.action(async (operands: string[], options: KubeletOptions) => {
    const { errorCount } = context;
    const inputs = await readInputs(operands, args, options, command, context);
    const empty = inputs.filter(
      ({ value = [], components = [] }) => value.length + components.length === 0,
    );
    // Of several rotated files only one holds the start, so no single file is to blame.
    const lacksKubelet = options.diff ? empty.length > 0 : empty.length === inputs.length;
    if (lacksKubelet && context.errorCount === errorCount) {
      const message = inputs.some(({ name }) => isFolder(name))
        ? 'no file in the folder shows the start or the settings of a kubelet'
        : 'no kubelet starts in this log: it is of another component, or begins after the start; `journalctl -u kubelet -b` goes back to the boot';
      context.fail(
        'cli/no-startup',
        message,
        inputs.length === 1 || options.diff ? empty[0]?.name : undefined,
      );
    }
    if (!lacksKubelet) reportMissingStarts(inputs, options, context);
    const groups = inputs.map((input) => named(input, inputs.length > 1));
    if (options.diff) await printDifferences(groups, options, context);
    else if (options.upgradeTo) {
      const components = inputs.flatMap((input) => input.components ?? []);
      await printUpgrades(groups.flat(), components, options.upgradeTo, options, context);
    } else await printKubelets(groups.flat(), options, context);
  });
}

/** A node that was not read must not pass an upgrade check along with the others. */
function reportMissingStarts(
  inputs: readonly InputKubelets[],
  { upgradeTo }: KubeletOptions,
  context: Context,
): void {
  const kubelets = inputs.flatMap(({ value = [] }) => value);
  const severity = upgradeTo === undefined ? 'warning' : 'error';
  for (const diagnostic of inputs.flatMap((input) => input.missingStarts?.(kubelets) ?? [])) {
    context.report({ ...diagnostic, severity, code: 'cli/no-startup' });
  }
}

function directoryArgument(path: string): string {
  try {
    if (statSync(path).isDirectory()) return path;
  } catch {
    // A path that is missing, or that leads through a file, gets the same answer.
  }
  throw new InvalidArgumentError('There is no such directory.');
}

async function readInputs(
  operands: readonly string[],
  args: readonly string[],
  { root, kubernetesVersion: version, vendorBuild, diff, upgradeTo }: KubeletOptions,
  command: Command,
  context: Context,
): Promise<InputKubelets[]> {
  // Commander gives the words after `--` as more operands.
  const words = args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
  const files = operands.slice(0, operands.length - words.length);
  if (diff && files.length + Math.sign(words.length) !== 2) {
    command.error('error: --diff needs two inputs');
  }
  const node: Node = {
    disk: createNodeDisk(root, context),
    hasRoot: root !== undefined,
    readsComponents: upgradeTo !== undefined,
    options: { version, vendorBuild },
  };
  const found: InputKubelets[] = [];
  function add(name: string, kubelets: Kubelets): void {
    for (const diagnostic of kubelets.diagnostics) report(diagnostic, context);
    found.push({ name, ...kubelets });
  }

  const open = (...paths: string[]): Input[] => inputsOf(paths, command, context);
  const isRootAlone = operands.length === 0 && root !== undefined;
  const piped = isRootAlone ? await findPipedInput(context) : undefined;
  const hasInputs = !isRootAlone && (files.length > 0 || words.length === 0);
  for (const input of hasInputs ? open(...files) : piped ? [piped] : []) {
    if (diff || !isFolder(input.name)) add(input.name, await readKubelets(input, node, context));
    else for (const one of await readFolder(input.name, node, open, context)) add(one.name, one);
  }
  if (words.length > 0) {
    const components = parseComponents({ argv: words }, undefined, node);
    const kubelets = parseOnNode({ argv: words }, undefined, node);
    add('the command line', withComponents(kubelets, components));
  }
  const onNode =
    node.hasRoot && node.readsComponents ? readNodeComponents(node) : { diagnostics: [] };
  if (isRootAlone && !piped) {
    add('kubelet.service', withComponents(readUnit('kubelet.service', node), onNode));
  } else if (onNode.diagnostics.length > 0 || onNode.value?.length) {
    add('--root', withComponents({ diagnostics: [] }, onNode));
  }
  return found;
}

/** Prints a diagnostic without a code frame, whose lines could show a secret. */
function report(found: Diagnostic, context: Context): void {
  const { path, ...diagnostic } = maskSecrets(found);
  const { code, message } = diagnostic;
  if (code === 'input/no-startup') return;
  const hint = isMissingFile(diagnostic) ? ' (it cannot be read here; see --root)' : '';
  const place = path !== undefined && !message.includes(`\`${path}\``) && { path };
  context.report({ ...diagnostic, ...place, message: message + hint });
}

/** A kubelet is called by its input, and by its line where the input can hold several. */
function named({ name, value = [] }: InputKubelets, hasOthers: boolean): NamedKubelet[] {
  return value.map((snapshot) => {
    const { form, file = name, line } = snapshot;
    const hasLine = line !== undefined && (value.length > 1 || form.endsWith('log'));
    const input = hasLine ? `${file}:${line}` : file;
    return snapshot.form === 'log' && hasOthers
      ? { ...snapshot, startup: { ...snapshot.startup, source: file }, input }
      : { ...snapshot, input };
  });
}
