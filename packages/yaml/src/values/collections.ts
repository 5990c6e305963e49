// Builds maps and lists for every syntax, straight into the result.
import type { JsonObject, JsonValue } from '@kubeparse/core';
import { excerpt, isJsonObject, setOwn } from '@kubeparse/core/internal';
import { STAR } from '../syntax/characters.js';
import { Fault, type Reader, note, keyOf } from '../syntax/reader.js';
import { type Key, MERGE } from './keys.js';

/** Starts a map at the reader's offset. */
export function openMap(reader: Reader): JsonObject {
  const map: JsonObject = {};
  open(reader, map, '');
  return map;
}

/** Starts a list at the reader's offset. */
export function openList(reader: Reader): JsonValue[] {
  const list: JsonValue[] = [];
  const { steps } = reader;
  if (steps.length === 0 || (steps.length === 1 && steps[0] === 'items')) {
    reader.items = list;
    reader.itemNodes = [];
  }
  open(reader, list, 0);
  return list;
}

/** Ends the innermost collection, which began at `start`. */
export function close(reader: Reader, start: number): void {
  reader.steps.pop();
  reader.start = start;
}

/** Appends the node that was just read. */
export function addItem(reader: Reader, list: JsonValue[], value: JsonValue): void {
  const { steps, spans, start, end } = reader;
  spans?.set(list, list.length, { start, end });
  if (list === reader.items) reader.itemNodes.push({ value, start, end });
  steps[steps.length - 1] = list.push(value);
}

/** Says which key the next node belongs to. */
export function nameEntry({ steps }: Reader, key: Key): void {
  steps[steps.length - 1] = key === MERGE ? '<<' : key;
}

/** Sets a key to the node that was just read. The last one wins, also over a merge. */
export function addEntry(
  reader: Reader,
  map: JsonObject,
  key: Key,
  value: JsonValue,
  keyStart: number,
  keyEnd: number,
): void {
  if (key === MERGE) {
    merge(reader, map, value, keyStart, keyEnd);
    return;
  }
  if (Object.hasOwn(map, key)) {
    const wasMerged = reader.mergedKeys?.get(map)?.delete(key) ?? false;
    noteRepeat(reader, key, wasMerged, keyStart, keyEnd);
  }
  setOwn(map, key, value);
  reader.spans?.set(
    map,
    key,
    { start: reader.start, end: reader.end },
    { start: keyStart, end: keyEnd },
  );
}

/** After a fault: the document as far as it got, if that has complete list items. */
export function saveItems(reader: Reader): JsonValue | undefined {
  const { root, items } = reader;
  if (!items?.some(isJsonObject)) return undefined;
  if (isJsonObject(root)) root.items = items;
  reader.start = reader.end = 0;
  return root;
}

/** The fault for a collection, at `start`, that is one level too many. */
export function depthFault({ settings }: Reader, start: number): Fault {
  const message = `maps and lists are nested more than ${settings.maxDepth} deep (the option maxDepth)`;
  return new Fault('yaml/too-deep', message, start);
}

function open(reader: Reader, collection: JsonObject | JsonValue[], step: string | number): void {
  if (reader.steps.length >= reader.settings.maxDepth) throw depthFault(reader, reader.offset);
  reader.root ??= collection;
  reader.steps.push(step);
}

function merge(
  reader: Reader,
  map: JsonObject,
  value: JsonValue,
  start: number,
  end: number,
): void {
  const isAlias = reader.text.charCodeAt(reader.start) === STAR;
  // Of several maps the first wins, so it is applied last.
  const sources = Array.isArray(value) && !isAlias ? value.toReversed() : [value];
  const merged = reader.mergedKeys?.get(map) ?? new Set<string>();
  (reader.mergedKeys ??= new Map()).set(map, merged);
  for (const source of sources) {
    if (!isJsonObject(source)) {
      const message =
        '`<<` merges a map, or a list of maps written in place; for a key, write "<<"';
      throw new Fault('yaml/invalid-merge', message, start, end);
    }
    for (const [key, child] of Object.entries(source)) {
      nameEntry(reader, key);
      if (Object.hasOwn(map, key)) noteRepeat(reader, key, true, start, end);
      setOwn(map, key, child);
      merged.add(key);
      reader.spans?.copy(source, map, key);
    }
  }
}

function noteRepeat(
  reader: Reader,
  key: string,
  byMerge: boolean,
  start: number,
  end: number,
): void {
  const shown = excerpt(keyOf(reader, key));
  const message = byMerge
    ? `${shown} is also set through \`<<\`, which the API server's strict decoding refuses`
    : `${shown} is set more than once; keep one`;
  note(reader, {
    code: byMerge ? 'yaml/merge-override' : 'yaml/duplicate-key',
    message,
    start,
    end,
  });
}
