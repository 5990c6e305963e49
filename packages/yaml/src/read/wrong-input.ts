// Errors about an input as a whole.
import type { Diagnostic } from '@kubeparse/core';
import { type Place, errorOf } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';

type Refusal = Diagnostic<YamlCode> | undefined;

/** How much of its start shows what an input is. */
export const SAMPLE_LENGTH = 4096;
const NOT_TEXT = /[^\t\n\r -~\x80-\ufffc]/g;
const MANIFEST_LINE = /(?:^|\n)[ -]*"?(?:kind|apiVersion)"?:/;
const LOG_LINE =
  /[IWEF]\d{4} \d\d:\d\d:\d\d\.\d|\{"ts":|(?:^|\n)(?:[A-Z][a-z]{2} [ \d]\d |\d{4}-\d\d-\d\d[T ])\d\d:\d\d:\d\d/;

/** Three entries on one line, which no YAML allows. */
const RUN_ON_HEADER =
  /^\s*(?:---\s+)?(?:apiVersion|kind): [\w./-]+ (?:items: (?:-|\[\])|\w+:(?: [\w./-]+)?) [\w./-]+:(?!\S)/;
const INDENTED_LINE = /\n[ \t]+[^ \t\n]/;

/** The error for a manifest in block style whose line breaks and indentation became spaces. */
export function findCollapsed(text: string, place: Place): Refusal {
  if (!RUN_ON_HEADER.test(text.slice(0, SAMPLE_LENGTH)) || INDENTED_LINE.test(text.trim())) {
    return undefined;
  }
  const message =
    'the line breaks of this YAML were lost; save it again with them, or use JSON. Only Pods as kubectl prints them can be rebuilt, by `parsePods`';
  return errorOf('yaml/collapsed', message, place);
}

/** Says what an input without any manifest in it is instead, if its beginning shows that. */
export function findWrongInput(text: string, place: Place): Refusal {
  const sample = text.slice(0, SAMPLE_LENGTH);
  if (MANIFEST_LINE.test(sample)) return undefined;
  if (sample.startsWith('\x1f\ufffd')) {
    return errorOf('yaml/binary', 'this is compressed with gzip; decompress it first', place);
  }
  if (LOG_LINE.test(sample)) {
    return errorOf('yaml/log', 'this looks like a log, not YAML or JSON; read it as a log', place);
  }
  const oddCharacters = sample.match(NOT_TEXT)?.length ?? 0;
  if (sample.includes('\0') || oddCharacters > sample.length / 10) {
    return errorOf('yaml/binary', 'this is binary data, not YAML or JSON', place);
  }
  return undefined;
}

/** The error for an input that could be read, but starts with a zero byte and not with a mark. */
export function findUnmarkedUtf16(start: ArrayLike<string | number>, place: Place): Refusal {
  if (start[0] !== 0 && start[1] !== 0) return undefined;
  const message = 'Kubernetes cannot read UTF-16 without a byte order mark; save this as UTF-8';
  return errorOf('yaml/encoding', message, place);
}
