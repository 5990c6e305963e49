import type { Diagnostic } from '@kubeparse/core';
import type { PodCode } from '../codes.js';
import { toWireForm } from '../decode/client-objects.js';
import type { Pod } from '../generated/types.js';
import { structOf } from './judge-update.js';
import { type Origins, merge, stepsInManifest } from './merge.js';
import { type Subject, isPod } from './update.js';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const DEFAULT_TOLERATIONS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

/** What `kubectl apply` makes of a manifest. */
export interface Applied {
  /** The object that the server judges, not yet decoded. */
  readonly merged: unknown;
  /** Moves the `steps` of a diagnostic from the merged object to the manifest. */
  readonly relocate: (diagnostic: Diagnostic<PodCode>) => Diagnostic<PodCode>;
}

/**
 * Merges a manifest into a stored object. The manifests are taken as they were written, because
 * decoding drops `null` and fills in empty structs, and the merge tells these from absence.
 */
export function apply(stored: Subject, last: unknown, manifest: object): Applied {
  const struct = structOf(stored);
  const origins: Origins = new Map();
  const versions = {
    live: stored,
    last: toWireForm(last, struct),
    next: toWireForm(manifest, struct),
  };
  const merged = merge(versions, struct, origins);
  return {
    merged,
    relocate: (diagnostic) => ({
      ...diagnostic,
      steps: stepsInManifest(diagnostic.steps ?? [], merged, origins),
    }),
  };
}

/** A manifest replaces all tolerations, but the plugin DefaultTolerationSeconds adds its two again. */
export function withDefaultTolerations(object: Subject, stored: Subject): Subject {
  if (!isPod(object) || !isPod(stored)) return object;
  const { tolerations = [] } = object.spec;
  const isCovered = (taint: string): boolean =>
    tolerations.some(
      ({ key, effect }) => (!key || key === taint) && (!effect || effect === 'NoExecute'),
    );
  const added = (stored.spec.tolerations ?? []).filter(
    ({ key = '', operator, effect }) =>
      DEFAULT_TOLERATIONS.includes(key) &&
      operator === 'Exists' &&
      effect === 'NoExecute' &&
      !isCovered(key),
  );
  const spec: Pod['spec'] = { ...object.spec, tolerations: [...tolerations, ...added] };
  return { ...object, spec };
}

/** The manifest that kubectl noted in a stored object. Without one, it removes no field. */
export function lastAppliedOf({ metadata }: Subject): unknown {
  try {
    return JSON.parse(metadata.annotations?.[LAST_APPLIED] ?? '{}');
  } catch {
    return {};
  }
}
