// The values that follow a name like `password` in a text: a log line, a command, JSON or YAML.
import { type NameSpan, findSecretName } from './names.js';
import { MASK } from './shapes.js';

/** One way to write a name and its value. Quotes may be escaped, as they are inside a Go error. */
interface Notation {
  /** What stands before the name. */
  before?: RegExp;
  /** What stands between the name and the value. */
  between: RegExp;
  /** A value that has no quotes. */
  value: RegExp;
}

const REST_OF_LINE = /[^\r\n]+/y;
/** Inside a quoted text, a word also ends where that text does. */
const WORD = /(?:(?!\\*"(?:[\s,:\]}]|$))\S)+/y;

/** The first that fits is taken. */
const NOTATIONS: readonly Notation[] = [
  // A variable as Kubernetes writes it, in YAML, JSON or a Go dump.
  {
    between: /\\*["']?[,\s]+\\*["']?[Vv]alue\\*["']?: */y,
    value: /[|>][+-]?\r?(?:\n[^\n]*)*|.*?(?=,ValueFrom:|$)/my,
  },
  // A header's value has blanks, so it runs up to the next flag.
  { before: /--manifest[-_]url[-_]header$/, between: /[= ](?!has been)/y, value: /.+?(?= --|$)/my },
  { before: /staticPodURLHeader$/, between: /\[[\w-]*[^\w\]-]/y, value: /.+(?=\])/y },
  { before: /[?&][\w.-]+$/, between: /=/y, value: /[^\s&"\\]+/y },
  // A flag and the word after it, in a command or in a list of arguments, as Go's `%q` prints one too.
  {
    before: /(?<![\w-])--?[\w.-]+$/,
    between: /(?:\\*["']?(?:, ?|\r?\n *- | (?=\\*"))| +)(?!\\*["']?-|has been|flag\b)/y,
    value: WORD,
  },
  // SQL's `PASSWORD 'a'`, Redis's `requirepass "a"` and Ruby's `"key"=>"a"`.
  { before: /pass(?:word)?$|masterauth$/i, between: / (?=\\*["'])/y, value: WORD },
  { between: /\\*["']? ?=> ?|=|[ \t]+=[ \t]+|:(?=\S)/y, value: WORD },
  { before: /["'][\w.-]+$/, between: /\\*["']\s*:\s*/y, value: WORD },
  // A line of YAML, or an HTTP header.
  { before: /(?:^|\n)[ \t-]*[\w.-]+$/, between: /:[ \t]+(?=\S+$)/my, value: /[|>][^]*|.+/y },
  { before: /(?:^|\n)[ \t-]*[\w.-]*pass[\w.-]*$/i, between: /:[ \t]+/y, value: REST_OF_LINE },
  // containerd's refused pull goes on with its cause after "may require authorization: ".
  {
    before: /(?:authorization|cookie)$/i,
    between: /:[ \t]+(?![ \t]|server message: |authorization failed)/y,
    value: REST_OF_LINE,
  },
  // In a Go error, what follows "failed to fetch token: " is the cause.
  { before: /pass[\w.-]*$/i, between: /:[ \t]+(?![A-Za-z]+:? \S|EOF)/y, value: WORD },
  {
    between:
      /:[ \t]+(?!(?:[A-Z]?[a-z]{1,15}|EOF|\d{3}|x509)(?![^\s:,"\\])|(?:[A-Z][a-z]{1,15}){2,5}: |\w+:\/\/)/y,
    value: WORD,
  },
];

const OPENING_QUOTE = /\\*["']/y;
/** A structure, which may have a Go type, is empty or starts with a key. A password may hold a brace too. */
export const STRUCTURE =
  /(?:[&*][\w.]+|\w+\.\w+)?\{(?:\\n)?\s*(?:[{}]|$|[\\"']*[\w.-]+[\\"']*[:=])/y;
/** A switch, or nothing. */
const NO_SECRET = /^(?:true|false|null|nil|<nil>|<masked>|\[\])[,}\]]*$/;
/** klog names a Secret so: `secret="shop/db"`. */
const SECRET_REFERENCE = /^secret [a-z\d.-]+\/[a-z\d.-]+:?$/;
/** How much of the text before a name tells its notation. */
const LOOK_BACK = 40;

/** Whether a value that is called `name` is worth hiding. */
export function isSecretValue(name: string, value: string): boolean {
  return value !== '' && !NO_SECRET.test(value) && !SECRET_REFERENCE.test(`${name} ${value}`);
}

/** Masks the value of each key, variable and flag that is named like a credential. */
export function maskNamedValues(text: string, findValue: typeof valueAfter = valueAfter): string {
  let result = '';
  let copied = 0;
  for (let name = findSecretName(text, 0); name;) {
    const value = findValue(text, name);
    const isSecret =
      value && isSecretValue(text.slice(name.start, name.end), text.slice(value.start, value.end));
    if (isSecret) {
      result += text.slice(copied, value.start) + MASK;
      copied = value.end;
    }
    name = findSecretName(text, value?.end ?? name.end);
  }
  return result + text.slice(copied);
}

/** Where the value of a name is, by the first of {@link NOTATIONS} that fits. */
export function valueAfter(text: string, name: NameSpan): NameSpan | undefined {
  const lead = text.slice(Math.max(0, name.start - LOOK_BACK), name.end);
  for (const { before, between, value } of NOTATIONS) {
    const start = endOfMatch(between, text, name.end);
    if (start === undefined || before?.test(lead) === false) continue;
    const inside = endOfMatch(OPENING_QUOTE, text, start);
    if (inside !== undefined) return { start: inside, end: closingQuote(text, start, inside) };
    // The fields of a structure are looked at one by one.
    const isStructure = endOfMatch(STRUCTURE, text, start) !== undefined;
    return { start, end: isStructure ? start : (endOfMatch(value, text, start) ?? start) };
  }
  return undefined;
}

/** Where the quote that is written from `start` to `inside` closes; else the end of the text. */
function closingQuote(text: string, start: number, inside: number): number {
  const quote = text.slice(start, inside);
  for (let end = inside; (end = text.indexOf(quote, end)) !== -1; end += quote.length) {
    // YAML doubles a single quote.
    if (text.startsWith("''", end)) end++;
    else if (text[end - 1] !== '\\') return end;
  }
  return text.length;
}

/** Where a sticky pattern ends, if it matches at `start`. */
export function endOfMatch(sticky: RegExp, text: string, start: number): number | undefined {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : undefined;
}
