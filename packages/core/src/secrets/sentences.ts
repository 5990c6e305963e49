// Credentials that a sentence gives away, as in "the password is a1b2". No sign marks such a value,
// so the word itself must differ from prose.
import { endOfMatch } from './named-values.js';
import { MASK } from './shapes.js';

const NAME =
  /(?<given>\b(?:with|using) )?(?:(?<password>pass(?:w(?:or)?d|phrase)|requirepass|masterauth)|token|(?:api|access|secret|private|license) key)/gi;
/** What may stand between a name and its value: a blank, "is", "was set to" or "for user ann:". */
const LINK =
  /(?: (?:is|was|has been|now|(?:re)?set|changed|generated|provided|to|for (?:user )?[^\s:]{1,100}(?=:| (?:is|was|to)\b))){0,4}(?::| -)?[ \t]+/iy;
/** A word that goes on after its second quote is not quoted. */
const QUOTED = /(\\{0,7}["'])(.{0,300}?)(?<!\\)\1(?=[\\",.:;)\]}]{0,9}(?:\s|$))/y;
/** Inside a quoted text, a word also ends where that text does. */
const WORD = /\S+?(?=\\{0,7}"(?:[\s,:\]}]|$)|\s|$)/y;

/** A path, a flag, an aside, a template, a mask, a version, an address, a field, or the next link of an error. */
const NO_VALUE =
  /^(?:[/(-]|\{\{-?$|\{\{\.\w|[[{]?<(?:masked|nil)>|v?\d+\.\d+\.\d|\w+:\/\/|[\w.-]+=[^=]|\S+:$|=?$)/;
/** Plain words, numbers and abbreviations, with the marks around them. */
const PROSE = /^[[(]?(?:\p{L}?[\p{Ll}\p{Lo}'/-]*|\p{Lu}+|\d{1,3})[\]).,;:!?]*$/u;
/** What follows "with password" where it gives no value. */
const AFTER_PASSWORD =
  /^(?:auth\w*|(?:fail|enabl|disabl|provid|stor|protect|encrypt|requir|succe|hash|prompt|file|secret|login|grant|polic)\w*|and|as|at|but|for|from|in|is|of|on|or|set|to|via|with)\b/;
/** A UUID, or a run of letters and digits that the name of an object does not have. */
const RANDOM = /^[\da-f]{8}-[\da-f-]{27}|(?=[A-Za-z]{0,99}\d)[A-Za-z\d]{16}/;

/** Masks the word after "password", "token" or "API key" if it does not read like the next word of a sentence. */
export function maskSentences(text: string): string {
  let result = '';
  let copied = 0;
  NAME.lastIndex = 0;
  for (let name; (name = NAME.exec(text));) {
    const linkEnd = endOfMatch(LINK, text, NAME.lastIndex);
    if (linkEnd === undefined) continue;
    QUOTED.lastIndex = linkEnd;
    const [, quote = '', quoted] = QUOTED.exec(text) ?? [];
    const start = linkEnd + quote.length;
    const end =
      quoted === undefined ? (endOfMatch(WORD, text, start) ?? start) : start + quoted.length;
    if (!isCredential(text.slice(start, end), text.slice(NAME.lastIndex, start), name)) continue;
    result += text.slice(copied, start) + MASK;
    copied = NAME.lastIndex = end;
  }
  return result + text.slice(copied);
}

/** `link` is the text from the name to the word, with its opening quote. */
function isCredential(word: string, link: string, { groups }: RegExpExecArray): boolean {
  if (!groups?.password) return !NO_VALUE.test(word) && RANDOM.test(word);
  if (/["']$/.test(link)) return word !== '';
  if (NO_VALUE.test(word)) return false;
  if (link.includes('is:') || !PROSE.test(word)) return true;
  return groups.given !== undefined && link.trim() === '' && !AFTER_PASSWORD.test(word);
}
