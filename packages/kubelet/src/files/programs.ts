// What the programs of a setup script print, and which files they change.
import { decodeBase64 } from './encodings.js';
import { UNKNOWN_MARK } from './written.js';

/** A command without `sudo` and the like. */
export interface Program {
  readonly name: string;
  readonly args: readonly string[];
  /** The arguments that are not options. */
  readonly operands: readonly string[];
}

const WRAPPER = /^(?:sudo|doas|command|env|-[A-Za-z]+$|\w+=.*)$/;
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', '\\': '\\', '"': '"' };
/** These change the files that they name, if they have `-i`. */
const IN_PLACE_EDITOR = /^(?:sed|perl|yq|awk|gawk)$/;
const EDITOR = /^(?:vim?|nano|ed|ex|patch|sponge|truncate|crudini|dasel)$/;
const OUTPUT_OPTION = /^(?:-[A-Za-z]{0,8}[oO]|--output(?:-document)?)$/;

export function programOf(words: readonly string[]): Program {
  const start = words.findIndex((word) => !WRAPPER.test(word));
  const [path = '', ...args] = start === -1 ? [] : words.slice(start);
  const operands = args.filter((word) => !word.startsWith('-'));
  return { name: path.slice(path.lastIndexOf('/') + 1), args, operands };
}

/** What a program prints, given its standard input; nothing if only running it would tell. */
export function outputOf({ name, args }: Program, input: string | undefined): string | undefined {
  if (name === 'echo') return echo(args);
  if (name === 'printf') return printf(args[0] === '--' ? args.slice(1) : args);
  if (name === 'base64' && /^(?:-d|--decode)$/.test(args.join(' ')))
    return input === undefined ? undefined : decodeBase64(input);
  return /^(?::|true|)$/.test(name) ? '' : undefined;
}

/** The files to which a program gives a text that cannot be told from the script. */
export function filesChangedBy(program: Program): readonly string[] {
  const { name, args, operands } = program;
  if (name === 'curl' || name === 'wget')
    return args.filter(
      (word, at) => !/^-$|:\/\//.test(word) && OUTPUT_OPTION.test(args[at - 1] ?? ''),
    );
  if (name === 'dd') return args.flatMap((word) => /^of=(.+)/.exec(word)?.[1] ?? []);
  // The other operands are the editor's own commands.
  return isEdit(program) ? operands.filter((word) => !/[\s=|\\]|^s\/.*\/g?$/.test(word)) : [];
}

/** Whether a program edits a file whose whole path is in a variable that is not known. */
export const editsUnknownFile = (program: Program): boolean =>
  isEdit(program) && program.operands.at(-1)?.replace(UNKNOWN_MARK, '') === '';

function isEdit({ name, args }: Program): boolean {
  const isInPlace = args.some((word) => /^(?:-[A-Za-z]{0,4}i|--in-?place)/.test(word));
  return EDITOR.test(name) || (IN_PLACE_EDITOR.test(name) && isInPlace);
}

const unescape = (text: string): string =>
  text.replace(/\\(.)/g, (escape, letter: string) => ESCAPES[letter] ?? escape);

function echo(args: readonly string[]): string {
  const start = args.findIndex((word) => !/^-[neE]+$/.test(word));
  const options = args.slice(0, start === -1 ? args.length : start);
  const text = args.slice(options.length).join(' ');
  const has = (letter: string): boolean => options.join('').includes(letter);
  return (has('e') ? unescape(text) : text) + (has('n') ? '' : '\n');
}

/** A format is used again for each group of values, which could make a small script fill memory. */
const MAX_PRINTED = 2 ** 20;

function printf([format = '', ...values]: readonly string[]): string | undefined {
  const isPlain = !/%[^sdb]/.test(format.replaceAll('%%', ''));
  if (!isPlain || format.length * values.length > MAX_PRINTED) return undefined;
  let text = '';
  let used = 0;
  do {
    text += unescape(format).replace(/%([sdb%])/g, (_, verb: string) => {
      const value = verb === '%' ? '%' : (values[used++] ?? '');
      return verb === 'b' ? unescape(value) : value;
    });
  } while (used > 0 && used < values.length);
  return text;
}
