import type { KlogRecord } from '../entry.js';
import type { FieldReader } from '../fields/field-reader.js';
import type { Line } from '../lines/line.js';
import { bodyStartOf, findHeader, readHeader } from './header.js';
import { readJsonRecord } from './json-record.js';
import { readBody } from './text-body.js';
import { CUT_BY_PAGER, isCutByPager } from './truncation.js';

const QUOTE = 0x22;

/** A record as far as its first line goes. */
export interface RecordStart {
  readonly record: KlogRecord;
  /** The key of the block that the line opens, if it does. */
  readonly blockKey: string | undefined;
}

/** Reads the record that a line starts, in either format. */
export function readRecord(written: Line, reader: FieldReader): RecordStart | undefined {
  const header = readHeader(written);
  if (!header && !written.text.startsWith('{')) return undefined;
  const start = header ? bodyStartOf(written.text) : 0;
  const isCut = isCutByPager(written, !header || written.text.charCodeAt(start) === QUOTE);
  const line = isCut ? { ...written, text: written.text.slice(0, -1) } : written;
  const blockKey = header && readBody(header, line, start, reader, isCut);
  const record = header ?? readJsonRecord(line, reader);
  if (!record) return undefined;
  if (isCut) reader.report(record, line, line.text.length, 'klog/truncated', CUT_BY_PAGER);
  const { source, raw } = reader.options;
  if (source !== undefined) record.source = source;
  if (raw) record.raw = written.text;
  return { record, blockKey };
}

/** The index at which the first record of either format starts, or -1. */
export function findRecord(text: string): number {
  const header = findHeader(text, 0);
  const before = header === -1 ? text : text.slice(0, header);
  const json = before.search(/\{"ts":[\d.]+,"(?:caller|logger|msg)":/);
  return json === -1 ? header : json;
}

/** {@link findRecord} for a line on its own. A header inside quotes is not a record, so that gives 0. */
export function recordStartOf(text: string): number {
  const start = Math.max(0, findRecord(text));
  return text.slice(0, start).split('"').length % 2 === 1 ? start : 0;
}
