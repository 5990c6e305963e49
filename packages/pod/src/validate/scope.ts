import { CONTAINER_LISTS } from '../defaults/containers.js';
import type { Release } from '../defaults/release.js';
import type { Container, ObjectMeta, PodSpec } from '../generated/types.js';
import type { Site } from '../general-rules/site.js';

/** What a rule may need to know besides the part that it judges. */
export interface Scope {
  readonly release: Release;
  readonly metadata: ObjectMeta;
  /** With its defaults, and without what the release drops. */
  readonly spec: PodSpec;
  /** Whether this is a workload's template, to which some rules do not apply yet. */
  readonly isTemplate: boolean;
  /** Whether this replaces a stored Pod, so that the rules for a new one do not apply. */
  readonly isUpdate?: boolean;
}

/** The containers of every kind with their sites, given the site of the spec. */
export function eachContainer(site: Site, spec: PodSpec): [Container, Site][] {
  const containers: [Container, Site][] = [];
  for (const list of CONTAINER_LISTS) {
    if (!spec[list]) continue;
    for (const pair of site.at(list).each<Container>(spec[list])) containers.push(pair);
  }
  return containers;
}
