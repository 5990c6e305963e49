import type { Diagnostic } from '@kubeparse/core';
import { errorOf } from '@kubeparse/core/internal';
import type { PodCode } from '../codes.js';
import { toWireForm } from '../decode/client-objects.js';
import type { Release } from '../defaults/release.js';
import type { Pod } from '../generated/types.js';
import { templateSteps } from '../workloads/kinds.js';
import { templateOf } from '../workloads/workload.js';
import { judgeUpdate } from './judge-update.js';
import { type Origins, merge, stepsInManifest } from './merge.js';
import type { Existing } from './stored.js';
import { type Subject, decodeLike, isPod, structOf } from './subject.js';

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const DEFAULT_TOLERATIONS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

/**
 * Merges a manifest into the existing object as `kubectl apply` does, and judges the result. `before`
 * and `manifest` are not decoded, because the merge tells `null` and `{}` from absence.
 */
export function judgeApply(
  existing: Existing,
  before: object,
  manifest: object,
  release: Release,
): Diagnostic<PodCode>[] {
  const { stored, isFromServer } = existing;
  const struct = structOf(stored);
  const last = isFromServer ? lastAppliedOf(stored) : toWireForm(before, struct);
  const origins: Origins = new Map();
  const merged = merge({ live: stored, last, next: toWireForm(manifest, struct) }, struct, origins);
  const sent = decodeLike(merged, stored);
  const found = sent.ok
    ? judgeUpdate(existing, withDefaultTolerations(sent.value, stored), release)
    : sent.diagnostics;
  return found.map((diagnostic) => ({
    ...diagnostic,
    steps: stepsInManifest(diagnostic.steps ?? [], merged, origins),
  }));
}

/** A manifest replaces all tolerations, but the plugin DefaultTolerationSeconds adds its two again. */
function withDefaultTolerations(object: Subject, stored: Subject): Subject {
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

/**
 * kubectl cannot merge two lists if an item lacks its key. The server accepts a pull secret without a
 * name, as a chart with an empty value writes it, so this fails only from the second apply on.
 */
export function findNamelessSecrets(stored: Subject, manifest: Subject): Diagnostic<PodCode>[] {
  const [live = [], next = []] = [stored, manifest].map(
    (object) => (isPod(object) ? object : templateOf(object))?.spec.imagePullSecrets,
  );
  if (live.length === 0 || next.length === 0) return [];
  if ([...live, ...next].every(({ name }) => name)) return [];
  const steps = [
    ...(isPod(manifest) ? [] : templateSteps(manifest.kind)),
    'spec',
    'imagePullSecrets',
  ];
  const message =
    'kubectl cannot merge `imagePullSecrets` while the old or the new list has an item without a `name`; remove the list, or replace the object';
  return [errorOf('pod/required', message, { path: steps.join('.'), steps })];
}

/** The manifest that kubectl noted in a stored object. Without one, it removes no field. */
function lastAppliedOf({ metadata }: Subject): unknown {
  try {
    return JSON.parse(metadata.annotations?.[LAST_APPLIED] ?? '{}');
  } catch {
    return {};
  }
}
