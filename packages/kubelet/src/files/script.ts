// Follows what a shell script writes into files. Nothing is run.
import { MAX_EXPANSION, splitLines } from '../argv/command.js';
import { findScript } from '../argv/program.js';
import { createBlockTracker } from '../argv/shell/blocks.js';
import { type HereDocument, splitHereDocuments } from '../argv/shell/here-documents.js';
import { type Piece, type SimpleCommand, splitCommands } from '../argv/shell/lexer.js';
import { MAX_SHELL_DEPTH, PROMPT } from '../argv/shell/script.js';
import { type Scope, createDoubts, expandWord } from '../argv/shell/variables.js';
import { type Excerpt, excerptAfter, excerptAt, joinExcerpts } from '../config/read/excerpt.js';
import { type Program, editsUnknownFile, filesChangedBy, outputOf, programOf } from './programs.js';
import { ANY_FILE, type Disk, type WrittenFile, markUnknown, unknownAt } from './written.js';

/** What a script has besides the files that it writes. */
export interface ScriptRest {
  /** Its commands, without the texts that they write. */
  readonly commands: Excerpt;
  /** The here-documents that go to a program, such as `ssh` or `kind`. */
  readonly texts: readonly Excerpt[];
}

/** What a script hands to the one that it runs with `sh -c`. */
interface Shell {
  readonly disk: Disk;
  readonly scope: Scope;
  readonly depth: number;
  readonly stdin?: WrittenFile | undefined;
  readonly isConditional?: boolean;
}

