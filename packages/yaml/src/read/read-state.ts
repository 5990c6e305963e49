import type { Diagnostic, JsonValue } from '@kubeparse/core';
import { errorOf, warningOf } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import type { ReadOptions } from '../options.js';
import { locatorOf } from '../source/locator.js';
import { fieldAt } from '../source/path.js';
import type { Source, SourceRange } from '../source/source.js';
import type { Finding, SourceValue } from '../source/source-value.js';
import type { Span } from '../source/spans.js';
import { type Format, readText } from '../syntax/read-text.js';
import type { Reader, Settings } from '../syntax/reader.js';
import { createJsonFinder } from './json-positions.js';
import { explainFault, explainNotes } from './likely-cause.js';
import { createFinder } from './positions.js';

/** One input being read, and what its documents have given so far. */
export interface ReadState {
  readonly source: Source;
  readonly settings: Settings;
  readonly documents: SourceValue[];
  readonly diagnostics: Diagnostic<YamlCode>[];
  /** How many values aliases have added. */
  aliasNodes: number;
  /** The anchors of the latest document, if it has any. */
  anchors?: Reader['anchors'];
}

const MAX_DEPTH = 100;
const MAX_ALIAS_NODES = 1_000_000;
/** The readers recurse, and this much fits the call stack of any runtime. */
const DEPTH_CEILING = 1000;
/** A little less than the longest string that V8 can make. */
const SIZE_CEILING = 500 * 1024 * 1024;

/** The options that act inside a document, with their defaults. */
export function settingsOf(options: ReadOptions): Settings {
  return {
    maxDepth: Math.min(options.maxDepth ?? MAX_DEPTH, DEPTH_CEILING),
    maxAliasNodes: options.maxAliasNodes ?? MAX_ALIAS_NODES,
    mergeJsonDuplicates: options.mergeJsonDuplicates ?? false,
  };
}

/** The most characters that may be read as one text. */
export function sizeLimitOf({ maxInputSize }: ReadOptions, byDefault: number): number {
  return Math.min(maxInputSize ?? byDefault, SIZE_CEILING);
}

/** Starts to read a source, with the alias budget that earlier ones have left. */
export function createReadState(
  source: Source,
  { settings, aliasNodes }: Pick<ReadState, 'settings' | 'aliasNodes'>,
): ReadState {
  return { source, settings, documents: [], diagnostics: [], aliasNodes };
}

/** Reads the document in `span`, and adds it and its diagnostics to the state. */
export function addDocument(state: ReadState, span: Span, format: Format): void {
  const { source, settings, aliasNodes } = state;
  const text = source.text.slice(span.start, span.end);
  const { value, reader } = readText(text, format, settings, aliasNodes);
  state.aliasNodes = reader.aliasNodes;
  state.anchors = reader.anchors;
  const findings = report(state, reader, span.start);
  if (value === undefined || value === null) return;

  const find = createFinder({ source, settings, format, span }, value, reader);
  const isPartial = reader.faults.length > 0;
  state.documents.push({ value, format, findings, isPartial, ...locatorOf(source, find) });
}

/** Adds what `JSON.parse` made of the text in `span`, which is known to need no diagnostic. */
export function addParsedJson(state: ReadState, span: Span, value: JsonValue): void {
  const { source } = state;
  const end = span.start + source.text.slice(span.start, span.end).trimEnd().length;
  const find = createJsonFinder(source.text, { start: span.start, end });
  state.documents.push({ value, format: 'json', findings: [], ...locatorOf(source, find) });
}

/** Adds a reader's faults to the state, and gives its notes as findings. */
function report({ source, diagnostics }: ReadState, reader: Reader, base: number): Finding[] {
  const rangeOf = ({ start, end }: Span): SourceRange => source.range(base + start, base + end);
  const faults = reader.faults.map((fault) =>
    explainFault(reader.text, fault, source.lineEnd(base + fault.start) === source.text.length),
  );
  for (const fault of faults) diagnostics.push(errorOf(fault.code, fault.message, rangeOf(fault)));

  const findings: Finding[] = [];
  for (const note of explainNotes(reader, faults)) {
    const { code, message, steps } = note;
    const diagnostic = warningOf(code, message, rangeOf(note));
    if (steps.length === 0) diagnostics.push(diagnostic);
    else findings.push({ steps, diagnostic: { ...diagnostic, ...fieldAt(steps) } });
  }
  return findings;
}
