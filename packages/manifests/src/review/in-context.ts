import { withoutJoinedValues } from '@kubeparse/core/internal';
import type { SectionAt } from '../text/sections.js';
import { labelOf } from './identity.js';
import type { ManifestDiagnostic, ReviewedObject } from './types.js';

/** Gives a diagnostic the names of its object and its template, and marks it if it is near a credential. */
export function inContext(
  diagnostic: ManifestDiagnostic,
  objects: readonly ReviewedObject[],
  sectionAt: SectionAt,
): ManifestDiagnostic {
  const object = labelOf(objects[diagnostic.objectIndex ?? -1] ?? {});
  const { template } = sectionAt(diagnostic.line ?? 1);
  return {
    ...marked(diagnostic, sectionAt),
    ...(object && { object }),
    ...(template && { template }),
  };
}

/** A code frame shows the line of a diagnostic and the two above it. */
function marked(found: ManifestDiagnostic, sectionAt: SectionAt): ManifestDiagnostic {
  const { line } = found;
  const isSensitive = line && [0, 1, 2].some((above) => sectionAt(line - above).isSensitive());
  return isSensitive ? { ...withoutJoinedValues(found), sensitive: true } : found;
}
