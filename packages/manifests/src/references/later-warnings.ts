import { warningOf } from '@kubeparse/core/internal';
import { readManifests } from '@kubeparse/pod/internal';
import { fieldAt, inTextOrder } from '@kubeparse/yaml/internal';
import { inContext } from '../review/in-context.js';
import type { Settings } from '../review/settings.js';
import type { ManifestDiagnostic } from '../review/types.js';
import { sectionsOf } from '../text/sections.js';
import { type OutlinedFile, findLaterFaults } from './resolve.js';

/**
 * Adds to each file's `diagnostics` what the files show together. No object was kept, so a file
 * that gets a warning is read again to find its place.
 */
export function addLaterWarnings(
  files: readonly (OutlinedFile & { readonly diagnostics: ManifestDiagnostic[] })[],
  { maxInputSize, maxDepth, maxAliasNodes, validation }: Settings,
): void {
  const options = { maxInputSize, maxDepth, maxAliasNodes, strict: validation !== 'warn' };
  const warningsByFile = findLaterFaults(files);
  for (const [index, { file, content, objects, diagnostics }] of files.entries()) {
    const warnings = warningsByFile.get(index);
    if (!warnings) continue;
    const sources = readManifests(content, { ...options, file }).objects;
    const sectionAt = sectionsOf(sources[0]?.source.text ?? '');
    for (const { code, message, steps, objectIndex } of warnings) {
      const range = sources[objectIndex]?.locate(steps, 'value');
      const found = warningOf(code, message, { ...fieldAt(steps), ...range });
      diagnostics.push(inContext({ ...found, objectIndex }, objects, sectionAt));
    }
    diagnostics.sort(inTextOrder);
  }
}
