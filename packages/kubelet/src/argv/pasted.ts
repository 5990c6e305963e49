// What a terminal, a mail, a web page or Markdown adds to a text. Every line stays in its place.
import type { Diagnostic } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import { type Excerpt, excerptAfter } from '../config/read/excerpt.js';
import { locationOf } from './command.js';
import { PROMPT } from './shell/script.js';

/** An HTML escape, which may itself have been escaped again. */
const ESCAPE = /&(?:amp;)*(quot|apos|lt|gt|amp|nbsp|#\d{2,3}|#x[\da-f]{2});/gi;
const ESCAPED: Readonly<Record<string, string>> = {
  quot: '"',
  apos: "'",
  lt: '<',
  gt: '>',
  amp: '&',
  nbsp: ' ',
};
const ANY_ESCAPE = /&#?\w{2,8};/;
/** In JSON that still has its quotes, `&quot;` is part of a value. */
const JSON_START = /^[\s[]*\{\s*"/;

/** A `>` with nothing after it, if indented, starts a block of YAML. */
const QUOTE_START = /^(?:>| {1,3}>(?![-+]?\s*$))[> ]{0,32}/;
/** The second prompt of bash, zsh, PowerShell or cmd.exe, before a flag. */
const PROMPT_BEFORE_FLAG = /^([ \t]*)(?:[a-z]*>[> \t]*|More\? +)(?=["']?--?[a-z])/;
/** A `>` before a file's name. Any other variable may hold flags. */
const REDIRECTION = /^(?!.* --[a-z]) *>>? *(?:&|(?!["']?-)[^\s>]{0,200}(?:[/.]|log|out))/i;
const CONTINUED = /[\\`^]\s?$/;
/** The rows of `ps` start with spaces of their own, and their length shows whether they are cut. */
const PROCESS_ROW = /^ *(?:\d+ |U?P?ID )/;

const FENCE = /^[ \t]*(?:```[^`]*|~~~[\w \r]*)$/;
const INLINE_CODE = /^(\s*)(?!```\w+\r?\n)(`{1,3})([^`]+)\2\s*$/;
/** After one of these, a fence is part of a value or of a file that a script writes. */
const DOCUMENT_START = /^(?:apiVersion:|kind:|#cloud-config|#!)/;

/** The text without HTML escapes, marks of quotation, second prompts and shared indentation. */
export function withoutPasteMarks(input: Excerpt): Excerpt {
  // `/proc/PID/cmdline` is exact.
  if (input.text.includes('\0')) return input;
  const before = unescapeHtml(input.text)
    .replace(INLINE_CODE, '$1$3')
    .split(/\n|\r(?!\n)/);
  const after = dedent(unquote(dedent(before)));
  const moved = (line = 0, column: number): number =>
    column + (before[line - 1]?.length ?? 0) - (after[line - 1]?.length ?? 0);
  const place: Excerpt['place'] = (inner) => {
    if (inner.file !== input.file) return inner;
    const { line, column, endLine = line, endColumn } = inner;
    return input.place({
      ...inner,
      ...(column !== undefined && { column: moved(line, column) }),
      ...(endColumn !== undefined && { endColumn: moved(endLine, endColumn) }),
    });
  };
  return { text: after.join('\n'), file: input.file, place };
}

/** The parts of a Markdown text: prose at the even indexes, and fenced code at the odd ones. */
export function splitAtFences(input: Excerpt): Excerpt[] {
  const lines = input.text.split('\n');
  const fences = lines.flatMap((line, index) => (FENCE.test(line) ? index : []));
  const isInner = lines.slice(0, fences[0]).some((line) => DOCUMENT_START.test(line));
  if (fences.length === 0 || (isInner && fences.length > 1)) return [input];
  return [-1, ...fences].map((fence, index) => {
    const text = lines.slice(fence + 1, fences[index]).join('\n');
    return withoutPasteMarks(excerptAfter(input, fence + 1, `${text}\n`));
  });
}

/** An error for a flag that still has an HTML escape, at whose `&` a shell would end the command. */
export function findUnknownEscape({ text, file }: Excerpt): Diagnostic<'input/html'>[] {
  const lines = JSON_START.test(text) ? [] : text.split('\n');
  const index = lines.findIndex((line) => /^[^#]*--[a-z]/.test(line) && ANY_ESCAPE.test(line));
  if (index === -1) return [];
  const message =
    'this line has an HTML escape, which may hide flags; copy the text from its source';
  return [errorOf('input/html', message, locationOf(file, index + 1))];
}

function unescapeHtml(text: string): string {
  if (JSON_START.test(text)) return text;
  return text.replace(ESCAPE, (escape, name: string) => {
    const code = Number(name.replace('#', '0'));
    if (code < 32) return escape;
    return ESCAPED[name.toLowerCase()] ?? String.fromCharCode(code).replace('\xa0', ' ');
  });
}

function dedent(lines: readonly string[]): readonly string[] {
  let width = Infinity;
  for (const line of lines) {
    if (line.trim() === '') continue;
    width = Math.min(width, PROCESS_ROW.test(line) ? 0 : line.search(/\S/));
    if (width === 0) return lines;
  }
  return lines.map((line) => line.slice(width));
}

/** A quotation and a shell's second prompt look alike. Each line loses the marks that the first has. */
function unquote(lines: readonly string[]): string[] {
  const isScript = lines[0]?.startsWith('#!') === true;
  const isTerminal = lines.some((line) => line.search(PROMPT) === 0);
  const result: string[] = [];
  let marks: RegExp | undefined;
  for (const line of lines) {
    const previous = result.at(-1) ?? '';
    const isContinued = CONTINUED.test(previous);
    const isPrompt = isTerminal && line.startsWith('>');
    const isRedirection = isScript || (isContinued && !isPrompt && REDIRECTION.test(line));
    if (!/^ *>/.test(line)) marks = undefined;
    else if (!isRedirection) marks ??= marksOf(line);
    const text = (marks ? line.replace(marks, '') : line).replace(PROMPT_BEFORE_FLAG, '$1');
    // A second prompt shows that the `#` before it was root's prompt, and not a comment.
    if (isContinued && text !== line && !isScript && !text.startsWith('#')) {
      result[result.length - 1] = previous.replace(/^# /, '');
    }
    result.push(text);
  }
  return result;
}

function marksOf(line: string): RegExp | undefined {
  const count = QUOTE_START.exec(line)?.[0].replaceAll(' ', '').length;
  return count === undefined ? undefined : new RegExp(`^(?: *>){1,${count}} ?`);
}
