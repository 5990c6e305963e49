// Keeps, for each setting, who set it and what it was before.
import type { JsonValue } from '@kubeparse/core';
import { type Place, isJsonObject } from '@kubeparse/core/internal';
import { isMap } from './fields.js';
import { type Settings, copy, keyPath } from './settings.js';
import type { SettingSource } from './types.js';

/** Who wrote a value. */
export interface Author {
  readonly source: SettingSource;
  /** Its range, if it is in a file. */
  readonly place?: Place;
}

/** The author of a field, or of one key of a map, if the layer in hand wrote it. */
export type Authorship = (path: string, key: string | undefined) => Author | undefined;

/** A value with its history. */
export interface Entry extends Author {
  readonly value: JsonValue;
  readonly earlier: Entry | undefined;
}

/** The settings after some layers. */
export interface History {
  readonly settings: Settings;
  /** By path, with one more entry for each key of a map. */
  readonly entries: ReadonlyMap<string, Entry>;
}

const NOBODY: Author = { source: { kind: 'default' } };

export const emptyHistory = (): History => ({ settings: new Map(), entries: new Map() });

/** The history after a layer. What changed without an author is a default. */
export function addLayer(history: History, settings: Settings, authorOf?: Authorship): History {
  const entries = new Map<string, Entry>();
  function note(id: string, value: JsonValue, author: Author | undefined): void {
    const earlier = history.entries.get(id);
    const stays = !author && earlier && isSame(earlier.value, value);
    entries.set(id, stays ? earlier : { ...(author ?? NOBODY), value, earlier });
  }
  for (const [path, value] of settings) {
    note(path, value, authorOf?.(path, undefined));
    if (!isJsonObject(value) || !isMap(path)) continue;
    for (const [key, member] of Object.entries(value)) {
      note(keyPath(path, key), member, authorOf?.(path, key));
    }
  }
  return { settings, entries };
}

export function sourcesOf({ entries }: History): Record<string, SettingSource> {
  const sources: Record<string, SettingSource> = {};
  for (const [path, entry] of [...entries].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const overrode: NonNullable<SettingSource['overrode']> = [];
    for (let { earlier } = entry; earlier; earlier = earlier.earlier) {
      overrode.push({ value: copy(earlier.value), source: { ...earlier.source } });
    }
    sources[path] = { ...entry.source, ...(overrode.length > 0 && { overrode }) };
  }
  return sources;
}

export function isSame(a: JsonValue | undefined, b: JsonValue | undefined): boolean {
  return a === b || (typeof a === 'object' && JSON.stringify(a) === JSON.stringify(b));
}
