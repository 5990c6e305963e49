// The data of a Secret that a program has printed. Its keys may have any name, so all of it is masked.
import { endOfMatch } from './named-values.js';
import { BLOCK_OPENING, endOfBlock, endOfMap } from './nesting.js';
import { MASK } from './shapes.js';

/** The field's name, before its colon. */
const DATA_FIELD = /(?:(?<![\w/.-])|(?<=\\n))(?:string)?data\\*["']?(?=[:=])/gi;
/** Without the look behind, the search is several times as fast. */
const DATA_HINT = /data\\*["']?[:=]/i;
/** The opening of a map, in JSON or as Go prints it. */
const MAP_OPENING = /[:=] ?(?:map\[string\][\w[\]]{1,11}(?: \{\})?\{|map\[|\{)/y;
/** Only a Secret has `stringData`, or bytes in its `Data`. */
const SIGN_OF_SECRET = /secret|stringData|\bData:map\[string\]\[\]/i;
/** A patch, or a Secret that was cut short, has no kind. Only its first value gives it away: base64, or masked for its shape. */
const FIRST_IS_BASE64 =
  /(?:\\n|[\s\\"']){0,200}[\w.-]+[\\"']*: ?[\\"']*(?:(?:[A-Za-z\d+/=]{4}){1,50}(?![^\s\\"',\]}])|[A-Za-z\d+/]{200}|[A-Za-z\d+/]+$|[A-Za-z\d+/]*<masked>)/y;

/** Masks each `data` and `stringData` that may be a Secret's. */
export function maskSecretData(text: string): string {
  if (!DATA_HINT.test(text)) return text;
  const isAboutSecret = SIGN_OF_SECRET.test(text);
  let result = '';
  let copied = 0;
  for (const field of text.matchAll(DATA_FIELD)) {
    const colon = field.index + field[0].length;
    const inside = endOfMatch(MAP_OPENING, text, colon);
    const start = inside ?? endOfMatch(BLOCK_OPENING, text, colon);
    if (start === undefined || colon < copied) continue;
    if (!isAboutSecret && endOfMatch(FIRST_IS_BASE64, text, start) === undefined) continue;
    const end = inside === undefined ? endOfBlock(text, colon) : endOfMap(text, inside);
    if (end <= start) continue;
    result += text.slice(copied, start) + MASK;
    copied = end;
  }
  return result + text.slice(copied);
}
