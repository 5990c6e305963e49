// Command lines of cmd.exe and PowerShell, in which a backslash is part of a path.
import { excerpt, warningOf } from '@kubeparse/core/internal';
import { gapOf } from '../gaps.js';
import { type FoundCommand, type Report, locationOf } from './command.js';

export const DRIVE_PATH = /(?:^|[\s="'])[A-Za-z]:\\/;

/** The program, an optional closing quote, and then a flag or a variable. */
const PROGRAM = /(?:^|[\s\\/"'])(kubelet(?:\.exe)?)(\\?`?["'])?[ \t]+(?=["']?--?[a-z]|[$@%]\w)/i;
const COMMENT = /^\s*(?:#|::|@?rem\s)/i;
const CONTINUATION = /(?:[`^]|\s\\)[ \t]*$/;
const WORD = /(?:"[^"]*"?|'[^']*'?|\$\([^)]*\)?|[^\s"'])+/g;
const END_OF_COMMAND = /^(?:[|;&]|[\d*]?>|#)/;
/** A property in a list that PowerShell prints. It wraps a long value, and indents the rest. */
const PROPERTY = /^\s*\w+ +: /;
const CUT_MARK = /(?:\.\.\.|…)$/;
const VARIABLE = /\$[A-Za-z_({][\w:]*|%\w+%|^@\w+/;

/** The kubelets in Windows text: a script, a service's command, or flags with a drive's path. */
export function readWindowsCommands(
  lines: readonly string[],
  file: string | undefined,
  report: Report,
): FoundCommand[] {
  return statementsOf(lines).flatMap(({ text, line, isWrapped }, index): FoundCommand | [] => {
    const found = index === 0 && text.startsWith('--') ? { rest: text } : findProgram(text);
    if (!found || !(/kubelet\.exe/i.test(text) || DRIVE_PATH.test(text))) return [];
    const { rest, ...program } = found;
    const words: string[] = rest.match(WORD) ?? [];
    const end = words.findIndex((word) => END_OF_COMMAND.test(word));
    const argv = words.slice(0, end === -1 ? undefined : end).map(unquote);
    const location = locationOf(file, line);
    const isCut = CUT_MARK.test(text);
    if (isCut) argv.pop();
    const gap = `the command line is ${isCut ? 'cut off' : 'wrapped'}, so flags may be missing`;
    if (isCut || isWrapped)
      report(warningOf(isCut ? 'command/truncated' : 'command/wrapped', gap, location));
    const unknownWords = argv.filter((word) => VARIABLE.test(word));
    for (const name of new Set(unknownWords.map((word) => VARIABLE.exec(word)?.[0] ?? ''))) {
      const message = `the value of ${excerpt(name)} is not known; put it in, or read the command line of the process`;
      report(warningOf('command/unexpanded', message, location));
    }
    return {
      argv,
      ...program,
      format: 'windows',
      ...location,
      unknownWords,
      ...((isCut || isWrapped) && { gap: gapOf('partial-input', gap) }),
    };
  });
}

interface Statement {
  text: string;
  line: number;
  isWrapped: boolean;
}

/** Joins continued lines, and lines of flags, and leaves out comments. */
function statementsOf(lines: readonly string[]): Statement[] {
  const statements: Statement[] = [];
  let continues = false;
  for (const [index, line] of lines.entries()) {
    const text = line.replace(CONTINUATION, '').trim();
    if (COMMENT.test(line) || line.trim() === '') continue;
    const last = statements.at(-1);
    if (last && (continues || text.startsWith('--'))) {
      last.text += ` ${text}`;
    } else if (
      last &&
      line.startsWith('    ') &&
      PROPERTY.test(lines[last.line - 1] ?? '') &&
      !PROPERTY.test(line)
    ) {
      last.text += text;
      last.isWrapped = true;
    } else {
      statements.push({ text, line: index + 1, isWrapped: false });
    }
    continues = CONTINUATION.test(line);
  }
  return statements;
}

function findProgram(text: string): { program: string; rest: string } | undefined {
  const match = PROGRAM.exec(text);
  if (!match) return undefined;
  const [found, program = '', closingQuote] = match;
  const before = text.slice(0, match.index + 1);
  // In `nssm install kubelet C:\k\kubelet.exe`, the bare word is the name of the service.
  if (
    !/\.exe$/i.test(program) &&
    !/^\s*$|\\$/.test(text.slice(0, match.index + found.indexOf(program)))
  )
    return undefined;
  const rest = text.slice(match.index + found.length);
  // A service's command is one string, as in `binPath= "C:\k\kubelet.exe --v=2"`.
  const quotes = before.replace(/[`\\]"/g, '').split('"').length - 1 + Number(closingQuote === '"');
  if (quotes % 2 === 0) return { program, rest };
  const end = rest.search(/(?<![`\\"])"(?!")|(?<=[`\\]")"/);
  return { program, rest: rest.slice(0, end === -1 ? undefined : end).replace(/[`\\]"/g, '"') };
}

function unquote(word: string): string {
  return word.replace(/"([^"]*)"?|'([^']*)'?/g, '$1$2');
}
