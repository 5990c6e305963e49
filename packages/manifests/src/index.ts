/**
 * The Kubernetes API server's verdict on manifests of any built-in kind, offline.
 *
 * @module kubeparse/manifests
 */
export type { ManifestsCode } from './codes.js';
export { type FileReview, type ManifestFile, reviewFiles } from './files/review-files.js';
export type { SkipReason } from './files/found-file.js';
export { reviewManifests } from './review/review-manifests.js';
export { reviewObjects } from './review/review-objects.js';
export type {
  ManifestDiagnostic,
  ManifestReview,
  ReviewManifestsOptions,
  ReviewedObject,
} from './review/types.js';
