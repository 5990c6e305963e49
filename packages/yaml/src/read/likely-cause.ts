// Names what the user must fix, where the reader's own complaint is only a symptom of it.
import type { Note, Problem, Reader } from '../syntax/reader.js';

/** How far around a fault to look. */
const REACH = 200;

/** The first `{{ }}` of a line, unless a quote comes before it. A long one may end out of reach. */
const TEMPLATE = /^[^\n"']*?(\{\{(?:[^\n]*?\}\}|-? [^\n]{100,}$))/;
const FENCE = /^(```)/;
/** A comment reads as text that runs on, so the fault shows up to two lines later. */
const COMMENT = /(?:^|\n)[ \t]*(\/\/|\/\*)(?=[^\n]*(?:\n[^\n]*){0,2}$)/;
/** Where YAML needs a real space: in the indentation, or after a `:` or `-`. */
const NO_BREAK_SPACE = /(?:(?:^|\n)[ -]*|:)([^\S \t\n\ufeff])(?=[^\n]*(?:\n[^\n]*)?$)/;
/** What `cat` leaves if the first file does not end in a line break. */
const GLUED_FILE = /^[^\n]*?[^\s{,](apiVersion)(?=: )/;

const REPLACE_SPACE =
  'this is a no-break space, as web pages have; replace each with an ordinary one';

/**
 * Blames a fault on something foreign near it, if there is one.
 *
 * @param isInOpenLine - Whether the fault is in a last line of the input that has no line break.
 */
export function explainFault(text: string, fault: Problem, isInOpenLine: boolean): Problem {
  const { code, start } = fault;
  if (code !== 'yaml/syntax' && code !== 'yaml/invalid-key') return fault;
  const near = Math.max(0, start - REACH);
  const lineStart = near + text.slice(near, start).lastIndexOf('\n') + 1;

  const blame = (
    pattern: RegExp,
    from: number,
    to: number,
    cause: Pick<Problem, 'code' | 'message'>,
  ): Problem | undefined => {
    const match = pattern.exec(text.slice(from, to));
    if (!match) return undefined;
    const end = from + match.index + match[0].length;
    return { ...cause, start: end - (match[1]?.length ?? 0), end };
  };
  return (
    blame(TEMPLATE, lineStart, start + REACH, {
      code: 'yaml/template',
      message: 'this is a template, not yet YAML; render it first, as `helm template` does',
    }) ??
    blame(FENCE, lineStart, start + REACH, {
      code: 'yaml/syntax',
      message: 'this is the fence of a Markdown code block; remove both of its lines',
    }) ??
    blame(COMMENT, near, start, {
      code: 'yaml/syntax',
      message: 'JSON has no comments, and those of YAML start with `#`',
    }) ??
    blame(NO_BREAK_SPACE, near, Math.min(fault.end, start + REACH), {
      code: 'yaml/syntax',
      message: REPLACE_SPACE,
    }) ??
    blame(GLUED_FILE, lineStart, start + REACH, {
      code: 'yaml/syntax',
      message: 'a second file seems to start here; put a line break and a `---` line before it',
    }) ??
    (isInOpenLine && isInLastWord(text, fault) ? mayBeCut(fault) : fault)
  );
}

function isInLastWord(text: string, { end }: Problem): boolean {
  return text.length - end < REACH && !text.includes(' ', end);
}

function mayBeCut(fault: Problem): Problem {
  const advice = '; the input may have been cut short';
  return fault.message.endsWith(advice) ? fault : { ...fault, message: fault.message + advice };
}

/** A reader's notes, with the causes of what was read without a fault but not as it was meant. */
export function explainNotes(reader: Reader, faults: readonly Problem[]): Note[] {
  const { notes, noBreakSpace: start } = reader;
  const causes = findJoinedFiles(notes);
  if (start !== undefined && faults.every(({ message }) => message !== REPLACE_SPACE)) {
    causes.push({
      code: 'yaml/no-break-space',
      message: REPLACE_SPACE,
      start,
      end: start + 1,
      steps: [],
    });
  }
  return [...causes, ...notes];
}

/** One repeated key is a slip, but a repeated header is the start of another object. */
function findJoinedFiles(notes: readonly Note[]): Note[] {
  const repeats = notes.filter(
    ({ code, steps }) => code === 'yaml/duplicate-key' && steps.length === 1,
  );
  const repeatedHeader = ['apiVersion', 'kind', 'metadata', 'items'].filter((key) =>
    repeats.some(({ steps }) => steps[0] === key),
  );
  const [first] = repeats;
  if (!first || repeatedHeader.length < 2) return [];
  const message =
    'a second object starts here, so two files seem to be joined; add a `---` line before it, or kubectl keeps only the last value of each key';
  return [{ ...first, code: 'yaml/missing-separator', message }];
}
