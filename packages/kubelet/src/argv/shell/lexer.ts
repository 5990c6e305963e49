/** A run of a word that is quoted and expanded in one way. */
export interface Piece {
  /** The literal text, or the expansion as it was written. */
  text: string;
  expands: boolean;
  quoted: boolean;
  /** The words in the parentheses of `NAME=(a b)`. */
  items?: Piece[][];
}

/** A command up to the next operator or line break. */
export interface SimpleCommand {
  words: Piece[][];
  /** Each `>`, `<<` and the like, with the word after it. */
  redirections: { operator: string; word: Piece[] }[];
  line: number;
  /** Where it starts and ends in the text. */
  start: number;
  end: number;
  /** The operators and parentheses between the previous command and this one. */
  operators: string;
  /** One of its lines was continued although whitespace follows the backslash. */
  hasSpaceAfterBackslash?: boolean;
  /** A quote in it is never closed. */
  unterminated?: boolean;
  /** An operator inside a flag's value was kept as text, which a shell would not do. */
  keptOperator?: string;
}

/** Spaces after the backslash would end the command in a shell, but are never meant. */
const CONTINUATION = /\\[ \t]*\n/y;
const VARIABLE = /\$[A-Za-z_]\w*|\$[\d@*#?]/y;
/** What bash replaces without a `$`: a home directory, `{a,b}` and `{1..3}`. */
const HOME = /~[\w-]*(?=[/\s]|$)/y;
const BRACES = /^[^{]*\{[^{},.]*(?:,|\.\.)[^{}]*\}/;
const REDIRECTION = /(?:\d|&)?(?:>>|<<<?|[<>]&?)[ \t]*/y;
const PLAIN = /[^\s\\'"$`;&|<>()]+/y;
const PLAIN_IN_QUOTES = /[^\\"$`]+/y;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '{': '}' };

/** Splits POSIX shell text, whose lines end in `\n`, into simple commands. It expands nothing. */
export function splitCommands(text: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let command: SimpleCommand | undefined;
  let at = 0;
  let line = 1;
  let counted = 0;
  let operators = '';

  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const match = pattern.exec(text)?.[0];
    at += match?.length ?? 0;
    return match;
  }

  function takeContinuation(): boolean {
    const continuation = take(CONTINUATION);
    if (command && continuation !== undefined && continuation !== '\\\n')
      command.hasSpaceAfterBackslash = true;
    return continuation !== undefined;
  }

  function takeThrough(closer: string, owner: SimpleCommand): string {
    const start = at;
    const end = text.indexOf(closer, at + 1);
    if (end === -1) owner.unterminated = true;
    at = end === -1 ? text.length : end + 1;
    return text.slice(start, at);
  }

  function readExpansion(owner: SimpleCommand): string | undefined {
    if (text[at] === '`') return takeThrough('`', owner);
    const opener = text.charAt(at + 1);
    const closer = text[at] === '$' ? CLOSERS[opener] : undefined;
    if (closer === undefined) return take(VARIABLE);
    const start = at;
    let depth = 1;
    for (at += 2; at < text.length && depth > 0; at++) {
      if (text[at] === opener) depth++;
      else if (text[at] === closer) depth--;
    }
    if (depth > 0) owner.unterminated = true;
    return text.slice(start, at);
  }

  function readDoubleQuoted(word: Piece[], owner: SimpleCommand): void {
    word.push({ text: '', expands: false, quoted: true });
    for (at++; at < text.length && text[at] !== '"';) {
      if (takeContinuation()) continue;
      const expansion = readExpansion(owner);
      if (expansion === undefined && text[at] === '\\' && '$`"\\'.includes(text.charAt(at + 1))) {
        word.push({ text: text.charAt(at + 1), expands: false, quoted: true });
        at += 2;
      } else {
        const piece = expansion ?? take(PLAIN_IN_QUOTES) ?? text.charAt(at++);
        word.push({ text: piece, expands: expansion !== undefined, quoted: true });
      }
    }
    if (at++ >= text.length) owner.unterminated = true;
  }

  /** Text from `ps` has no quotes, and its `available<5%` and `1Gi;1:memory` are values. */
  const isOperatorInValue = (word: readonly Piece[]): boolean =>
    word.length > 0 && /^[<;]\d/.test(text.slice(at, at + 2));

  function readWord(owner: SimpleCommand, isItem = false): Piece[] {
    const word: Piece[] = [];
    const add = (piece: string, quoted = false, expands = false): number =>
      word.push({ text: piece, expands, quoted });
    const home = take(HOME);
    if (home !== undefined) add(home, false, true);
    while (at < text.length) {
      const char = text.charAt(at);
      if (takeContinuation()) continue;
      const plain = take(PLAIN);
      const expansion = plain === undefined ? readExpansion(owner) : undefined;
      if (plain !== undefined) add(plain, BRACES.test(plain), BRACES.test(plain));
      else if (expansion !== undefined) add(expansion, false, true);
      else if (char === '"') readDoubleQuoted(word, owner);
      else if (char === "'") add(takeThrough("'", owner).slice(1).replace(/'$/, ''), true);
      else if (char === '\\') add(text.slice(at + 1, (at += 2)), true);
      else if (text.startsWith("$'", at)) readEscaped(word, owner);
      else if (char === '(' && !isItem && word.length === 1 && word[0]?.text.endsWith('='))
        readItems(word, owner);
      else if (char === '$') add(text.charAt(at++));
      else if (isOperatorInValue(word)) add((owner.keptOperator = text.charAt(at++)));
      else break;
    }
    return word;
  }

  /** `$'...'` is known only if it has no escapes. */
  function readEscaped(word: Piece[], owner: SimpleCommand): void {
    at++;
    const quoted = takeThrough("'", owner);
    const expands = quoted.includes('\\');
    word.push({ text: expands ? `$${quoted}` : quoted.slice(1, -1), expands, quoted: true });
  }

  function readItems(word: Piece[], owner: SimpleCommand): void {
    const items: Piece[][] = [];
    for (at++; at < text.length && text[at] !== ')';) {
      if (take(/\s+|\\\n|#[^\n]*|[;&|<>(]/y) === undefined) items.push(readWord(owner, true));
    }
    if (at++ >= text.length) owner.unterminated = true;
    word.push({ text: '', expands: false, quoted: true, items });
  }

  function startCommand(start: number): SimpleCommand {
    for (; counted < at; counted++) if (text[counted] === '\n') line++;
    const started = { words: [], redirections: [], line, start, end: at, operators };
    operators = '';
    commands.push(started);
    return started;
  }

  while (at < text.length) {
    const char = text.charAt(at);
    if (takeContinuation()) continue;
    const start = at;
    if (char === '#') {
      take(/[^\n]*/y);
    } else if (take(REDIRECTION)) {
      const operator = text.slice(start, at).trim();
      command ??= startCommand(start);
      command.redirections.push({ operator, word: readWord(command) });
      command.end = at;
    } else if (/[\s;&|()]/.test(char)) {
      if (/[\n;&|()]/.test(char)) command = undefined;
      if (/\S/.test(char)) operators += char;
      at++;
    } else {
      command ??= startCommand(start);
      command.words.push(readWord(command));
      command.end = at;
    }
  }
  return commands;
}
