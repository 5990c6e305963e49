import type { KlogTime, Severity } from '../entry.js';
import { joinPatterns } from '../patterns.js';
import { severityOfLetter } from '../records/header.js';
import { readLeadingTime, readStamp } from '../time/stamp.js';
import { severityOfName } from './levels.js';

/** What a line of another logger says about itself. */
export interface Stated {
  readonly time?: KlogTime | undefined;
  readonly severity?: Severity | undefined;
}

/** The keys under which loggers write their time and their level. */
export const TIME_KEY = /^(?:ts?|time|@?timestamp)$/;
export const LEVEL_KEY = /^(?:level|lvl|severity|levelname|log\.level)$/i;
/** A time and a level come early, and a long line need not be read to its end. */
const MAX_LENGTH = 4096;
/** Every form below has one of these, and most prose has none. */
const MAY_STATE = /[:=[\t+]|^[A-Z]{3}/;
const JSON_PAIR = /"([^"\\]{1,64})" ?: ?(?:"((?:[^"\\]|\\.)*)"|([\d.e+]+))/g;
const LOGFMT_PAIR = /([\w.@-]{1,64})=(?:"((?:[^"\\]|\\.)*)"|(\S*)) */gy;

/** A word is a level only in capitals, in brackets, between tabs, or as Go's tools report failure. */
const LEVEL = /* @__PURE__ */ joinPatterns([
  '^(?:([A-Z]{3,9})(?:\\[(?:\\d{4}\\])?|[:\\s]|$)',
  '|\\[([A-Za-z]{3,9}) ?\\]|([a-z]{4,6})(?:\\t|  )',
  '|([Ee]rror|[Ww]arning|panic|fatal error): )',
]);
/** A klog header that is incomplete or of a related logger, and etcd's level before 3.5. */
const HEADER_START = /^[IWEF](\d\d)(\d\d \d\d:\d\d:\d\d(?:\.\d+)?)/;
const LETTER = /^([DNIWEC]) \| /;
/** What may stand before the time: a tag, a bracket, or the client and user of an access log. */
const BEFORE_TIME = /^(?:\[[A-Za-z][\w-]{0,30}\] |\S{1,64} - \S{1,64} (?=\[))?[\s[]{0,4}/;

/**
 * Reads the time and the level that a line states: as fields of JSON or logfmt, or in either order
 * at its start.
 */
export function readStated(line: string): Stated {
  const text = line.slice(0, MAX_LENGTH);
  if (!MAY_STATE.test(text)) return {};
  if (/^\{ ?"/.test(text)) return readPairs(text, JSON_PAIR);
  if (/^[\w.@-]+=/.test(text)) return readPairs(text, LOGFMT_PAIR);
  const header = HEADER_START.exec(text);
  if (header) {
    const time = readStamp(header.slice(1).join('-'));
    return { time, severity: time && severityOfLetter(text[0]) };
  }
  if (/^\s/.test(text)) return {};

  const first = leadingLevel(text);
  const rest = text.slice(first?.length ?? 0).replace(BEFORE_TIME, '');
  const stamp = readLeadingTime(rest);
  if (first || !stamp) return { time: stamp?.time, severity: first?.severity };
  const after = rest.slice(stamp.length).replace(/^\]?[\s:|-]*/, '');
  const initial = LETTER.exec(after)?.[1];
  const severity = initial
    ? severityOfLetter(initial.replace(/[DN]/, 'I'))
    : leadingLevel(after)?.severity;
  return { time: stamp.time, severity };
}

function leadingLevel(text: string): { severity: Severity; length: number } | undefined {
  const match = LEVEL.exec(text);
  const severity = severityOfName(match?.slice(1).join(''));
  return match && severity ? { severity, length: match[0].length } : undefined;
}

function readPairs(text: string, pair: RegExp): Stated {
  let time: KlogTime | undefined;
  let severity: Severity | undefined;
  pair.lastIndex = 0;
  for (let match; (match = pair.exec(text));) {
    const [, key = '', quoted, bare = ''] = match;
    if (TIME_KEY.test(key)) time ??= readStamp(quoted ?? bare);
    else if (LEVEL_KEY.test(key)) severity ??= severityOfName(quoted ?? bare);
    if (time && severity) break;
  }
  return { time, severity };
}
