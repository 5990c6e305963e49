// The variables of a script: how commands set them, and what they expand to.
import { MAX_EXPANSION } from '../command.js';
import type { Piece } from './lexer.js';

export interface Variable {
  /** One value for a string, any number for an array, and none after `unset`. */
  readonly values: readonly string[];
  /** Whether it depends on a condition, or on code that is not in the text. */
  isDoubtful?: boolean;
}

/** The variables that a script has set so far. */
export interface Scope {
  readonly variables: Map<string, Variable>;
  /** How much text they have put into words. */
  expanded: number;
}

/** What the words of one command leave open. */
export interface Doubts {
  /** Expansions, as written, whose value only the running shell knows. */
  readonly unknown: string[];
  /** The words that hold one of them. */
  readonly unknownWords: string[];
  /** Whether a whole word was left out, which may stand for any number of flags. */
  hasDroppedWord: boolean;
  /** The doubtful variables that were used. */
  readonly conditional: string[];
}

export const createDoubts = (): Doubts => ({
  unknown: [],
  unknownWords: [],
  hasDroppedWord: false,
  conditional: [],
});

/** `$NAME`, `${NAME}`, `${NAME[@]}` or `${NAME:-plain default}`. */
const REFERENCE = /^\$(?:(\w+)|\{(\w+)(?:\[([@*])\]|:-([^$`]*))?\})$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)(\+?)=/;
const DECLARATION = /^(?:export|local|declare|typeset|readonly)$/;
/** Commands that give the variables named after them a value from outside the text. */
const READER = /^(?:read|mapfile|readarray|for|select|getopts)$/;
const OTHER_CODE = /^(?:source|\.|eval)$/;

function valuesOf({ text }: Piece, scope: Scope, doubts: Doubts): readonly string[] | undefined {
  const [, bare, name = bare ?? '', all, fallback] = REFERENCE.exec(text) ?? [];
  const variable = scope.variables.get(name);
  if (!variable) return undefined;
  const { values } = variable;
  const [first = ''] = values;
  const used = all === undefined ? [first || (fallback ?? '')] : values;
  for (const value of used) scope.expanded += value.length + 1;
  if (scope.expanded > MAX_EXPANSION) return undefined;
  if (variable.isDoubtful) doubts.conditional.push(name);
  return all === '*' ? [used.join(' ')] : used;
}

/** The words that one word becomes. An expansion whose value is not known stays as written. */
export function expandWord(word: readonly Piece[], scope: Scope, doubts: Doubts): string[] {
  const words: string[] = [];
  const known = doubts.unknown.length;
  let current: string | undefined;
  for (const piece of word) {
    const values = piece.expands ? valuesOf(piece, scope, doubts) : [piece.text];
    if (!values) doubts.unknown.push(piece.text);
    if (!values && word.length === 1 && !piece.quoted) {
      doubts.hasDroppedWord = true;
      return [];
    }
    const isSplit = values !== undefined && piece.expands && !piece.quoted;
    const fields = isSplit ? values.join(' ').split(/[ \t\n]+/) : (values ?? [piece.text]);
    // `"${EMPTY[@]}"` gives no word, in spite of its quotes.
    if (fields.length === 0 && current === '') current = undefined;
    for (const [index, field] of fields.entries()) {
      if (index > 0 && current !== undefined) words.push(current);
      if (index > 0) current = undefined;
      if (field !== '' || !isSplit) current = (current ?? '') + field;
    }
  }
  if (current !== undefined) words.push(current);
  if (doubts.unknown.length > known) for (const one of words) doubts.unknownWords.push(one);
  return words;
}

/**
 * Applies what a command does to variables. Gives the variables that it assigns, or nothing if it
 * runs a program.
 */
export function setVariables(words: readonly Piece[][], scope: Scope): Variable[] | undefined {
  const [first = '', ...rest] = words.map(([piece]) => piece?.text ?? '');
  const names = rest.filter((word) => /^[A-Za-z_]\w*$/.test(word));
  if (OTHER_CODE.test(first) || first.startsWith('IFS=')) {
    for (const variable of scope.variables.values()) variable.isDoubtful = true;
  } else if (READER.test(first)) {
    for (const name of names) scope.variables.delete(name);
  } else if (first === 'unset') {
    return names.map((name) => store(scope, name, { values: [] }));
  }
  const assignments = words.filter(([piece]) => ASSIGNMENT.test(piece?.text ?? ''));
  if (assignments.length < words.length && !DECLARATION.test(first)) return undefined;
  const declared = first === 'local' ? names.map((name) => store(scope, name, { values: [] })) : [];
  return declared.concat(assignments.flatMap((word) => assign(word, scope) ?? []));
}

function assign(word: readonly Piece[], scope: Scope): Variable | undefined {
  const [start = '', name = '', plus] = ASSIGNMENT.exec(word[0]?.text ?? '') ?? [];
  const doubts = createDoubts();
  const items = word.at(-1)?.items;
  const unsplit = word.map((piece) => ({ ...piece, quoted: true }));
  const values = items
    ? items.flatMap((item) => expandWord(item, scope, doubts))
    : [expandWord(unsplit, scope, doubts).join(' ').slice(start.length)];
  const before = plus ? scope.variables.get(name) : { values: [] };
  if (!before || doubts.unknown.length > 0 || scope.expanded > MAX_EXPANSION) {
    scope.variables.delete(name);
    return undefined;
  }
  const [head = '', ...tail] = before.values;
  scope.expanded += before.values.length;
  return store(scope, name, {
    values: items ? before.values.concat(values) : [head + values.join('')].concat(tail),
    isDoubtful: before.isDoubtful === true || doubts.conditional.length > 0,
  });
}

function store({ variables }: Scope, name: string, variable: Variable): Variable {
  variables.set(name, variable);
  return variable;
}
