import {
  CRI_TAGS,
  DATE_AND_ZONE,
  DAY_AND_CLOCK,
  ISO_TIME,
  KUBECTL_PREFIX,
  WRITER,
} from '../envelopes/grammar.js';
import { findRecord } from '../records/read-record.js';

/** What every line of a collapsed log starts with. */
export type PrefixName =
  'json' | 'kubectl' | 'journal-full' | 'journal' | 'journal-iso' | 'cri' | 'timestamp';

/** In the middle of a line, a month or weekday of any locale would match too much prose. */
const ENGLISH_NAME = '[A-Z][a-z][a-z]  ?';

/** The more specific come first. */
const PREFIXES: Readonly<Record<PrefixName, readonly string[]>> = {
  json: ['\\{"'],
  kubectl: [KUBECTL_PREFIX],
  'journal-full': [ENGLISH_NAME, DATE_AND_ZONE, WRITER],
  journal: ['(?:<\\d{1,3}>)?', ENGLISH_NAME, DAY_AND_CLOCK, WRITER],
  'journal-iso': [ISO_TIME, WRITER],
  cri: [ISO_TIME, CRI_TAGS],
  timestamp: ['(?=.{19}\\.\\d{5})', ISO_TIME],
};

export const patternOf = (name: PrefixName): string =>
  PREFIXES[name].join('') + (name === 'json' ? '' : '(?= |$)');

/** What stands before the first record, if it is something that every line will have. */
export function prefixOf(firstLine: string): PrefixName | undefined {
  if (/^\[?\{"(?!ts":)/.test(firstLine)) return 'json';
  const record = findRecord(firstLine);
  const before = firstLine.slice(Math.max(0, record - 512), Math.max(0, record));
  if (before === '') return undefined;
  return (Object.keys(PREFIXES) as PrefixName[]).find(
    (name) => name !== 'json' && new RegExp(`${patternOf(name)}(?: \\S+)? $`).test(before),
  );
}
