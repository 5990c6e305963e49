// Finds the kubelet, or a tool that passes flags on to it, among the words of a command.
import type { FoundCommand } from './command.js';
import { asInVariable, splitWords } from './systemd/words.js';

/** The kubelet within a longer command. */
export type Invocation = Pick<FoundCommand, 'program' | 'argv' | 'tool' | 'version'>;

const KUBELET = /^kubelet(?:\.exe|-wrapper|[-_]v?\d[\d.]*)?$/;
/** An image whose entry point is the kubelet. */
const KUBELET_IMAGE = /^(?!\/)(?:[\w.:-]+\/)*kubelet(?:-amd64|-arm64)?(?::[\w.-]+)?(?:@\w+:\w+)?$/;
const SHELL = /^(?:ba|da|a|z)?sh$/;
/** Programs and shell keywords that run the rest of their arguments. */
const WRAPPER =
  /^(?:sudo|doas|env|exec|command|nohup|time|timeout|nice|ionice|chrt|taskset|numactl|setsid|stdbuf|chroot|nsenter|unshare|systemd-run|tini|dumb-init|hyperkube|kubenswrapper|kube-log-runner|go-runner)$/;
/** These put an image's name, which can be any word, before the command. */
const CONTAINER_TOOL = /^(?:docker|podman|nerdctl|ctr)$/;
/** Options of wrappers whose value is often the word `kubelet` or its directory. */
const NAMING_OPTION = /^(?:-[uvwh]|--(?:name|unit|user|volume|workdir|hostname|entrypoint))$/;
const ASSIGNMENT_OR_NUMBER = /^(?:\w+=|\d)/;
const MAX_IMAGE_LENGTH = 400;

const baseName = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

export const isFlag = (word = ''): boolean => /^--?[a-z]/.test(word);

/** Whether a word names the kubelet, and is not a flag or a mount that ends in its name. */
export const isKubelet = (word: string): boolean =>
  KUBELET.test(baseName(word)) && !/=|:\//.test(word);

/** The Kubernetes version in an image's tag or in a download's address. */
export const versionIn = (text: string): string | undefined =>
  /[:/](v1\.\d{1,3}\.\d{1,3})(?![\d.])/.exec(text)?.[1];

/**
 * The index of the program that a command ends up running, past assignments and wrappers. It is
 * the kubelet, its image or a shell, or else -1: `grep kubelet` runs none of them.
 */
function programIndex(words: readonly string[]): number {
  // This is a line of an environment file, such as `ARGS=--v=2 --root-dir /var/lib/kubelet`.
  if (/^\w+=--/.test(words[0] ?? '')) return -1;
  let inContainer = false;
  let hasKubeletEntry = false;
  for (const [index, word] of words.entries()) {
    const [before = '', after = ''] = [words[index - 1], words[index + 1]];
    const name = baseName(word);
    const entry = before === '--entrypoint' ? word : /^--entrypoint=(.*)/.exec(word)?.[1];
    hasKubeletEntry ||= entry !== undefined && isKubelet(entry);
    if (NAMING_OPTION.test(before)) continue;
    const isImage =
      inContainer &&
      word.length < MAX_IMAGE_LENGTH &&
      (KUBELET_IMAGE.test(word) || (hasKubeletEntry && /^\w[^=]*:[\w.-]+$/.test(word)));
    if (isImage ? !isKubelet(after) && !SHELL.test(baseName(after)) : isKubelet(word)) return index;
    if (SHELL.test(name)) return index;
    inContainer ||= CONTAINER_TOOL.test(name) && words.slice(index, index + 4).includes('run');
    const isOperand =
      index > 0 &&
      (word.startsWith('-') || before.startsWith('-') || baseName(before) === 'chroot');
    if (!inContainer && !isOperand && !WRAPPER.test(name) && !ASSIGNMENT_OR_NUMBER.test(word))
      break;
  }
  return -1;
}

