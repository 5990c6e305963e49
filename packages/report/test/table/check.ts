import { describe, expect, it } from 'vitest';
import type { Row } from '../../src/problems/table/row.js';
import { error, reportOf } from '../support.js';
import { alternativesOf } from './alternatives.js';

/** A sample is a whole journal line, or else the text of a klog error. */
export const lineOf = (sample: string) => (sample.startsWith('Mar 07') ? sample : error(0, sample));
export const problemsOf = (sample: string, options?) =>
  reportOf([lineOf(sample)], options).problems;
export const typesOf = (sample: string) => problemsOf(sample).map(({ type }) => type);

/** Tries an expression as a user's row, which sees the same text as a built-in one. */
function finds(field: 'pattern' | 'infoPattern' | 'subject', pattern: RegExp, sample: string) {
  const row = { type: 'own', summary: 'Own', impact: 'pod', [field]: pattern };
  const knownProblems = [field === 'subject' ? { ...row, infoPattern: /^/ } : row];
  const [problem] = problemsOf(sample, { knownProblems });
  return problem?.summary.includes(field === 'subject' ? 'Own: ' : 'Own') ?? false;
}

/** The parts of a row that none of the samples exercises. */
export function unsampled(row: Omit<Row, 'type'>, samples: string[]): string[] {
  const patterns = (['pattern', 'infoPattern', 'subject'] as const).flatMap((field) =>
    (row[field] ? alternativesOf(row[field]) : []).filter(
      (alternative) => !samples.some((sample) => finds(field, alternative, sample)),
    ),
  );
  const problems = samples.flatMap((sample) => problemsOf(sample));
  const advice = (row.adviceFor ?? []).flatMap(([pattern, words]) =>
    alternativesOf(pattern).filter(
      (alternative) =>
        !problems.some(({ advice, cause = '' }) => advice === words && alternative.test(cause)),
    ),
  );
  const seen = reportOf(samples.map(lineOf)).events;
  const events = (row.events ?? []).filter((type) => !seen[type]);
  return [...patterns, ...advice, ...events].map(String);
}

/** Tests that the samples of each row give its type, and that they exercise all of it. */
export function checkTable(
  rows: Record<string, Omit<Row, 'type'>>,
  samples: Record<string, string[]>,
) {
  describe.each(Object.keys({ ...rows, ...samples }))('%s', (type) => {
    it.each(samples[type] ?? [])('is found in %s', (sample) => {
      expect(typesOf(sample)).toEqual([type]);
    });

    it('has a sample for each alternative', () => {
      const missing = unsampled(rows[type], samples[type] ?? []);
      expect(missing, missing.join(' ')).toEqual([]);
    });
  });
}

/** The text of a structured record with an error. */
export const failure = (message: string, err: string) =>
  `${JSON.stringify(message)} err=${JSON.stringify(err)}`;
