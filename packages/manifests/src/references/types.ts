import type { Steps } from '@kubeparse/yaml/internal';
import type { ManifestsCode } from '../codes.js';

/** Something in an object that the server accepts, and that breaks later. */
export interface Warning {
  readonly code: ManifestsCode;
  readonly message: string;
  readonly steps: Steps;
  /** The image that it is about, which a kustomization may replace. */
  readonly image?: string;
}
