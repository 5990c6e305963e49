import { errorOf, warningOf } from '@kubeparse/core/internal';
import { withVerdicts } from '@kubeparse/pod/internal';
import { createPageCollector } from '@kubeparse/yaml';
import { addLaterWarnings } from '../references/later-warnings.js';
import type { Outline } from '../references/outline.js';
import { reviewInput } from '../review/review-manifests.js';
import { type Settings, settingsOf } from '../review/settings.js';
import type {
  ManifestDiagnostic,
  ManifestReview,
  ReviewManifestsOptions,
} from '../review/types.js';
import { type FoundFile, type SkipReason, foundFileOf } from './found-file.js';
import { type Neighbours, asToolsUseIt, readNeighbours, skipOnEvidence } from './neighbours.js';
import { hasLostHeader, isManifest } from './skip.js';

/** One file of a folder or a repository. */
export interface ManifestFile {
  /** Its name in diagnostics. Folders in it tell which files a kustomization or a chart owns. */
  file: string;
  /** Text, or its bytes in UTF-8 or UTF-16. */
  content: string | Uint8Array;
  /** Lets the file be skipped if it is not a manifest. Set it on the files that a search found. */
  skippable?: boolean | undefined;
}

/** The review of one file. A file that was skipped has no objects, and no errors of its own. */
export interface FileReview extends ManifestReview {
  /** The name that it was given. */
  file: string;
  /** Why it was not reviewed, if it was not. */
  skipped?: SkipReason;
  /** For people: what shows that it is such a file, as `it is the template of a chart`. */
  evidence?: string;
}

/**
 * Reviews several files as `reviewManifests` reviews one, and skips those among the `skippable`
 * that are never applied as they are written: patches, templates, test assertions, values files.
 * Their neighbours or their syntax must show it, so a manifest is never skipped for an error. An
 * internal error in one file is a diagnostic of that file, and the others are still reviewed.
 *
 * @returns A review for each file, in order. A diagnostic about an option is in the first only.
 * @throws RangeError if `validation`, `security` or `unrendered` is not one of its values.
 * @category Check manifests
 *
 * @example
 * ```ts
 * import { reviewFiles } from 'kubeparse/manifests';
 *
 * const [values, map] = reviewFiles([
 *   { file: 'app/values.yaml', content: 'replicas: 2', skippable: true },
 *   { file: 'app/map.yaml', content: 'apiVersion: v1\nkind: ConfigMap', skippable: true },
 * ]);
 * console.log(values?.skipped); // not-manifest
 * console.log(map?.diagnostics[0]?.path); // metadata.name
 * ```
 */
export function reviewFiles(
  files: readonly ManifestFile[],
  options: Omit<ReviewManifestsOptions, 'file' | 'pages'> = {},
): FileReview[] {
  // The pages of one list may be separate files.
  const pages = createPageCollector();
  const { settings, diagnostics } = settingsOf({ ...options, pages });
  const found = files.some(({ skippable }) => skippable) ? files.map(foundFileOf) : [];
  const neighbours = readNeighbours(found);
  const ofSearch: Settings = { ...settings, unrendered: settings.unrendered ?? 'unknown' };
  const outlinesByFile = new Map<number, Outline[]>();
  const reviews = files.map(({ file, content, skippable }, index): FileReview => {
    const searched = skippable ? found[index] : undefined;
    try {
      const skip = searched && skipOnEvidence(searched, neighbours);
      if (skip) return { file, ...skip, objects: [], diagnostics: [] };
      const { outlines, objects, diagnostics } = reviewInput(
        content,
        searched ? ofSearch : settings,
        file,
      );
      outlinesByFile.set(index, outlines);
      const review = { file, objects, diagnostics };
      return searched ? reviewOfSearched(review, searched, neighbours) : review;
    } catch (error) {
      return { file, objects: [], diagnostics: [internalError(error, file)] };
    }
  });

  const outlined = reviews.map((review, index) => ({
    content: files[index]?.content ?? '',
    outlines: outlinesByFile.get(index) ?? [],
    ...review,
  }));
  addLaterWarnings(outlined, settings);

  for (const unfinished of pages.result()) {
    const review = reviews.find(({ file }) => file === unfinished.file);
    review?.diagnostics.push(unfinished);
    delete review?.skipped;
    delete review?.evidence;
  }

  // kubectl minds an empty file only if it is left with nothing to apply.
  if (reviews.some(({ objects }) => objects.length > 0)) {
    for (const review of reviews) {
      review.diagnostics = withVerdicts(review.diagnostics, 'besideObjects');
    }
  }
  reviews[0]?.diagnostics.unshift(...diagnostics);
  return reviews;
}

/** Skips a file that turned out to hold no manifest. */
function reviewOfSearched(
  review: ManifestReview,
  found: FoundFile,
  neighbours: Neighbours,
): FileReview {
  const { file, path, text } = found;
  const isHeaderless = hasLostHeader(text, review);
  if (isManifest(text, review) || (isHeaderless && neighbours.kustomizations.resources.has(path))) {
    return { file, ...asToolsUseIt(review, found, neighbours) };
  }
  const message = 'this looks like a manifest without its `apiVersion` or `kind`, and was skipped';
  return {
    file,
    skipped: 'not-manifest',
    evidence: 'it holds no object for a cluster',
    objects: [],
    diagnostics: isHeaderless ? [warningOf('manifests/skipped', message, { file })] : [],
  };
}

/** The error's own message is left out, because it may quote a Secret. */
function internalError(error: unknown, file: string): ManifestDiagnostic {
  const name = error instanceof Error ? error.name : 'unknown error';
  const message = `this file was not checked, because of a fault in kubeparse (${name}); please report it`;
  return errorOf('manifests/internal', message, { file });
}
