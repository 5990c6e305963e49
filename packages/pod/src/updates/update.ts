import type { StructType } from '@kubeparse/yaml/internal';
import type { Release } from '../defaults/release.js';
import type { Site } from '../general-rules/site.js';

/** What the rules for an update compare. Both objects are decoded and have their defaults. */
export interface Update<Kind> {
  readonly kind: string;
  /** The object as the server has stored it. */
  readonly before: Kind;
  readonly after: Kind;
  /** The schema of both. */
  readonly struct: StructType;
  /** The root of `after`. */
  readonly site: Site;
  readonly release: Release;
}
