import { decodeText } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import { readManifests, withVerdicts, withoutNulls } from '@kubeparse/pod/internal';
import { inTextOrder } from '@kubeparse/yaml/internal';
import { addLaterWarnings } from '../references/later-warnings.js';
import { type Outline, outlineOf } from '../references/outline.js';
import { withConflictsNamed } from '../text/conflicts.js';
import { sectionsOf } from '../text/sections.js';
import { withUsableSelector } from '../unrendered/unknown-values.js';
import { readPastVariables, withUnrendered } from '../unrendered/unrendered.js';
import { identityOf } from './identity.js';
import { inContext } from './in-context.js';
import { reviewObject } from './review-object.js';
import { type Settings, settingsOf } from './settings.js';
import type { ManifestReview, ReviewManifestsOptions, ReviewedObject } from './types.js';

/**
 * Finds what a cluster would refuse in a YAML or JSON text, and says how far each object was
 * checked. Pods, workloads, Services, Ingresses, ConfigMaps and Secrets are judged by the server's
 * rules, other built-in kinds by their schema, and custom resources by their metadata alone.
 *
 * No message quotes a credential, and a diagnostic that may be near one is marked `sensitive`.
 *
 * @param input - Text, or its bytes in UTF-8 or UTF-16.
 * @throws RangeError if `validation`, `security` or `unrendered` is not one of its values.
 * @category Check manifests
 *
 * @example
 * ```ts
 * import { reviewManifests } from 'kubeparse/manifests';
 *
 * const { objects, diagnostics } = reviewManifests(`apiVersion: policy/v1beta1
 * kind: PodDisruptionBudget
 * metadata: { name: cart }
 * ---
 * apiVersion: v1
 * kind: Service
 * metadata: { name: cart }
 * spec: { ports: [{ port: 80 }] }
 * `);
 * console.log(diagnostics[0]?.object, diagnostics[0]?.code); // PodDisruptionBudget cart manifests/wrong-api-version
 * console.log(objects.map(({ checked }) => checked).join()); // none,rules
 * ```
 */
export function reviewManifests(
  input: string | Uint8Array,
  options: ReviewManifestsOptions = {},
): ManifestReview {
  const { settings, diagnostics } = settingsOf(options);
  const review = reviewInput(input, settings, options.file);
  addLaterWarnings([{ file: options.file, content: input, ...review }], settings);
  return { objects: review.objects, diagnostics: [...diagnostics, ...review.diagnostics] };
}

/** Reviews one input, with options that are resolved already. */
export function reviewInput(
  input: string | Uint8Array,
  settings: Settings,
  file: string | undefined,
): ManifestReview & { outlines: Outline[] } {
  const { maxInputSize, maxDepth, maxAliasNodes, pages } = settings;
  const strict = settings.validation !== 'warn';
  const { unrendered = 'error' } = settings;
  const options = { file, maxInputSize, maxDepth, maxAliasNodes, pages, strict };
  const asWritten = readManifests(input, options);
  const isRead = asWritten.diagnostics[0]?.code !== 'yaml/too-large';
  const text = asWritten.objects[0]?.source.text ?? (isRead ? decodeText(input) : '');
  const sectionAt = sectionsOf(text);
  const read =
    unrendered === 'unknown'
      ? readPastVariables(asWritten, text, (masked) => readManifests(masked, options))
      : asWritten;

  const found = [withConflictsNamed(read.diagnostics, text, sectionAt, file)];
  const isKubectl = settings.validation === 'kubectl';
  if (isKubectl && read.objects.length + read.diagnostics.length === 0) {
    const place = { ...(file !== undefined && { file }), line: 1, column: 1 };
    found.push([errorOf('yaml/empty', 'the list is empty: it has no objects', place)]);
  }
  const outlines: Outline[] = [];
  const objects = read.objects.map((source, objectIndex): ReviewedObject => {
    const manifest = source.value;
    const usable = unrendered === 'unknown' ? withUsableSelector(manifest) : manifest;
    const value = isKubectl ? withoutNulls(usable) : usable;
    const { checked, compared, diagnostics } = reviewObject({
      source: value === manifest ? source : { ...source, value },
      manifest,
      objectIndex,
      settings,
    });
    if (diagnostics.length > 0) found.push(diagnostics);
    outlines.push(outlineOf(manifest, diagnostics));
    const { line } = source.locate([], 'key');
    const { template } = sectionAt(line);
    const object: ReviewedObject = Object.assign(identityOf(manifest), { line, checked });
    if (template) object.template = template;
    if (compared) object.compared = true;
    return object;
  });
  if (found.every(({ length }) => length === 0)) return { objects, outlines, diagnostics: [] };

  const judged = withVerdicts(found.flat(), settings.validation).sort(inTextOrder);
  const values = read.objects.map(({ value }) => value);
  const diagnostics = withUnrendered(judged, values, unrendered).map((diagnostic) =>
    inContext(diagnostic, objects, sectionAt),
  );
  return { objects, outlines, diagnostics };
}
