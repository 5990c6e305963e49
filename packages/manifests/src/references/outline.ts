import type { Diagnostic, JsonObject } from '@kubeparse/core';
import { partAt } from '@kubeparse/yaml/internal';
import { checkContainers } from './containers.js';
import { type Offer, type Use, offerOf, podOf, usesOf } from './facts.js';
import type { Warning } from './types.js';

/** All that is kept of an object until the whole input has been read. */
export interface Outline {
  readonly offer: Offer | undefined;
  readonly uses: readonly Use[];
  /** What the object shows by itself. */
  readonly warnings: readonly Warning[];
  /** Set if it has a `name`, and so can be defined twice. */
  readonly isNamed: boolean;
}

/** An object with errors may be a part of one. It proves nothing, and may have any key or port. */
export function outlineOf(object: JsonObject, diagnostics: readonly Diagnostic[]): Outline {
  const hasErrors = diagnostics.some(({ severity }) => severity === 'error');
  const pod = podOf(object);
  const offer = offerOf(object, pod);
  // A ReplicaSet that a Deployment owns may be an old revision, which never runs again.
  const isRevision =
    object.kind === 'ReplicaSet' && partAt(object, ['metadata', 'ownerReferences']);
  if (hasErrors || isRevision) {
    const open = offer && hasErrors ? { ...offer, keysOrPorts: undefined } : offer;
    return { offer: open, uses: [], warnings: [], isNamed: false };
  }
  return {
    offer,
    uses: usesOf(object, pod),
    warnings: pod ? checkContainers(pod) : [],
    isNamed: Boolean(partAt(object, ['metadata', 'name'])),
  };
}
