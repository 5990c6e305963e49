import type { Diagnostic, JsonObject } from '@kubeparse/core';
import type { PodCode } from '@kubeparse/pod';
import { type Fault, Site, locateFaults } from '@kubeparse/pod/internal';
import type { SourceObject } from '@kubeparse/yaml/internal';
import type { ManifestsCode } from '../codes.js';
import type { Settings } from './settings.js';
import type { ManifestDiagnostic, ReviewedObject } from './types.js';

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
  /** With the severities of the strict server. The review gives each its verdict at the end. */
  diagnostics: ManifestDiagnostic[];
}

const NONE_MOVED: ReadonlyMap<unknown, number> = /* @__PURE__ */ new Map();

/** The general rules are shared with Pods, and report in their codes. Any other is `invalid`. */
const RULE_CODES: Partial<Record<PodCode, ManifestsCode>> = {
  'pod/duplicate': 'manifests/duplicate',
  'pod/forbidden': 'manifests/forbidden',
  'pod/not-supported': 'manifests/not-supported',
  'pod/required': 'manifests/required',
  'pod/too-long': 'manifests/too-long',
};

/** Runs rules and locates what they report, leaving out what only follows from `decoding`. */
export function applyRules(
  { source, objectIndex }: Subject,
  decoding: readonly Diagnostic[],
  rules: (root: Site) => void,
): ManifestDiagnostic[] {
  const faults: Fault[] = [];
  rules(new Site({ faults, writtenAt: NONE_MOVED }));
  if (faults.length === 0) return [];
  return locateFaults(faults, decoding, source, objectIndex).map((found) => ({
    ...found,
    code: RULE_CODES[found.code] ?? 'manifests/invalid',
  }));
}

/** Gives its range and its object to a diagnostic that has only `steps`. */
export function located(
  { source, objectIndex }: Subject,
  found: ManifestDiagnostic,
): ManifestDiagnostic {
  return { ...found, objectIndex, ...source.locate(found.steps ?? [], 'value') };
}
