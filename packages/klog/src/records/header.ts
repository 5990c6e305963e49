import type { KlogRecord, KlogTime, Severity } from '../entry.js';
import type { Line } from '../lines/line.js';
import { timeOfEpoch } from '../time/calendar.js';

/**
 * `Lmmdd hh:mm:ss.uuuuuu pid file:line]`. C++ glog puts the year before the month, and absl writes
 * seconds since 1970 until it is initialised. Repeats are written out, because engines match
 * `\d\d\d\d` three times as fast as `\d{4}`.
 */
export const HEADER =
  '[IWEF](?:(?:\\d\\d\\d\\d)??(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01]) (?:[01]\\d|2[0-3]):[0-5]\\d:[0-6]\\d|0000 00:00:\\d{10})\\.\\d\\d\\d\\d\\d\\d +\\d+ [!-9;-\\\\^-\\uffff]+:\\d+\\](?![^ \\n])';

const HEADER_HERE = /* @__PURE__ */ new RegExp(HEADER, 'y');
const HEADER_ANYWHERE = /* @__PURE__ */ new RegExp(HEADER, 'g');
const SPACE = 0x20;
const ZERO = 0x30;
const COLON = 0x3a;
const BRACKET = 0x5d;

/** Whether the text has a well-formed header at `position`. */
export function hasHeader(text: string, position = 0): boolean {
  HEADER_HERE.lastIndex = position;
  return HEADER_HERE.test(text);
}

/** A cheap guess at {@link hasHeader}, for where a wrong yes does no harm. */
export function mayHaveHeader(text: string, position: number): boolean {
  // One read past the end would make V8 take the slow way here from then on.
  if (position + 14 >= text.length) return false;
  const letter = text.charCodeAt(position);
  const isSeverity = letter === 0x49 || letter === 0x45 || letter === 0x57;
  return (
    isSeverity &&
    text.charCodeAt(position + 14) === 0x2e &&
    text.charCodeAt(position + 11) === COLON
  );
}

/** The index of the first well-formed header from `position` on, or -1. */
export function findHeader(text: string, position: number): number {
  HEADER_ANYWHERE.lastIndex = position;
  return HEADER_ANYWHERE.exec(text)?.index ?? -1;
}

/** Where the body starts in a text that starts with a header. */
export const bodyStartOf = (text: string): number => text.indexOf(']') + 2;

// prettier-ignore
export const severityOfLetter = (letter: string | undefined): Severity =>
  letter === 'I' ? 'info' : letter === 'E' ? 'error' : letter === 'W' ? 'warning' : 'fatal';

/** Whether the header has lost the padding of its pid, as it does when whitespace is collapsed. */
export const isSqueezed = (text: string): boolean => /^.{21} \d{1,6} /.test(text);

/** Makes a record, as yet without a body, of the header that the line starts with. */
export function readHeader({ text, number, wrapping: { envelope } }: Line): KlogRecord | undefined {
  if (!hasHeader(text)) return undefined;
  const severity = severityOfLetter(text[0]);
  const time = readTime(text);

  let position = text.charCodeAt(14) === 0x2e ? 22 : text.indexOf('.') + 8;
  while (text.charCodeAt(position) === SPACE) position++;
  let pid = 0;
  for (let code; (code = text.charCodeAt(position++)) !== SPACE;) pid = pid * 10 + code - ZERO;
  const fileStart = position;
  position = text.indexOf(':', position);
  const file = text.slice(fileStart, position);
  let line = 0;
  for (let code; (code = text.charCodeAt(++position)) !== BRACKET;) line = line * 10 + code - ZERO;
  if (!Number.isSafeInteger(pid) || !Number.isSafeInteger(line)) return undefined;

  // Two literals, because a property that is added later costs an allocation for every record.
  // prettier-ignore
  return envelope
    ? { kind: 'klog', severity, time, pid, file, line, structured: false, message: '', fields: {}, inputLine: number, envelope }
    : { kind: 'klog', severity, time, pid, file, line, structured: false, message: '', fields: {}, inputLine: number };
}

function readTime(text: string): KlogTime {
  const at = text.charCodeAt(5) === SPACE ? 1 : 5;
  const month = twoDigits(text, at);
  if (month === 0) return timeOfEpoch(Number(text.slice(12, 22) + text.slice(23, 29)));
  const time = {
    month,
    day: twoDigits(text, at + 2),
    hour: twoDigits(text, at + 5),
    minute: twoDigits(text, at + 8),
    second: twoDigits(text, at + 11),
    microsecond:
      twoDigits(text, at + 14) * 1e4 + twoDigits(text, at + 16) * 100 + twoDigits(text, at + 18),
  };
  return at === 1 ? time : { year: Number(text.slice(1, 5)), ...time };
}

function twoDigits(text: string, at: number): number {
  return (text.charCodeAt(at) - ZERO) * 10 + text.charCodeAt(at + 1) - ZERO;
}
