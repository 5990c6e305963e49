import type { JsonObject, JsonValue } from '@kubeparse/core';
import { HIDDEN, excerpt, isFreeOfSecrets, maskKey } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import type { Steps } from '../source/path.js';
import type { Span, Spans } from '../source/spans.js';

/** Something to report, between two offsets of a document. */
export interface Problem {
  code: YamlCode;
  message: string;
  start: number;
  end: number;
}

/** A problem that leaves the value readable, and the part of the value that it is in. */
export interface Note extends Problem {
  steps: Steps;
}

/** Thrown to give up on a document or a list item. It never leaves the package. */
export class Fault extends Error implements Problem {
  constructor(
    readonly code: YamlCode,
    message: string,
    readonly start: number,
    readonly end: number = start + 1,
  ) {
    super(message);
  }
}

/** The options that act inside a document, with their defaults filled in. */
export interface Settings {
  maxDepth: number;
  maxAliasNodes: number;
  mergeJsonDuplicates: boolean;
  /** In a stream: the anchors of the list items before this one. */
  earlierAnchors?: ReadonlyMap<string, Anchor>;
}

/** What an anchor stands for; nothing while its node is still being read. */
export interface Anchor {
  value: JsonValue | undefined;
}

/** A value, and the offsets between which it is written. */
export interface Node extends Span {
  value: JsonValue;
}

/** The state of one pass over one document. */
export interface Reader {
  readonly text: string;
  readonly settings: Settings;
  /** Where positions are noted. The first pass has none, since most are never asked for. */
  readonly spans: Spans | undefined;
  /** The next character. Between nodes, that is the start of the next token. */
  offset: number;
  /** Where the line of `offset` starts. */
  lineStart: number;
  /** Where the latest node starts. */
  start: number;
  /** Where the latest token ends. */
  end: number;
  /** One step for each collection that is open: the key or index being read in it. */
  readonly steps: (string | number)[];
  /** The outermost collection and the list under its `items`, to save what precedes a fault. */
  root: JsonObject | JsonValue[] | undefined;
  items: JsonValue[] | undefined;
  /** Where each of those items is written. */
  itemNodes: Node[];
  /** Whether the text may have a no-break space, and the first that stands for an ordinary one. */
  hasOddSpaces: boolean;
  noBreakSpace: number | undefined;
  anchors: Map<string, Anchor> | undefined;
  /** How many values aliases have added, in earlier documents too. */
  aliasNodes: number;
  /** For each map with a `<<`, the keys that came from it. */
  mergedKeys: Map<JsonObject, Set<string>> | undefined;
  /** Whether messages may show the text. It is worked out for the first that would. */
  isQuotable: boolean | undefined;
  readonly notes: Note[];
  readonly faults: Problem[];
}

/** Starts a pass at the beginning of `text`. */
export function createReader(
  text: string,
  settings: Settings,
  aliasNodes: number,
  spans: Spans | undefined,
): Reader {
  return {
    text,
    settings,
    spans,
    offset: 0,
    lineStart: 0,
    start: 0,
    end: 0,
    steps: [],
    root: undefined,
    items: undefined,
    itemNodes: [],
    hasOddSpaces: false,
    noBreakSpace: undefined,
    anchors: undefined,
    aliasNodes,
    mergedKeys: undefined,
    isQuotable: undefined,
    notes: [],
    faults: [],
  };
}

/** Notes a problem with the part of the value that is being read. */
export function note(reader: Reader, problem: Problem): void {
  const steps = reader.steps.map((step) => (typeof step === 'string' ? keyOf(reader, step) : step));
  reader.notes.push({ ...problem, steps });
}

/** Whether the document is known to hold no credential, so that a message may show a part of it. */
export function isQuotable(reader: Reader): boolean {
  return (reader.isQuotable ??= isFreeOfSecrets(reader.text));
}

/** A piece of the document for a message, or a mask in its place. */
export function quote(reader: Reader, text: string): string {
  return isQuotable(reader) ? excerpt(text) : HIDDEN;
}

/** A key as a message or a path may show it. */
export function keyOf(reader: Reader, key: string): string {
  const masked = maskKey(key);
  return masked === key || isQuotable(reader) ? key : masked;
}

/** Keeps a caught fault for the report. Anything else is a bug, and goes on up. */
export function keepFault(reader: Reader, thrown: unknown): Problem {
  if (!(thrown instanceof Fault)) throw thrown;
  const { code, message, start, end } = thrown;
  const problem = { code, message, start, end };
  reader.faults.push(problem);
  return problem;
}
