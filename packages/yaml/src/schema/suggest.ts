// The fixes that are sure enough for an editor to apply.
import { isJsonObject } from '@kubeparse/core/internal';
import { type Steps, partAt } from '../source/path.js';
import type { SourceValue } from '../source/source-value.js';
import { SCALARS } from './scalars.js';
import { type Mismatch, type Walk, walkValue } from './walk.js';

type Text = Pick<SourceValue, 'value' | 'locate' | 'written'>;

/** The text for the range of a value that should be the word `meant`, quoted as the value is. */
export function suggestWord(source: Text, steps: Steps, meant: string): { suggestion?: string } {
  const written = source.written(steps);
  // Where nothing is written, the range is that of a key further out.
  if (!written) return {};
  return { suggestion: /^["']/.test(written) ? JSON.stringify(meant) : meant };
}

/** The right key for an unknown field, if the map lacks that one and the value suits it. */
export function suggestKey(
  source: Text,
  steps: Steps,
  { fault, value }: Mismatch,
  meant: string,
): string | undefined {
  const field = fault.problem === 'unknown-field' ? fault.struct.fields.get(meant) : undefined;
  const map = partAt(source.value, steps.slice(0, -1));
  if (!field || !isJsonObject(map) || Object.hasOwn(map, meant)) return undefined;
  const probe: Walk = {
    keepUnknown: true,
    maxDepth: undefined,
    written: undefined,
    steps: [],
    mismatches: [],
  };
  if (walkValue(value, field.type, probe) === undefined) return undefined;
  const { column, endColumn } = source.locate(steps, 'key');
  const isQuoted = endColumn - column > String(steps.at(-1)).length;
  return isQuoted ? JSON.stringify(meant) : meant;
}

/** A scalar with the quotes that it lacks, or without those that it must not have. */
export function suggestQuotes({ fault, value }: Mismatch, written = ''): string | undefined {
  if (fault.problem !== 'wrong-type' || typeof value === 'object') return undefined;
  const { expected } = fault;
  if (expected === SCALARS.string.expected) {
    return /^[\w.+-]+$/.test(written) ? `"${written}"` : undefined;
  }
  // Without its quotes, `010` would be 8.
  const isBare =
    (expected === SCALARS.int32.expected && /^["'](?:0|-?[1-9]\d*)["']$/.test(written)) ||
    (expected === SCALARS.bool.expected && /^["'](?:true|false)["']$/.test(written));
  return isBare ? written.slice(1, -1) : undefined;
}
