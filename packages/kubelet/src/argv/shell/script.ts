import { errorOf, excerpt, warningOf } from '@kubeparse/core/internal';
import { gapOf } from '../../gaps.js';
import type { FoundCommand, Location, Report } from '../command.js';
import { findInvocation, findScript, isFlag } from '../program.js';
import { createBlockTracker } from './blocks.js';
import { splitHereDocuments } from './here-documents.js';
import { type SimpleCommand, splitCommands } from './lexer.js';
import { type Doubts, type Scope, createDoubts, expandWord } from './variables.js';

/** Where a script stands and what it inherits. */
export interface ScriptContext {
  /** The place of a line of the script. */
  locate(line: number): Location;
  scope: Scope;
  report: Report;
  /** Finds the program among a command's words. Default: the kubelet. */
  find?: typeof findInvocation;
}

/** What a terminal shows before a pasted command: `$ `, `root@node:~# `, `[core@node ~]$ `. */
export const PROMPT = /^(?:\$|\[?[\w.-]{1,32}@[^\n$#]{1,200}[$#]) /gm;
/** How many levels of `sh -c` are followed. */
export const MAX_SHELL_DEPTH = 4;

/** The kubelets that shell text starts. Flags with no program before them count as one. */
export function readScript(text: string, context: ScriptContext, depth = 0): FoundCommand[] {
  const { rest, documents } = splitHereDocuments(text.replace(PROMPT, ''));
  const commands = readCommands(rest, context, depth);
  if (commands.length > 0 || depth > 0) return commands;
  // `ssh node <<EOF` runs its lines in another shell.
  return documents.flatMap(({ text: inner, linesBefore }) => {
    const locate = (line: number): Location => context.locate(linesBefore + line);
    const scope = { variables: new Map(), expanded: context.scope.expanded };
    const found = readScript(inner, { ...context, locate, scope }, 1);
    context.scope.expanded = scope.expanded;
    return found.filter(({ program }) => program !== undefined);
  });
}

function readCommands(text: string, context: ScriptContext, depth: number): FoundCommand[] {
  const commands: FoundCommand[] = [];
  const blocks = createBlockTracker(text, context.scope);
  let open: FoundCommand | undefined;
  for (const [index, simple] of splitCommands(text).entries()) {
    const written = blocks.follow(simple);
    if (!written) continue;
    const doubts = createDoubts();
    const words = written.flatMap((word) => expandWord(word, context.scope, doubts));
    const location = context.locate(simple.line);
    const warn = (code: 'command/broken-line' | 'command/unquoted', message: string): void => {
      // A file of flags, one on each line, is not read by a shell.
      if (open?.program !== undefined) context.report(warningOf(code, message, location));
    };

    if (open && isFlag(words[0]) && !open.tool) {
      for (const word of words) open.argv.push(word);
      warn(
        'command/broken-line',
        'this line is read as more flags, but a shell would not: the line before lacks its `\\`',
      );
    } else {
      const invocation =
        index === 0 && isFlag(words[0]) ? { argv: words } : (context.find ?? findInvocation)(words);
      // `kubelet [flags]` and `kubelet is not running` are prose.
      const [first] = invocation?.argv ?? [];
      const isCommand = first === undefined || isFlag(first) || doubts.unknownWords.includes(first);
      open = invocation && isCommand ? { ...invocation, format: 'shell', ...location } : undefined;
      if (open) commands.push(open);
    }
    if (simple.keptOperator !== undefined) {
      const message = `\`${simple.keptOperator}\` is read as part of a value, but a shell needs it quoted`;
      warn('command/unquoted', message);
    }
    if (simple.hasSpaceAfterBackslash) {
      const message =
        'a shell ends this command early: one of its lines has whitespace after the `\\`';
      warn('command/broken-line', message);
    }

    const script = open || depth === MAX_SHELL_DEPTH ? undefined : findScript(words);
    const inner = { ...context, locate: () => location };
    const nested = script === undefined ? [] : readScript(script, inner, depth + 1);
    for (const command of nested) commands.push(command);
    const affected = open ? [open] : nested;
    if (affected.length > 0) reportDoubts(simple, doubts, location, context.report);
    for (const command of affected) noteDoubts(command, doubts);
  }
  return commands;
}

function noteDoubts(command: FoundCommand, doubts: Doubts): void {
  if (doubts.unknownWords.length > 0) {
    // A tool passes on only a piece of one of its own words.
    const words = command.tool
      ? command.argv.filter((word) => /[$`]/.test(word))
      : doubts.unknownWords;
    for (const word of words) (command.unknownWords ??= []).push(word);
  }
  if (doubts.hasDroppedWord)
    command.gap = gapOf('unknown-value', 'a variable whose value is not known may hold more flags');
  else if (doubts.conditional.length > 0)
    command.gap ??= gapOf('unknown-value', 'the flags depend on how the script runs');
}

function reportDoubts(
  { unterminated }: SimpleCommand,
  { unknown, conditional }: Doubts,
  location: Location,
  report: Report,
): void {
  if (unterminated) {
    report(errorOf('command/unterminated-quote', 'a quote or bracket is never closed', location));
  }
  for (const expansion of new Set(unknown)) {
    const message = `the value of ${excerpt(expansion)} is not known; put it in, or read /proc/PID/cmdline`;
    report(warningOf('command/unexpanded', message, location));
  }
  for (const name of new Set(conditional)) {
    const message = `a condition, a function or another file may give ${excerpt(name)} another value; its last assignment above is used`;
    report(warningOf('command/conditional', message, location));
  }
}
