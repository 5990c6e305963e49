// The values that only a log or a pasted file has after a name like `password`: whole lists and
// structures, and other programs' settings. A diagnostic quotes single values, so it does without these.
import { STRUCTURE, endOfMatch, valueAfter } from './named-values.js';
import type { NameSpan } from './names.js';
import { BLOCK_OPENING, BRACKET_IN_WORD, closingBracket, endOfBlock } from './nesting.js';

/** A structure, after its Go type if it has one; also ODBC's way to quote. A template's `{{` is none. */
const BRACE = /[\\"']* ?(?:=>|[:=])[ \t]*(?:[&*][\w.]+|\w+\.\w+)?\{(?!\{)| \{(?=\\*")/y;
/** The ways to open a value in brackets. Each match ends with the bracket. */
const OPENINGS: readonly RegExp[] = [
  // A list or a map as Go prints it: `Key:[a b]`, `Key:map[a:b]` or `"Key":[]string{"a"}`.
  /\\*"?:(?:map\[string\])?(?:\[\])?(?:string|byte|uint8)\{|[:=](?:map)?\[/y,
  // In `token: [a, b]`, plain words are Go's list of errors.
  /[\\"']* ?(?:=>|[:=])\s*\[(?=\s*[\\"'\d<])/y,
  BRACE,
];
/** What tells a mapping in YAML from other indented text. */
const KEY_OR_COMMENT = /(?<=[ \t])[\w.-]+:(?:\s|\\+[rn])|#/y;
/** The start of a whole object or of an error, which may have its code first. */
const OBJECT_START =
  /(?:\\n|[\s\\"']){0,200}(?:(?:kind|code|status)[\\"']*:[^:{}]{0,200})?\b(?:apiVersion|metadata|\w+Meta|errors?|message)[\\"']*:(?![^:{}]{0,200}value[\\"']*:)/iy;
/** A key, where no URL or other value can have one. */
const KEY = /(?<=^|[\s,{"']|\\n)[\w.-]{1,100}(?=[\\"']{0,8}:(?!\/\/))/g;
/** The keys of what only says where a credential is. */
const REFERENCE_KEY =
  /^(?:kind|name|namespace|path|items|defaultMode|audience|expirationSeconds|valueFrom|\w*secretName|\w*Ref(?:erence)?)$/i;
/** These pick a part of a Secret. Without a selector before them, a `key` is the credential. */
const SELECTOR_KEY = /^(?:key|mode|optional)$/i;
const MAX_REFERENCE_LENGTH = 2000;
/** The first key of a kubelet's `authorization`. */
const KUBELET_KEY = /(?:\\n|[\s\\"']){0,200}(?:mode|webhook)[\\"']*:/iy;

/** What stands before a name, between it and its value, and the value. */
const SETTINGS: readonly (readonly [before: RegExp, between: RegExp, value: RegExp])[] = [
  // An XML element.
  [/<[\w:.-]+$/, />(?:<!\[CDATA\[)?/y, /[^<]+(?=<\/)/y],
  // A list in YAML.
  [/$/, /:\r?\n *(?=- (?![\w.-]+:\s))/y, /.+(?:\r?\n *- .+)*/y],
  // `.netrc`, and the files of Redis and keepalived.
  [/\bmachine \S+(?:\s|\\n)+login \S+(?:\s|\\n)+password$/, /[ \t]+/y, /[^\s"]+/y],
  [/(?:requirepass|masterauth|auth_pass)$/, /[ \t]+/y, /[^\s-]\S*(?=[ \t]*$)/my],
  // A line that has only `password` and one word.
  [/(?:^|\n) *password$/, /[ \t]+/y, /[^\s"]+(?=[ \t]*$)/my],
];

/** Enough for the line of a `.netrc` up to its password. */
const LOOK_BACK = 120;

/** Where the value of a name is, in these notations or in the common ones. */
export function dumpedValueAfter(text: string, name: NameSpan): NameSpan | undefined {
  return (
    bracketsAfter(text, name) ??
    blockAfter(text, name) ??
    valueAfter(text, name) ??
    settingAfter(text, name)
  );
}

function bracketsAfter(text: string, name: NameSpan): NameSpan | undefined {
  for (const opening of OPENINGS) {
    const start = endOfMatch(opening, text, name.end);
    if (start === undefined) continue;
    const hasKeys = opening === BRACE && endOfMatch(STRUCTURE, text, start - 1) !== undefined;
    if (hasKeys && isReadByField(text, name, start)) continue;
    const end = closingBracket(text, start);
    if (hasKeys && isReference(text, start, end)) continue;
    // A word that goes on after its closing bracket is a password, and no list.
    const wordEnd = endOfMatch(BRACKET_IN_WORD, text, end) && endOfMatch(/\S+/y, text, end);
    return wordEnd === undefined ? { start, end } : { start: start - 1, end: wordEnd };
  }
  return undefined;
}

function blockAfter(text: string, name: NameSpan): NameSpan | undefined {
  const start = endOfMatch(BLOCK_OPENING, text, name.end);
  if (start === undefined || endOfMatch(KEY_OR_COMMENT, text, start) === undefined)
    return undefined;
  if (isReadByField(text, name, start)) return undefined;
  const end = Math.max(start, endOfBlock(text, name.end));
  return isReference(text, start, end) ? undefined : { start, end };
}

/** Whether the structure that goes on at `inside` is not masked whole. */
function isReadByField(text: string, name: NameSpan, inside: number): boolean {
  const isAuthorization = text.slice(name.start, name.end).toLowerCase() === 'authorization';
  return endOfMatch(isAuthorization ? KUBELET_KEY : OBJECT_START, text, inside) !== undefined;
}

/** Whether a structure only says where a credential is. Any other key may hold one. */
function isReference(text: string, start: number, end: number): boolean {
  const keys = end - start <= MAX_REFERENCE_LENGTH ? text.slice(start, end).match(KEY) : null;
  if (!keys) return false;
  const selector = keys.findIndex((key) => /(?:ref|items|secretName)$/i.test(key));
  return keys.every(
    (key, index) =>
      REFERENCE_KEY.test(key) || (selector >= 0 && index > selector && SELECTOR_KEY.test(key)),
  );
}

function settingAfter(text: string, name: NameSpan): NameSpan | undefined {
  const lead = text.slice(Math.max(0, name.start - LOOK_BACK), name.end);
  for (const [before, between, value] of SETTINGS) {
    const start = endOfMatch(between, text, name.end);
    if (start === undefined || !before.test(lead)) continue;
    const end = endOfMatch(value, text, start);
    if (end !== undefined) return { start, end };
  }
  return undefined;
}
