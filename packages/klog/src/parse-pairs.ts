import type { Result } from '@kubeparse/core';
import { resultOf } from '@kubeparse/core/internal';
import type { KlogCode } from './entry.js';
import { type Content, FieldReader, type Pair } from './fields/field-reader.js';
import { createLine } from './lines/line.js';
import { DEFAULT_MAX_RECORD_LENGTH, type ParseLineOptions } from './options.js';
import { readOneRecord } from './parse-line.js';
import { afterFirstLine, readRest } from './records/further-lines.js';
import { readBody } from './records/text-body.js';

/**
 * The lossless view of a structured record: its pairs in order, repeated keys included, each with
 * its text. It takes a record's `raw` text, or a body without the header. A printf-style record
 * has no pairs.
 *
 * @category Read logs
 * @example
 * ```ts
 * import { parsePairs } from 'kubeparse/klog';
 *
 * const pairs = parsePairs('"Retrying" attempt=1 attempt=2').value ?? [];
 * console.log(pairs.map((pair) => pair.raw).join(', ')); // 1, 2
 * ```
 */
export function parsePairs(
  text: string,
  { maxDepth, maxRecordLength }: Pick<ParseLineOptions, 'maxDepth' | 'maxRecordLength'> = {},
): Result<Pair[], KlogCode> {
  const pairs: Pair[] = [];
  const reader = new FieldReader({ maxDepth, maxRecordLength }, { pairs });
  const isBody =
    /^(?:"|[^\s="{]+=)/.test(text) && text.length <= (maxRecordLength ?? DEFAULT_MAX_RECORD_LENGTH);
  const { value, diagnostics } = isBody
    ? readWithoutHeader(text, reader)
    : readOneRecord(text, reader);
  if (!value) return { ok: false, diagnostics };
  // Pairs may have been read before the body turned out to be plain text.
  return resultOf(Object.keys(value.fields).length > 0 ? pairs : [], diagnostics);
}

function readWithoutHeader(text: string, reader: FieldReader): Result<Content, KlogCode> {
  const line = createLine(text.split('\n', 1)[0] ?? '', 1);
  const content: Content = { structured: true, message: '', fields: {} };
  let blockKey: string | undefined;
  if (text.startsWith('"')) {
    blockKey = readBody(content, line, 0, reader);
  } else {
    const pairs = line.text.trimEnd();
    reader.values.load(pairs, true);
    const end = reader.readPairs(content, line, pairs, 0);
    if (!end) return resultOf({ ...content, fields: {} });
    blockKey = end.blockKey;
  }
  const whole = readRest(afterFirstLine(content, line, blockKey), text, reader);
  return resultOf(whole, whole.diagnostics);
}
