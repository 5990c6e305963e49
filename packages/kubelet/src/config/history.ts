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
  readonly place?: Place | undefined;
}

/** The author of a field, or of one key of a map, if the new layer wrote it. */
export type Authorship = (path: string, key: string | undefined) => Author | undefined;

/** A value with its history. */
export interface Entry extends Author {
  readonly value: JsonValue;
  readonly field: string;
  /** The key, if the value is one of a map. */
  readonly key: string | undefined;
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

/** The history with one more layer. A value that changed without an author is a default. */
export function addLayer(history: History, settings: Settings, authorOf?: Authorship): History {
  const entries = new Map<string, Entry>();
  function note(path: string, key: string | undefined, value: JsonValue): void {
    const id = key === undefined ? path : keyPath(path, key);
    const author = authorOf?.(path, key);
    const earlier = history.entries.get(id);
    if (!author && earlier && isSame(earlier.value, value)) {
      entries.set(id, earlier);
      return;
    }
    const { source, place } = author ?? NOBODY;
    entries.set(id, { source, place, value, field: path, key, earlier });
  }
  for (const [path, value] of settings) {
    note(path, undefined, value);
    if (!isJsonObject(value) || !isMap(path)) continue;
    for (const [key, child] of Object.entries(value)) note(path, key, child);
  }
  return { settings, entries };
}

/** The history of only some settings. Unless `keepsDefaults`, no default is left as an earlier value. */
export function keepSettings(
  history: History,
  keeps: (entry: Entry) => boolean,
  keepsDefaults: boolean,
): History {
  const [settings, entries] = [new Map<string, JsonValue>(), new Map<string, Entry>()];
  function keep(id: string): boolean {
    const entry = history.entries.get(id);
    if (!entry || !keeps(entry)) return false;
    entries.set(id, keepsDefaults ? entry : withoutEarlierDefaults(entry));
    return true;
  }
  for (const [path, value] of history.settings) {
    if (!keep(path)) continue;
    const entries = isJsonObject(value) && isMap(path) ? Object.entries(value) : undefined;
    const kept = entries?.filter(([key]) => keep(keyPath(path, key)));
    settings.set(path, kept ? Object.fromEntries(kept) : value);
  }
  return { settings, entries };
}

function withoutEarlierDefaults(entry: Entry): Entry {
  const chosen: Entry[] = [];
  for (let { earlier } = entry; earlier; earlier = earlier.earlier) {
    if (earlier.source.kind !== 'default') chosen.push(earlier);
  }
  const earlier = chosen.reduceRight<Entry | undefined>(
    (older, one) => ({ ...one, earlier: older }),
    undefined,
  );
  return { ...entry, earlier };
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
