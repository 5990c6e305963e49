// `cat a.log b.log` glues two lines together if the first file lacks its final line break.
import { closingQuote } from '@kubeparse/core/internal';
import {
  CRI_TAGS,
  DATE_AND_ZONE,
  DAY_AND_CLOCK,
  ISO_TIME,
  KUBECTL_PREFIX,
} from '../envelopes/grammar.js';
import { endOfMatch } from '../fields/value-scanner.js';
import { FLAG_NOTICE, mayQuoteRecord } from '../neighbours/boundary.js';
import { joinPatterns } from '../patterns.js';
import { HEADER, mayHaveHeader } from '../records/header.js';
import { BYTE_ORDER_MARK, type Line, endsIn } from './line.js';
import { utf8Length } from './utf8.js';

const PROCESS = ' (?:[\\w.-]{1,255} )?[\\w.@/-]{1,255}(?:\\[\\d{1,10}\\]:|:(?= [IWEF]\\d{4} ))';
/** A quote, or what a line can start with: a record, a notice, or the prefix of a wrapper. */
// prettier-ignore
const TOKENS = /* @__PURE__ */ joinPatterns([
  '"|(?<record>', HEADER, '|\\{(?="ts":\\d))',
  '|(?<notice>', FLAG_NOTICE, ')',
  '|(?<object>\\{(?="))',
  '|(?:<\\d{1,3}>)?[A-Z][a-z][a-z]  ?(?:', DAY_AND_CLOCK, '|', DATE_AND_ZONE, ')', PROCESS,
  '|(?:<\\d{1,3}>1 (?=\\d{4}-))|', ISO_TIME, '(?:', CRI_TAGS, '|', PROCESS, '|(?= ', HEADER, '| \\{"ts":))',
  '|', KUBECTL_PREFIX,
  '|-- (?:Logs begin|Journal begins) at |Log file created at: ',
], 'g');
/** How a message introduces a line that it quotes: a space, a sign, a bracket, an escape or a colour. */
// eslint-disable-next-line no-control-regex -- colour codes start with the escape character
const INTRODUCTION = /(?:[^\S\uFEFF]|[:=([{<,;|\\-]|[\s:=([]['`]|\\[nrt]|#01\d|\x1b\[[\d;]*[mK])$/;
const WRAPPING_OBJECT = /^\{"(?:log|[A-Z_]{4,40})":/;
/** The bracket that ends a header, or the process id in a journal's prefix. */
const END_OF_PREFIX =
  /(?<=\.\d{6} {1,9}\d{1,10} [^\s:]{1,255}:\d{1,9})\]|(?<=\w(?<!Trace)\[\d{1,10})\]: /y;
const AFTER_QUOTE = /^[\s,:}\]]?$/;
/** Enough for any wrapper's prefix. It keeps the search linear. */
const MAX_PREFIX_LENGTH = 512;
const MIN_OWN_PREFIX_LENGTH = 4;
const OPENING_BRACE = 0x7b;

/** A cheap test of a line and of what its wrappers hold, which spares nearly every record the search. */
export function mayBeGlued(outer: Line, { text, offset, wrapping }: Line): boolean {
  if (wrapping.envelope?.prefix !== undefined) return true;
  if (offset === undefined && outer.text.includes('}{"')) return true;
  if (text === '') return false;
  if (text.charCodeAt(0) === OPENING_BRACE) return !isOneJsonObject(text);
  const ownHeaderEnd = mayHaveHeader(text, 0) ? text.indexOf(']') : 0;
  for (let at = ownHeaderEnd; (at = text.indexOf(']', at + 1)) !== -1;) {
    const code = text.charCodeAt(at - 1);
    if (code >= 0x30 && code <= 0x39 && endOfMatch(END_OF_PREFIX, text, at) !== -1) return true;
  }
  if (endsIn(text, '"')) return false;
  if (endsIn(text, '}')) return text.includes('{"ts":') || text.includes('{"log":');
  return text.includes('Flag -') || endsIn(text, '-') || text.includes('Log file created');
}

/** Whether the text ends as it starts, with a brace, and no other seems to be of a second line. */
function isOneJsonObject(text: string): boolean {
  if (!endsIn(text, '}')) return false;
  for (let at = 0; (at = text.indexOf('{', at + 1)) !== -1;) {
    const before = text.charAt(at - 1);
    if (before === '=' || (text[at + 1] === '"' && !':[,'.includes(before))) return false;
  }
  return true;
}

/** The lines that were glued together in this one, or nothing if it is one line. */
export function unglue(line: Line): Line[] | undefined {
  const { text, span, offset } = line;
  const cuts = findCuts(text);
  if (cuts.length === 0) return undefined;
  const unit = span ? (span.end - span.start) / text.length : 1;
  let start = 0;
  let from = span?.start ?? 0;
  return [...cuts, text.length].map((end, index) => {
    const isLast = end === text.length;
    const size = unit === 1 || unit === 2 ? unit * (end - start) : utf8Length(text, start, end);
    const to = Math.min(from + size, span?.end ?? 0);
    const piece: Line = {
      ...line,
      text: text.slice(start, text.charCodeAt(end - 1) === BYTE_ORDER_MARK ? end - 1 : end),
      span: span && (isLast ? { ...span, start: from } : { start: from, end: to, endWithCr: to }),
      offset: offset === undefined ? undefined : offset + start,
      fault: index === 0 ? line.fault : undefined,
    };
    [start, from] = [end, to];
    return piece;
  });
}

/** What the search has seen of the line that it is in. */
interface Piece {
  readonly start: number;
  /** Where its record starts. */
  record?: number;
  /** The end of its latest string, and the start of one that is never closed. */
  stringEnd?: number;
  openQuote?: number;
}

function findCuts(text: string): number[] {
  const cuts: number[] = [];
  let piece: Piece = { start: 0 };
  TOKENS.lastIndex = 0;
  for (let token; (token = TOKENS.exec(text));) {
    const { index } = token;
    if (token[0] === '"') {
      if (piece.openQuote === undefined) TOKENS.lastIndex = skipString(text, index, piece);
      continue;
    }
    const cut = cutBefore(text, token, piece);
    if (cut !== undefined) {
      cuts.push(cut);
      piece = { start: cut };
    }
    if (token.groups?.record) piece.record ??= index;
  }
  return cuts;
}

/** Gives the index at which the search goes on. A string that was cut short may hold the next line. */
function skipString(text: string, open: number, piece: Piece): number {
  const close = closingQuote(text, open);
  // The quote that seems to close it may open the next line's message, or its first key.
  const opensNext = /(?::\d+\] |\{)$/.test(text.slice(Math.max(open, close - 12), close));
  if (close !== -1 && (!opensNext || AFTER_QUOTE.test(text.charAt(close + 1)))) {
    return (piece.stringEnd = close + 1);
  }
  piece.openQuote = open;
  return open + 1;
}

/** Where the line starts that the token belongs to, if that is not the line of `piece`. */
function cutBefore(text: string, token: RegExpExecArray, piece: Piece): number | undefined {
  const { index, groups: { record, notice, object } = {} } = token;
  const head = text.slice(piece.start, Math.min(index, piece.start + MAX_PREFIX_LENGTH));
  const isGluedAt = (at: number): boolean =>
    at > piece.start &&
    at - 1 !== piece.openQuote &&
    !INTRODUCTION.test(text.slice(Math.max(piece.start, at - 16), at));

  if (object) {
    const followsObject = head.startsWith('{"') && text[index - 1] === '}';
    const isLine = followsObject || WRAPPING_OBJECT.test(text.slice(index, index + 48));
    return isLine && isGluedAt(index) ? index : undefined;
  }
  if (piece.record === undefined) {
    // Text in front of a line's first record is its prefix, unless it is plainly a line of its own.
    const payload = head.slice(head.indexOf(']: ') + 1).replace(/^: /, '');
    const isLine = mayQuoteRecord(payload) || /^ >(?:$| \S+=)/.test(payload);
    const mayBePrefix = (record ?? notice) !== undefined || !/[a-z]/i.test(head);
    return isGluedAt(index) && (isLine || !mayBePrefix) ? index : undefined;
  }
  if (!record) return isGluedAt(index) ? index : undefined;
  return [startOfSamePrefix(text, index, piece), index, endOfLastValue(text, index, piece)].find(
    (at) => at !== undefined && isGluedAt(at),
  );
}

/** Where the prefix of the record at `index` starts, if only its digits differ from the line's own. */
function startOfSamePrefix(text: string, index: number, piece: Piece): number | undefined {
  const { start, record = start } = piece;
  const at = index - (record - start);
  if (at <= record || record - start > MAX_PREFIX_LENGTH) return undefined;
  const own = text.slice(start, record);
  const isSame = own.replace(/\d/g, '0') === text.slice(at, index).replace(/\d/g, '0');
  return isSame && own.trim().length >= MIN_OWN_PREFIX_LENGTH ? at : undefined;
}

/** klog puts a space after each quoted value, so a word directly after one starts another line. */
function endOfLastValue(text: string, index: number, { stringEnd }: Piece): number | undefined {
  if (stringEnd === undefined || index - stringEnd > MAX_PREFIX_LENGTH) return undefined;
  return /[\w>]/.test(text.charAt(stringEnd)) ? stringEnd : undefined;
}