/** The kubelet that a command runs, or the flags that it has a tool pass to one. */
export function findInvocation(words: readonly string[]): Invocation | undefined {
  const index = programIndex(words);
  const program = words[index];
  if (program === undefined || SHELL.test(baseName(program))) return findToolInvocation(words);
  const image = words
    .slice(Math.max(index - 1, 0), index + 1)
    .find((word) => !word.startsWith('-') && versionIn(word));
  const version = versionIn(image ?? '');
  return { program, argv: words.slice(index + 1), ...(version !== undefined && { version }) };
}

/**
 * k3s and rke2 take each flag with or without its dashes. A `+` or `-` after the name keeps their
 * own value beside it.
 */
export function fromKubeletArg(text: string): string {
  const [name = '', ...value] = text.replace(/^-+/, '').split('=');
  return `--${name.replace(/[+-]$/, '')}=${value.length > 0 ? value.join('=') : 'true'}`;
}

/** The flags in `--kubelet-extra-args`, split as systemd splits a variable. */
function passedFlags(words: readonly string[]): string[] | undefined {
  const extra = valuesOf('--kubelet-extra-args', words).at(-1);
  return extra === undefined ? undefined : splitWords(extra, asInVariable).words;
}

/** The `--kubelet-arg` of k3s and rke2, or the `--kubelet-extra-args` of bootstrap.sh and k0s. */
export function findToolInvocation(command: readonly string[]): Invocation | undefined {
  const [program = ''] = command;
  if (/^(?:echo|printf|grep|sed)$/.test(program)) return undefined;
  const passer = command.map(baseName).find((name) => name === 'bootstrap.sh' || name === 'k0s');
  const argv = passer === undefined ? undefined : passedFlags(command);
  if (argv) return { program, tool: passer === 'k0s' ? 'k0s' : 'eks', argv };
  if (!command.some((word) => /k3[sd]|rke2|^-s$/i.test(word))) return undefined;
  // The installer of k3s is `sh -s`, and takes the flags in one word: `INSTALL_K3S_EXEC="server --kubelet-arg=…"`.
  const words = command.flatMap((word) =>
    /^INSTALL_K3S_EXEC=|\s--kubelet-arg/.test(word)
      ? splitWords(word.replace(/^\w+=/, ''), asInVariable).words
      : word,
  );
  // k3d adds the nodes that a flag is for after an `@`.
  const args = valuesOf('--kubelet-arg', words).map((arg) =>
    arg.replace(/@(?:server|agent|all)\b.*/, ''),
  );
  if (args.length === 0) return undefined;
  const named = command.find((word) => /k3s|rke2/i.test(word)) ?? program;
  return { program: named, tool: 'k3s', argv: args.map(fromKubeletArg) };
}

function valuesOf(option: string, words: readonly string[]): string[] {
  return words.flatMap((word, index) => {
    if (word === option) return words[index + 1] ?? [];
    return word.startsWith(`${option}=`) ? word.slice(option.length + 1) : [];
  });
}

/** The script of a command like `sh -c SCRIPT`. */
export function findScript(words: readonly string[]): string | undefined {
  const index = programIndex(words);
  if (index === -1 || !SHELL.test(baseName(words[index] ?? ''))) return undefined;
  const option = words.findIndex((word, at) => at > index && /^-[a-z]{0,8}c[a-z]{0,8}$/.test(word));
  return option === -1 ? undefined : words[option + 1];
}

/**
 * Restores arguments that were printed with spaces between them and no quotes. A kubelet refuses
 * positional words, so in one that runs, a word after a complete flag is part of that flag's value.
 */
export function rejoinValues(words: readonly string[]): string[] {
  const argv: string[][] = [];
  let complete: string[] | undefined;
  for (const word of words) {
    if (complete && !isFlag(word) && !word.startsWith('$')) {
      complete.push(word);
    } else {
      argv.push([word]);
      complete = /^-[^=]*$|^\$/.test(word) ? undefined : argv.at(-1);
    }
  }
  return argv.map((parts) => parts.join(' '));
}
