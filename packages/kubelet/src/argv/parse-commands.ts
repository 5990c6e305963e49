import { type Diagnostic, type Result, decodeText } from '@kubeparse/core';
import { resultOf, warningOf } from '@kubeparse/core/internal';
import { parseLog } from '@kubeparse/klog';
import { type Excerpt, wholeInput } from '../config/read/excerpt.js';
import type { NodeFiles } from '../options.js';
import {
  type CommandCode,
  type FoundCommand,
  type KubeletCommand,
  type Location,
  type Report,
  locationOf,
  noCommand,
  splitLines,
  toPublicCommand,
} from './command.js';
import { hasAnnouncement, toKubeletCommand } from './log-line.js';
import { splitAtFences, withoutPasteMarks } from './pasted.js';
import { readProcessList } from './process-list.js';
import { findInvocation } from './program.js';
import { readScript } from './shell/script.js';
import { readService } from './systemd/service.js';
import { looksLikeShow, readShownSettings } from './systemd/show.js';
import { readFailedStatus } from './systemd/status.js';
import { looksLikeUnit, readSettings } from './systemd/unit-file.js';
import { readWindowsCommands } from './windows.js';

/** What {@link parseKubeletCommands} may need besides the text. */
export interface ParseKubeletCommandsOptions {
  /** A name for the input, for commands and diagnostics to carry. */
  file?: string | undefined;
  /** The environment files that a unit names. */
  files?: NodeFiles | undefined;
}

/**
 * Finds the command line of each kubelet in a text, whichever of these it is: shell or Windows
 * commands, the output of `ps`, `/proc/PID/cmdline`, a log of k3s or rke2, a systemd unit, or the
 * output of `systemctl cat`, `show` or `status`. Finding none is an error. An environment file that
 * `files` lacks is a `unit/missing-file` whose `file` is its path; add it and call again.
 *
 * @example
 * ```ts
 * import { parseKubeletCommands } from 'kubeparse/kubelet';
 *
 * const result = parseKubeletCommands(`sudo kubelet --eviction-hard 'memory.available<5%' &`);
 * console.log(JSON.stringify(result.value?.[0]?.argv)); // ["--eviction-hard","memory.available<5%"]
 * ```
 * @category Find a command line
 */
export function parseKubeletCommands(
  input: string | Uint8Array,
  options: ParseKubeletCommandsOptions = {},
): Result<KubeletCommand[], CommandCode> {
  const diagnostics: Diagnostic<CommandCode>[] = [];
  const name = options.file !== undefined && { file: options.file };
  const report: Report = (diagnostic) => diagnostics.push({ ...name, ...diagnostic });
  const text = decodeText(input);
  const commands = hasAnnouncement(text)
    ? parseLog(text, { source: options.file }).flatMap((entry) => toKubeletCommand(entry) ?? [])
    : splitAtFences(withoutPasteMarks(wholeInput(text, options.file)))
        .flatMap((part) => findCommandsIn(part, options, report))
        .filter(({ tool }) => !tool);
  if (commands.length === 0 && !diagnostics.some(({ severity }) => severity === 'error')) {
    report(noCommand(/\S/.test(text)));
  }
  return resultOf(commands.map(toPublicCommand), diagnostics);
}

function findCommandsIn(
  { text, place }: Excerpt,
  options: ParseKubeletCommandsOptions,
  report: Report,
): FoundCommand[] {
  const reportInPlace: Report = (diagnostic) => {
    report(place(diagnostic));
  };
  return findCommands(text, options, reportInPlace).map(place);
}

/** The commands in a text that is not a log. */
export function findCommands(
  text: string,
  { file, files = {} }: ParseKubeletCommandsOptions,
  report: Report,
): FoundCommand[] {
  if (text.includes('\0')) {
    const words = text.split('\0');
    // Each argument ends in a NUL, and an editor may add a line break.
    if (words.at(-1)?.trim() === '') words.pop();
    const invocation = findInvocation(words);
    return invocation ? [{ ...invocation, format: 'cmdline', ...locationOf(file, 1) }] : [];
  }
  if (looksLikeUnit(text)) {
    const unit = looksLikeShow(text)
      ? readShownSettings(text, file)
      : { settings: readSettings(text, report, { file, isExact: false }), hasAllVariables: true };
    const command = readService(unit.settings, files, report, unit.hasAllVariables);
    return command ? [command] : [];
  }
  const lines = splitLines(text);
  const processes = readProcessList(lines, file, report);
  if (processes.length > 0) return processes;
  const failed = readFailedStatus(lines, file, report);
  if (failed.length > 0) return failed;
  const windows = readWindowsCommands(lines, file, report);
  if (windows.length > 0) return windows;
  const scope = { variables: new Map(), expanded: 0 };
  const locate = (line: number): Location => locationOf(file, line);
  const commands = readScript(lines.join('\n'), { locate, scope, report });
  if (commands.length > 0 && /^#![^\n]*\r\n/.test(text)) {
    const message = 'a shell cannot run a script with CRLF line ends; save it with LF';
    report(warningOf('command/broken-line', message, locate(1)));
  }
  return commands;
}
