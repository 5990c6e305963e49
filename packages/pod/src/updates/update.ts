import type { StructType } from '@kubeparse/yaml/internal';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import type { Site } from '../validate/site.js';
import type { Workload } from '../workloads/workload.js';

/** An object whose updates can be judged. */
export type Subject = Pod | Workload;

/** Only a Pod can be without its `kind`. */
export function isPod(object: Subject): object is Pod {
  return (object.kind ?? 'Pod') === 'Pod';
}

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
