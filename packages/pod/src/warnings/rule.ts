import type { Container } from '../generated/types.js';
import type { Scope } from '../validate/scope.js';
import type { Site } from '../general-rules/site.js';
import type { Workload } from '../workloads/workload.js';

/** A Pod or a workload as it was written. It has no defaults, so no warning is about one. */
export interface Subject extends Scope {
  /** Absent for a Pod. */
  readonly workload: Workload | undefined;
  /** The site of the whole object. */
  readonly root: Site;
  /** The site of `metadata` and `spec`: the Pod, or the workload's template. */
  readonly pod: Site;
  readonly containers: readonly (readonly [Container, Site])[];
}

/** Reports one warning, under the code of the rule that is running. */
export type Warn = (site: Site, message: string) => void;

/** Looks for one kind of thing that the server warns of. */
export type Rule = (subject: Subject, warn: Warn) => void;
