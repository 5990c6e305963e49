import { errorOf } from '@kubeparse/core/internal';
import type { ManifestDiagnostic } from '../review/types.js';
import type { SectionAt } from './sections.js';

const MARKER = /^(?:<{7}|>{7})(?: |$)/m;
const MARKER_LENGTH = 7;
const MESSAGE = 'Git left a merge conflict here; keep one side, and remove the marker lines';

/** Whether Git's conflict markers are in a text. They start a line, where no value can have them. */
export function hasConflict(text: string): boolean {
  return MARKER.test(text);
}

/** Puts one error for each conflict in place of the syntax errors that its markers cause. */
export function withConflictsNamed(
  ofReading: ManifestDiagnostic[],
  text: string,
  sectionAt: SectionAt,
  file: string | undefined,
): ManifestDiagnostic[] {
  if (!hasConflict(text)) return ofReading;
  const markers = text
    .split(/\r\n?|\n/)
    .flatMap((line, index) => (MARKER.test(line) ? [{ sign: line[0], line: index + 1 }] : []));
  const conflicts = markers
    .filter(({ sign }, index) => sign === '<' || markers[index - 1]?.sign !== '<')
    .map(({ line }) => {
      const range = { line, column: 1, endLine: line, endColumn: MARKER_LENGTH + 1 };
      return errorOf('manifests/conflict', MESSAGE, {
        ...(file !== undefined && { file }),
        ...range,
      });
    });
  const broken = new Set(markers.map(({ line }) => sectionAt(line)));
  return [...conflicts, ...ofReading.filter(({ line = 1 }) => !broken.has(sectionAt(line)))];
}
