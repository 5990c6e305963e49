import type { Diagnostic } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import type { Gap } from '../gaps.js';

/** What can be wrong with a command line or a unit. Later releases may add codes. */
export type CommandCode =
  | 'command/not-found'
  | 'command/unterminated-quote'
  | 'command/unexpanded'
  | 'command/conditional'
  | 'command/unquoted'
  | 'command/broken-line'
  | 'command/truncated'
  | 'command/wrapped'
  | 'unit/not-found'
  | 'unit/missing-file'
  | 'unit/no-command'
  | 'unit/several-commands'
  | 'unit/unknown-specifier'
  | 'unit/ignored';

/** One kubelet's command line, after whatever a shell or systemd does to it. */
export interface KubeletCommand {
  /** The arguments without the program and its wrappers, as `resolveConfig` takes them. */
  argv: string[];
  /** The kubelet's path or name as written; absent where only flags were given. */
  program?: string;
  /** The kind of text that it was read from. Later releases may add kinds. */
  format: 'shell' | 'ps' | 'cmdline' | 'log' | 'unit' | 'windows';
  /** The process, where a `ps` row or a log's wrapper says. */
  pid?: number;
  /** The file that it stands in, if that has a name; for a unit, the one whose `ExecStart` won. */
  file?: string;
  /** The line on which it starts. */
  line: number;
}

/** A command, with what a snapshot needs to know about it. */
export interface FoundCommand extends KubeletCommand {
  /** The tool that passes `argv` on to a kubelet, together with flags of its own. */
  tool?: 'k3s' | 'k0s' | 'eks';
  /** The version in the tag of the kubelet's image. */
  version?: string;
  /** The words of `argv` that hold a variable whose value is not known. */
  unknownWords?: string[];
  /** Why `argv` may lack flags. */
  gap?: Gap;
}

export function toPublicCommand({
  tool,
  version,
  unknownWords,
  gap,
  ...command
}: FoundCommand): KubeletCommand {
  return command;
}

export function noCommand(hasText: boolean): Diagnostic<CommandCode> {
  const cause = hasText ? 'no command in this text runs a kubelet' : 'the text is empty';
  const message = `${cause}; \`ps -ww -C kubelet -o pid,args\` or \`systemctl cat kubelet\` prints a command`;
  return errorOf('command/not-found', message);
}

/** Where a piece of text stands. */
export interface Location {
  file?: string;
  line: number;
}

/** Takes the diagnostics of a reader. */
export type Report = (diagnostic: Diagnostic<CommandCode>) => void;

export const locationOf = (file: string | undefined, line: number): Location =>
  file === undefined ? { line } : { file, line };

/** Variables can double in size with each line, so their total is bounded. Linux takes 2 MiB. */
export const MAX_EXPANSION = 16 * 2 ** 20;

export const splitLines = (text: string): string[] => text.split(/\r\n|[\r\n]/);
