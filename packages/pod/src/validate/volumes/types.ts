import type { VolumeSource } from '../../defaults/volume-sources.js';
import type { Volume } from '../../generated/types.js';
import type { Scope } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

/** The volumes of a Pod, for checking references to them. */
export interface Volumes {
  readonly declared: ReadonlyMap<string, Volume>;
  readonly names: ReadonlySet<string>;
  /** Those without errors: the server lets containers mount no others. */
  readonly usable: ReadonlyMap<string, Volume>;
}

/** The type of each source of a volume. */
export type Sources = { [Source in VolumeSource]-?: NonNullable<Volume[Source]> };

/** The rules of each source of a volume. */
export type SourceChecks = {
  readonly [Source in VolumeSource]?: (site: Site, source: Sources[Source], scope: Scope) => void;
};
