import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { type Fault, Site, locateFaults } from '@kubeparse/pod/internal';
import type { SourceObject } from '@kubeparse/yaml/internal';
import type { Settings } from './settings.js';
import type { ReviewedObject } from './types.js';

/** The object that is being checked. */
export interface Subject {
  /** As it reaches the server. */
  readonly source: SourceObject;
  /** As it is written. In an update, a `null` removes a field. */
  readonly manifest: JsonObject;
  readonly objectIndex: number;
  readonly settings: Settings;
}

/** What checking it gave. */
export interface Outcome extends Pick<ReviewedObject, 'checked' | 'compared'> {
  diagnostics: Diagnostic[];
}

const NONE_MOVED: ReadonlyMap<unknown, number> = /* @__PURE__ */ new Map();

/** Runs rules and locates what they report, leaving out what only follows from `decoding`. */
export function applyRules(
  { source, objectIndex }: Subject,
  decoding: readonly Diagnostic[],
  rules: (root: Site) => void,
): Diagnostic[] {
  const faults: Fault[] = [];
  rules(new Site({ faults, writtenAt: NONE_MOVED }));
  if (faults.length === 0) return [];
  return locateFaults(faults, decoding, source, { strict: true, objectIndex });
}

/** Gives its range and its object to a diagnostic that has only `steps`. */
export function located({ source, objectIndex }: Subject, found: Diagnostic): Diagnostic {
  return { ...found, objectIndex, ...source.locate(found.steps ?? [], 'value') };
}
