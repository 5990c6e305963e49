// Conditions, loops and functions are not evaluated. What they assign is doubtful after their end.
import type { SimpleCommand } from './lexer.js';
import { type Scope, type Variable, setVariables } from './variables.js';

const OPENER = /^(?:if|case|for|select|while|until|\{)$/;
const BRANCH = /^(?:else|elif)$/;
const CLOSER = /^(?:fi|esac|done|\})$/;
/** Keywords that another command may follow on the same line. */
const PREFIX = /^(?:if|then|else|elif|while|until|do|\{|!)$/;

/** Follows the commands of a script in their order. */
export interface BlockTracker {
  /** The words of the program that a command runs, or nothing if it only sets variables. */
  follow(command: SimpleCommand): SimpleCommand['words'] | undefined;
  /** Whether the last command stands in a condition, a loop or a function. */
  isInside(): boolean;
}

export function createBlockTracker(script: string, scope: Scope): BlockTracker {
  const blocks: { variables: Variable[]; mayNotRun: boolean }[] = [];
  let reassigned: string[] | undefined;
  let assigned: Variable[] | undefined;

  const isInside = (): boolean => blocks.at(-1)?.mayNotRun ?? false;

  function close(): void {
    for (const variable of blocks.pop()?.variables ?? []) variable.isDoubtful = true;
  }

  /** A function runs later, when a variable that is assigned twice may have its other value. */
  function enterFunction(): void {
    for (const name of (reassigned ??= reassignedIn(script))) {
      const variable = scope.variables.get(name);
      if (variable) variable.isDoubtful = true;
    }
  }

  const follow: BlockTracker['follow'] = ({ words, operators }) => {
    const wordAt = (index: number): string => words[index]?.[0]?.text ?? '';
    // A command before `|` or `&` ran in a shell of its own.
    if (/^(?:\|(?!\|)|&(?!&))/.test(operators))
      for (const variable of assigned ?? []) variable.isDoubtful = true;
    const isFunction = wordAt(0) === 'function';
    if (isFunction || operators.includes('()')) enterFunction();
    let start = isFunction ? 2 : 0;
    for (; start < words.length; start++) {
      const word = wordAt(start);
      if (CLOSER.test(word) || BRANCH.test(word)) close();
      const isGroup = word === '{' && !isFunction && !/&&|\|\||\)/.test(operators);
      const mayNotRun = !isGroup || isInside();
      if (OPENER.test(word) || BRANCH.test(word)) blocks.push({ variables: [], mayNotRun });
      if (!PREFIX.test(word)) break;
    }
    const command = words.slice(start);
    assigned = setVariables(command, scope);
    const isGuarded = /&&|[|()]/.test(operators) && start === 0;
    for (const variable of assigned ?? []) {
      if (isGuarded) variable.isDoubtful = true;
      blocks.at(-1)?.variables.push(variable);
    }
    return assigned ? undefined : command;
  };
  return { follow, isInside };
}

/** A script with thousands of such variables is not worth following exactly. */
const MAX_REASSIGNED = 1000;

function reassignedIn(script: string): string[] {
  const [seen, again] = [new Set<string>(), new Set<string>()];
  for (const [, name = ''] of script.matchAll(/(?<![\w-])([A-Za-z_]\w*)\+?=/g)) {
    (seen.has(name) ? again : seen).add(name);
  }
  return [...again].slice(0, MAX_REASSIGNED);
}
