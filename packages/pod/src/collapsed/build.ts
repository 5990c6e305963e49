// Stage 5: turns the marks of the winning candidate into values with positions.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { setOwn } from '@kubeparse/core/internal';
import { type Span, type Spans, type Steps, readScalar } from '@kubeparse/yaml/internal';
import type { Outcome } from './search.js';
import { BLOCK_HEADER, type Words } from './words.js';

/** A rebuilt Pod or list. */
export interface Document {
  readonly value: JsonObject;
  readonly span: Span;
  /** The entries that could be read another way. */
  readonly doubts: Steps[];
}

/** Builds the documents of an outcome, and notes in `spans` where each entry is written. */
export function build(
  { marks, doubts, end }: Outcome,
  { words, offsets }: Words,
  spans: Spans,
): Document[] {
  const spanOf = (first: number, last = first): Span => ({
    start: offsets[first] ?? 0,
    end: (offsets[last] ?? 0) + (words[last]?.length ?? 0),
  });
  const documents: Document[] = [];
  const open: (JsonObject | JsonValue[])[] = [];
  const steps: (string | number)[] = [];

  marks.forEach(({ index, frame: { depth, key } }, position) => {
    const next = marks[position + 1];
    const valueEnd = next?.index ?? end;
    if (key === '') {
      const value = (open[0] = {});
      if (valueEnd < end) documents.push({ value, span: spanOf(valueEnd), doubts: [] });
      return;
    }

    const parent = open[depth] ?? [];
    const step = Array.isArray(parent) ? parent.length : key;
    steps.length = depth;
    steps.push(step);
    let value: JsonValue;
    if (next && next.frame.depth > depth) {
      value = open[depth + 1] = next.frame.key === '-' ? [] : {};
      // How its entries were nested is lost, and the schema does not say.
      if (key === 'managedFields' && steps.at(-2) === 'metadata') return;
    } else {
      value = valueOf(words.slice(index + 1, valueEnd));
    }
    if (Array.isArray(parent)) parent.push(value);
    else setOwn(parent, key, value);
    const span = spanOf(index + 1, Math.max(index + 1, valueEnd - 1));
    spans.set(parent, step, span, key === '-' ? undefined : spanOf(index));

    for (let word = index; word < valueEnd; word++) {
      if (!doubts.has(word)) continue;
      documents.at(-1)?.doubts.push([...steps]);
      break;
    }
  });
  return documents;
}

function valueOf(words: readonly string[]): JsonValue {
  const [first = ''] = words;
  if (BLOCK_HEADER.test(first)) return words.slice(1).join(' ') + (first.endsWith('-') ? '' : '\n');
  if (first === '{}') return {};
  return first === '[]' ? [] : readScalar(words.join(' '));
}
