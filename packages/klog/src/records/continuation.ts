import type { KlogRecord } from '../entry.js';
import { type Line, isBlank } from '../lines/line.js';
import { standsAlone } from '../neighbours/boundary.js';
import { secondsBetween } from '../time/instant.js';
import { readStamp } from '../time/stamp.js';
import { STACK_START } from './further-lines.js';
import { isSqueezed, readHeader } from './header.js';
import { startsJsonRecord } from './json-record.js';
import type { OpenRecord } from './open-record.js';
import { mayFollow } from './succession.js';

const STACK_LINE =
  /^(?:\s|goroutine |created by |\.\.\.)|^\S[^\s(]*\(.*\)\s*$|^\S+:\d+(?: \+0x[\da-f]+)?\s*$/;
/** klog writes a record with one call, so a wrapper stamps all its lines within a moment. */
const MAX_WRITE_SECONDS = 3;

/** Whether no further line can belong to a record that has no open block. JSON ones have no pid. */
export const isWhole = ({ structured, severity, pid }: KlogRecord): boolean =>
  structured ? severity !== 'fatal' : pid === undefined;

/** Whether the line is surely the next of an open block, whatever wrapper or header it resembles. */
export function belongsToBlock(open: OpenRecord, line: Line): boolean {
  const { inBlock, indent, firstLine } = open.progress;
  if (!inBlock) return false;
  const { text } = line;
  if (/^(?:[\t ]|$)/.test(text) || open.closerOf(text)) return true;
  if (indent === undefined ? !isSqueezed(firstLine.text) : indent !== '') return false;
  const quoted = readHeader(line);
  return quoted ? !mayFollow(open.record, quoted) : !startsJsonRecord(text);
}

/** Whether a line that starts no record continues the open one of its stream. */
export function continues({ progress, record }: OpenRecord, line: Line): boolean {
  const { text } = line;
  if (isBlank(text)) return true;
  // An unindented first line shows that indentation was lost; a later one, that the block was cut.
  if (progress.inBlock) return progress.indent === undefined;
  if (progress.inStack) return STACK_LINE.test(text) && !standsAlone(text, false);
  if (record.structured || STACK_START.test(text)) return STACK_START.test(text);
  if (/^Trace\[\d+\]: /.test(text)) return true;
  if (lacksLinesBetween(progress.firstLine, line)) return false;
  if (/^\s/.test(text)) return true;
  return !standsAlone(text, progress.introduces) && !isWrittenLater(progress.firstLine, line);
}

/** Whether grep's numbers show that it left out lines, and with them perhaps the line's own header. */
function lacksLinesBetween(first: Line, line: Line): boolean {
  const from = first.wrapping.lineInFile;
  const to = line.wrapping.lineInFile;
  return from !== undefined && to !== undefined && to - from > line.number - first.number;
}

function isWrittenLater(first: Line, line: Line): boolean {
  const from = first.wrapping.envelope?.timestamp;
  const to = line.wrapping.envelope?.timestamp;
  if (from === undefined || to === undefined || from === to) return false;
  const start = readStamp(from);
  const end = readStamp(to);
  return !!start && !!end && secondsBetween(start, end) > MAX_WRITE_SECONDS;
}
