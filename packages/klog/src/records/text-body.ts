import { type Content, type FieldReader, LINE_END, type PairsEnd } from '../fields/field-reader.js';
import type { Line } from '../lines/line.js';

/** The deprecated klogr package: an optional logger name, then pairs with quoted keys. */
const KLOGR_START = /([^\s"]*) ? ?(?=(?:"level"=\d+ )?"msg"=")/y;

/**
 * Reads the body on a record's first line, and gives the key of the block that it opens, if it does.
 * What is not structured is the message as it is. `isCut` says that the line is known to lack its end.
 */
export function readBody(
  record: Content,
  line: Line,
  start: number,
  reader: FieldReader,
  isCut = false,
): string | undefined {
  const end = readQuoted(record, line, start, reader, isCut);
  record.structured = end !== undefined || readKlogr(record, line, start, reader);
  if (!record.structured) record.message = line.text.slice(start);
  return end?.blockKey;
}

function readQuoted(
  record: Content,
  line: Line,
  start: number,
  reader: FieldReader,
  isCut: boolean,
): PairsEnd | undefined {
  if (line.text[start] !== '"') return undefined;
  const { values } = reader;
  const text = line.text.trimEnd();
  values.load(text, true);
  const end = values.read(start);
  if (end === -1 || (values.problem && !isCut)) return undefined;
  record.message = values.value as string;
  if (values.problem) {
    reader.report(record, line, start, values.problem, 'the message has no closing quote');
  }
  if (end === text.length) return LINE_END;
  const pairs =
    isCut || text.includes('=', end) ? reader.readPairs(record, line, text, end) : undefined;
  if (!pairs) forgetPairs(record);
  return pairs;
}

function readKlogr(record: Content, line: Line, start: number, reader: FieldReader): boolean {
  KLOGR_START.lastIndex = start;
  const [before, name] = KLOGR_START.exec(line.text) ?? [];
  if (before === undefined) return false;
  if (name) reader.setField(record, 'logger', name, name);
  let messages = 0;
  const end = reader.readQuotedKeys(record, line, start + before.length, 'klogr', {
    take(key, value) {
      if (key !== 'msg' || messages++ > 0) return false;
      record.message = value as string;
      return true;
    },
  });
  const isWhole = end === line.text.trimEnd().length;
  if (!isWhole) forgetPairs(record);
  return isWhole;
}

/** For a body that turned out to be plain text. */
function forgetPairs(record: Content): void {
  record.fields = {};
  delete record.diagnostics;
}
