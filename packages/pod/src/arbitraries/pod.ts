import * as fc from 'fast-check';
import type { ObjectMeta, Pod } from '../generated/types.js';
import { podSpec } from './spec.js';
import { history, withHistory } from './status.js';
import {
  dnsLabel,
  dnsSubdomain,
  few,
  freeText,
  labelKey,
  labels,
  mapOf,
  struct,
} from './values.js';

/** Which Pods `podArbitrary` generates. */
export interface PodArbitraryOptions {
  /**
   * Adds a creation time and a status that fits the spec: unscheduled, initializing, running,
   * crashing, finished or being deleted.
   *
   * @defaultValue false
   */
  withStatus?: boolean | undefined;
}

/**
 * A fast-check generator of Pods that the API server accepts, from one bare container to sidecars,
 * volumes, probes, affinities and resources in every notation. No defaults are filled in.
 *
 * @category Generate test data
 * @example
 * ```ts
 * import fc from 'fast-check';
 * import { podSummary } from 'kubeparse/pod';
 * import { podArbitrary } from 'kubeparse/pod/arbitraries';
 *
 * fc.assert(fc.property(podArbitrary({ withStatus: true }), (pod) => podSummary(pod).status !== ''));
 * ```
 */
export function podArbitrary({ withStatus = false }: PodArbitraryOptions = {}): fc.Arbitrary<Pod> {
  const manifest = fc
    .tuple(metadata(), podSpec())
    .map(([metadata, spec]): Pod => ({ apiVersion: 'v1', kind: 'Pod', metadata, spec }));
  return withStatus
    ? fc.tuple(manifest, history()).map(([pod, past]) => withHistory(pod, past))
    : manifest;
}

function metadata(): fc.Arbitrary<ObjectMeta> {
  const owner = struct(
    {
      apiVersion: fc.constant('apps/v1'),
      kind: fc.constantFrom('ReplicaSet', 'StatefulSet', 'DaemonSet'),
      name: dnsSubdomain(),
      uid: fc.uuid(),
    },
    { controller: fc.boolean() },
  );
  return struct(
    { name: dnsSubdomain() },
    {
      namespace: dnsLabel(),
      labels: labels(),
      annotations: mapOf(labelKey(), freeText()),
      ownerReferences: few(owner, 1),
    },
  );
}
