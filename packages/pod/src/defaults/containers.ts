import type { Container, PodSpec } from '../generated/types.js';

/** The fields of a spec that hold containers, in the order in which the server visits them. */
export const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'] as const;

/** The containers of every kind. */
export function allContainers(spec: PodSpec): Container[] {
  const { initContainers = [], containers, ephemeralContainers = [] } = spec;
  return [...initContainers, ...containers, ...ephemeralContainers];
}

/** The containers that are part of the Pod from its start: all but the ephemeral ones. */
export function plannedContainers(spec: PodSpec): Container[] {
  return [...spec.containers, ...(spec.initContainers ?? [])];
}