/** An escape or an expansion in a here-document whose delimiter has no quotes. */
const EXPANSION =
  /\\([\\$`])|\$\((?:[^()\n]|\([^()\n]{0,200}\)){0,400}\)|`[^`\n]{0,400}`|\$\{[^}\n]{0,200}\}|\$(?:[A-Za-z_]\w*|[\d@*])/g;
const STANDARD_OUTPUT = /^[1&]?>>?$/;
/** What follows one of these with `&&` may well not run. */
const TEST = /^(?:\[\[?|test|grep|which)$/;
/** Any other file that a script removes, such as kubeadm's, has done its work by then. */
const READ_AT_START = /\.service(?:\.d\/.*)?$|\/(?:default|sysconfig)\/[^/]+$|\.conf$/;

export function runScript(script: Excerpt, disk: Disk): ScriptRest {
  return run(script, { disk, scope: { variables: new Map(), expanded: 0 }, depth: 0 });
}

function run(script: Excerpt, shell: Shell): ScriptRest {
  const { disk, scope, depth } = shell;
  const source = splitLines(script.text).join('\n').replace(PROMPT, '');
  const { rest, documents } = splitHereDocuments(source);
  const blocks = createBlockTracker(rest, scope);
  const waiting = documents.toReversed();
  const texts = new Set<Excerpt>();
  const printers: SimpleCommand[] = [];
  let previous: { name: string; output: WrittenFile; isGuarded: boolean } | undefined;

  function takeDocument({ line }: SimpleCommand): Excerpt | undefined {
    let document = waiting.pop();
    for (; document && document.linesBefore < line; document = waiting.pop()) keep(document);
    return document && keep(document);
  }

  function keep(document: HereDocument): Excerpt {
    const text = excerptAfter(script, document.linesBefore, expandDocument(document, scope));
    texts.add(text);
    return text;
  }

  for (const command of splitCommands(rest)) {
    const { operators, redirections } = command;
    // A variable keeps the marks of its unknown parts, and so the rest of its value stays known.
    const marked = { ...command, words: command.words.map((word) => withMarks(word, scope)) };
    const words = (blocks.follow(marked) ?? []).flatMap((word) => expand(word, scope));
    const program = programOf(words);
    const here = excerptAt(script, command.line, '');
    const piped = operators === '|' ? previous : undefined;
    const isGuarded =
      operators.includes('||') ||
      (operators === '&&' && TEST.test(previous?.name ?? '')) ||
      (/^(?:&&|\|)$/.test(operators) && previous?.isGuarded === true);
    const isConditional = isGuarded || blocks.isInside() || shell.isConditional === true;

    const canRead = scope.expanded <= MAX_EXPANSION;
    let stdin = piped?.output ?? shell.stdin;
    const outputs: { path: string; append: boolean }[] = [];
    for (const { operator, word } of redirections) {
      const target = expand(word, scope).join(' ');
      if (operator === '<<') stdin = takeDocument(command);
      else if (operator === '<<<') stdin = { ...here, text: `${target}\n` };
      else if (operator === '<') stdin = canRead ? disk.read(target) : undefined;
      else if (STANDARD_OUTPUT.test(operator))
        outputs.push({ path: target, append: operator.endsWith('>>') });
    }
    if (program.name === 'tee') {
      const append = program.args.some((word) => /^(?:-[a-z]?a|--append)/.test(word));
      for (const path of program.operands) outputs.push({ path, append });
    }

    function write(path: string, content: WrittenFile, append = false): void {
      if (path === '' || path.startsWith('/dev/')) return;
      scope.expanded += content.text.length;
      const doubt = content.doubt ?? (isConditional ? 'conditional' : undefined);
      const isTooLong = scope.expanded > MAX_EXPANSION;
      disk.write(path, isTooLong ? unknownAt(here) : { ...content, doubt }, append);
      texts.delete(content);
    }
    const output = (canRead ? printedBy(program, stdin, here, disk) : undefined) ?? unknownAt(here);
    scope.expanded += output.text.length;
    for (const { path, append } of outputs) write(path, output, append);
    for (const path of filesChangedBy(program)) write(path, unknownAt(here));
    if (editsUnknownFile(program)) write(ANY_FILE, unknownAt(here));
    if (canRead) moveFiles(program, here, disk, write);

    const inner = depth < MAX_SHELL_DEPTH ? findScript(words) : undefined;
    if (inner !== undefined) {
      run({ ...here, text: inner }, { ...shell, depth: depth + 1, stdin, isConditional });
      if (stdin && /^\s*(?:cat|tee) [^|]*$/.test(inner)) texts.delete(stdin);
    }
    if (/^(?:echo|printf)$/.test(program.name) || inner?.includes('<<')) printers.push(command);
    previous = { name: program.name, output, isGuarded };
  }
  for (const document of waiting.reverse()) keep(document);
  return { commands: { ...script, text: withoutCommands(rest, printers) }, texts: [...texts] };
}

function printedBy(
  program: Program,
  stdin: WrittenFile | undefined,
  here: Excerpt,
  disk: Disk,
): WrittenFile | undefined {
  const { name, operands } = program;
  if (name === 'tee' || (name === 'cat' && operands.length === 0)) return stdin;
  if (name === 'cat') return operands.length === 1 ? disk.read(operands.join('')) : undefined;
  const text = outputOf(program, stdin?.doubt === 'unknown' ? undefined : stdin?.text);
  return text === undefined ? undefined : { ...here, text };
}

function moveFiles(
  { name, operands }: Program,
  here: Excerpt,
  disk: Disk,
  write: (path: string, content: WrittenFile) => void,
): void {
  if (name === 'rm') {
    for (const path of operands) if (READ_AT_START.test(path)) write(path, here);
  }
  if (!/^(?:cp|mv|install|ln)$/.test(name)) return;
  const target = operands.at(-1) ?? '';
  // A number is the mode that `install` gives the file.
  const sources = operands.slice(0, -1).filter((word) => !/^(?:\d+|root)$/.test(word));
  const isDirectory = sources.length > 1 || /(?:\/|\.d|\/system)$/.test(target);
  for (const source of sources) {
    const path = isDirectory ? `${target}/${source.slice(source.lastIndexOf('/') + 1)}` : target;
    const content = disk.read(source);
    // A backup is not one more kubelet, and neither is the draft of a file that is put in place.
    if (/[.-](?:bak|backup|orig|old)$/.test(path)) continue;
    write(path, content ?? unknownAt(here));
    if (content && (name === 'mv' || /^\/tmp\/|^[^/]/.test(source))) disk.write(source, here);
  }
}

/** The value of an expansion; nothing if only the running shell knows it. */
function valueOf(expansion: string, scope: Scope): string | undefined {
  const doubts = createDoubts();
  const words = expandWord([{ text: expansion, expands: true, quoted: true }], scope, doubts);
  return doubts.unknown.length + doubts.conditional.length === 0 ? words.join(' ') : undefined;
}

const withMarks = (word: readonly Piece[], scope: Scope): Piece[] =>
  word.map((piece) =>
    piece.expands && valueOf(piece.text, scope) === undefined
      ? { text: markUnknown(piece.text), expands: false, quoted: true }
      : piece,
  );

const expand = (word: readonly Piece[], scope: Scope): string[] =>
  expandWord(withMarks(word, scope), scope, createDoubts());

function expandDocument({ written, isQuoted }: HereDocument, scope: Scope): string {
  if (isQuoted) return written;
  return written.replace(
    EXPANSION,
    (expansion, escaped?: string) => escaped ?? valueOf(expansion, scope) ?? markUnknown(expansion),
  );
}

/** Leaves `:` in the place of each command, as what it prints could pass for a unit. */
function withoutCommands(script: string, commands: readonly SimpleCommand[]): string {
  let text = '';
  let at = 0;
  for (const { start, end } of commands) {
    const [keywords = ''] = /^(?:(?:if|then|else|do|\{) +)*/.exec(script.slice(start, end)) ?? [];
    text += `${script.slice(at, start)}${keywords}:${script.slice(start, end).replace(/[^\n]/g, '')}`;
    at = end;
  }
  return text + script.slice(at);
}

/** One script from the commands of a list, as cloud-init makes it. */
export const scriptOf = (commands: readonly Excerpt[]): Excerpt | undefined =>
  joinExcerpts(commands.map((one) => ({ ...one, text: one.text.replace(/\n?$/, '\n') })));
