import type { JsonValue } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import type { Span } from '../source/spans.js';
import { isFaithful, opensJson, outlineJson } from '../syntax/json-outline.js';
import { type ReadState, addDocument, addParsedJson, createReadState } from './read-state.js';
import { nextSeparator, readSection } from './yaml-stream.js';

const WHITESPACE = /[ \t\n]*/y;
/** A line that starts an object, other than an item of an array without indentation. */
const NEXT_OBJECT = /\n(?<!\},\n|\[\n)\{/g;

/**
 * Reads the JSON values at the start of an input, and gives the offset from which the rest is YAML.
 * That is kubectl's rule: JSON with a mistake in it gets a second chance as YAML, unless two values
 * have already shown the input to be a JSON stream.
 */
export function readJsonStream(state: ReadState): number {
  const { source, diagnostics } = state;
  const { text } = source;
  const { offset, count } = readValues(state, 0, text.length);
  const next = skipWhitespace(text, offset);
  if (next === text.length) return next;

  // Indentation counts in YAML, so it starts with its line.
  const rest = Math.max(offset, text.lastIndexOf('\n', next) + 1);
  if (count > 1) {
    const message = 'this is not valid JSON, and after two JSON values kubectl takes nothing else';
    diagnostics.push(errorOf('yaml/syntax', message, source.range(next, source.lineEnd(next))));
  }
  if (!text.startsWith('{', next)) return rest;
  const end = nextSeparator(text, next);
  readBrokenJson(state, { start: next, end }, count > 1);
  return end;
}

/** Reads JSON as YAML. If that fails too, each line that starts with `{` begins a new attempt. */
function readBrokenJson(state: ReadState, span: Span, isStream: boolean): void {
  const { source, documents, diagnostics } = state;
  if (!isStream) {
    const trial = createReadState(source, state);
    readSection(trial, span);
    const hasFailed = trial.diagnostics.some(({ severity }) => severity === 'error');
    if (!hasFailed || nextObject(source.text, span) === span.end) {
      for (const document of trial.documents) documents.push(document);
      for (const diagnostic of trial.diagnostics) diagnostics.push(diagnostic);
      state.aliasNodes = trial.aliasNodes;
      state.anchors = trial.anchors;
      return;
    }
  }
  for (let { start } = span; start < span.end;) {
    const end = nextObject(source.text, { start, end: span.end });
    readSection(state, { start: readValues(state, start, end).offset, end });
    start = end;
  }
}

function nextObject(text: string, { start, end }: Span): number {
  NEXT_OBJECT.lastIndex = start;
  return Math.min((NEXT_OBJECT.exec(text)?.index ?? end) + 1, end);
}

/** Reads values for as long as they are JSON, and gives the offset after the last. */
function readValues(state: ReadState, from: number, to: number): { offset: number; count: number } {
  const text = state.source.text.slice(0, to);
  // Most inputs are one value, whose end need not be looked for.
  if (readJsonValue(state, skipWhitespace(text, from), to)) return { offset: to, count: 1 };
  for (let offset = from, count = 0; ; count++) {
    const start = skipWhitespace(text, offset);
    if (count > 0 && text.startsWith('null', start)) {
      offset = start + 'null'.length;
      continue;
    }
    const end = opensJson(text, start) ? outlineJson(text, start)?.end : undefined;
    if (end === undefined || !readJsonValue(state, start, end)) return { offset, count };
    offset = end;
  }
}

/** Adds the object or array between two offsets, if it is JSON. */
export function readJsonValue(state: ReadState, start: number, end: number): boolean {
  const written = state.source.text.slice(start, end);
  const value = opensJson(written, 0) ? parse(written) : undefined;
  if (value === undefined) return false;
  const span = { start, end };
  if (isFaithful(value, written, state.settings.maxDepth)) addParsedJson(state, span, value);
  else addDocument(state, span, 'json');
  return true;
}

function parse(text: string): JsonValue | undefined {
  try {
    return JSON.parse(text) as JsonValue;
  } catch {
    // The YAML reader says what is wrong, in the same words in every runtime.
    return undefined;
  }
}

function skipWhitespace(text: string, offset: number): number {
  WHITESPACE.lastIndex = offset;
  WHITESPACE.test(text);
  return WHITESPACE.lastIndex;
}
