import type { ChunkSource, Diagnostic } from '@kubeparse/core';
import { chunksOf, createChunkDecoder } from '@kubeparse/core/internal';
import type { YamlCode } from '../codes.js';
import type { ParseObjectsOptions } from '../options.js';
import { createPageCollector } from '../pages.js';
import { hasManifest } from '../read/documents.js';
import {
  type Objects,
  type SourceObject,
  emptyWarning,
  flattenPart,
  hasStrayItems,
  readAsList,
} from '../read/objects.js';
import { type ReadState, settingsOf, sizeLimitOf } from '../read/read-state.js';
import { findCollapsed, findUnmarkedUtf16, findWrongInput } from '../read/wrong-input.js';
import { type Source, startOf } from '../source/source.js';
import { type Batch, type DocumentContext, createDocumentReader } from './document.js';
import { type Piece, createSplitter } from './splitter.js';
import { type WatchEventType, unwrapEvents } from './watch.js';

/** One step of a stream: an object, or diagnostics about text that gave none. */
export interface Entry {
  /** The object, with its place among all objects of the stream. */
  found?: { object: SourceObject; objectIndex: number; isKindUnseen: boolean };
  event?: WatchEventType;
  /** What the reader has to say, apart from the object's findings. */
  diagnostics: Diagnostic<YamlCode>[];
}

/** The limits of a stream, and a reader for YAML whose line breaks were lost. */
export interface StreamOptions extends ParseObjectsOptions {
  rebuild?: (source: Source) => Objects | undefined;
}

const MAX_OBJECT_SIZE = 67_108_864;
/** A larger chunk is taken in slices, so that its pieces are not all in memory at once. */
const SLICE = 65_536;

/** Reads a stream. If the source fails, what was read comes first, and its error after that. */
export async function* streamEntries(
  source: ChunkSource | Uint8Array,
  options: StreamOptions = {},
): AsyncGenerator<Entry, void, undefined> {
  const reader = createEntryReader(options);
  try {
    for await (const chunk of chunksOf(source)) {
      for (let start = 0; start < chunk.length; start += SLICE) {
        const end = start + SLICE;
        const slice =
          typeof chunk === 'string' ? chunk.slice(start, end) : chunk.subarray(start, end);
        for (const entry of reader.push(slice)) yield entry;
      }
    }
  } catch (error) {
    if (reader.hasInput()) yield* reader.end();
    throw error;
  }
  yield* reader.end();
}

/** The synchronous core of a stream. Take all entries of one call before the next call. */
export interface EntryReader {
  push(chunk: string | Uint8Array): Iterable<Entry>;
  end(): Iterable<Entry>;
  hasInput(): boolean;
}

/** Starts a stream that is fed by hand. */
export function createEntryReader(options: StreamOptions): EntryReader {
  const { file, pages = createPageCollector() } = options;
  const context: DocumentContext = {
    file,
    settings: settingsOf(options),
    aliasNodes: 0,
    maxInputSize: sizeLimitOf(options, MAX_OBJECT_SIZE),
    pages,
    judge,
  };
  const decoder = createChunkDecoder();
  const splitter = createSplitter(context.maxInputSize);
  let readPiece = createDocumentReader(context);
  /** What the input has shown itself to be. `wrong` is a log or binary data, which is said once. */
  let content: 'nothing' | 'something' | 'wrong' | 'manifests' = 'nothing';
  let objectCount = 0;
  const firstUnits: (string | number)[] = [];

  function judge(remains: ReadState): Objects {
    const { source, documents, diagnostics } = remains;
    const collapsed = findCollapsed(source.text, {});
    if (collapsed) {
      const diagnostic = { ...collapsed, ...startOf(file, source.range(0, 0)) };
      return options.rebuild?.(source) ?? { objects: [], diagnostics: [diagnostic] };
    }
    if (documents.some(hasManifest)) content = 'manifests';
    if (content === 'wrong') return { objects: [], diagnostics: [] };
    if (content === 'manifests' || documents.length + diagnostics.length === 0) {
      return flattenPart(remains, pages);
    }
    const wrong = findWrongInput(source.text, startOf(file));
    content = wrong ? 'wrong' : 'something';
    return wrong ? { objects: [], diagnostics: [wrong] } : flattenPart(remains, pages);
  }

  function* read(pieces: readonly Piece[]): Generator<Entry> {
    for (const piece of pieces) {
      for (const batch of readPiece(piece)) {
        if (content === 'nothing' && batch.objects.length + batch.diagnostics.length > 0) {
          content = piece.role === 'item' ? 'manifests' : 'something';
        }
        const entries = entriesOf(batch, objectCount);
        objectCount += entries.filter(({ found }) => found).length;
        yield* entries;
      }
      if (piece.role === 'rest') readPiece = createDocumentReader(context);
    }
  }

  return {
    hasInput: () => firstUnits.length > 0,
    push(chunk) {
      for (const unit of chunk.slice(0, 2 - firstUnits.length)) firstUnits.push(unit);
      return read(splitter.push(typeof chunk === 'string' ? chunk : decoder.push(chunk)));
    },
    *end() {
      yield* read([...splitter.push(decoder.end()), ...splitter.end()]);
      if (content === 'nothing') yield { diagnostics: [emptyWarning(file)] };
      const unfinished = options.pages ? [] : pages.result();
      if (unfinished.length > 0) yield { diagnostics: unfinished };
      const unmarked = findUnmarkedUtf16(firstUnits, startOf(file));
      if (unmarked && objectCount > 0) yield { diagnostics: [unmarked] };
    },
  };
}

/** Warnings go with an object of their batch. Errors follow, as they concern text that gave none. */
function entriesOf(batch: Batch, firstIndex: number): Entry[] {
  const { isKindUnseen = false } = batch;
  const { objects, diagnostics } = unwrapEvents(batch);
  const entries: Entry[] = [];
  for (const { event, ...object } of objects) {
    const found = { object, objectIndex: firstIndex + entries.length, isKindUnseen };
    if (hasStrayItems(object.value)) diagnostics.push(readAsList(object));
    else entries.push({ found, ...(event && { event }), diagnostics: [] });
  }
  const last: Entry = { diagnostics: [] };
  for (const diagnostic of diagnostics) {
    const { severity, objectIndex } = diagnostic;
    const entry = (severity === 'warning' ? entries[objectIndex ?? 0] : undefined) ?? last;
    entry.diagnostics.push(
      objectIndex === undefined
        ? diagnostic
        : { ...diagnostic, objectIndex: firstIndex + objectIndex },
    );
  }
  return last.diagnostics.length > 0 ? [...entries, last] : entries;
}
