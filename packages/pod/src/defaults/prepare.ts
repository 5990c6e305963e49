import { podStruct } from '../decode/struct.js';
import { POD_SCHEMA } from '../generated/schema.js';
import type { Pod } from '../generated/types.js';
import { plannedContainers } from './containers.js';
import { defaultFields } from './field-defaults.js';
import { type FieldHistories, dropFields, historiesIn } from './field-histories.js';
import { type Dropped, dropDisabledValues } from './gated-fields.js';
import { mergeLabelKeys } from './label-keys.js';
import { copyProfileAnnotations } from './profile-annotations.js';
import type { Gate, Release } from './release.js';
import { canonicalizeQuantities, defaultResources } from './resources.js';

/** Why the server reads a Pod's spec. */
export type Occasion = 'creation' | 'update' | 'template';

let histories: FieldHistories<Gate> | undefined;

/**
 * Changes a Pod in place as the server does between reading and judging it. A template gets fewer
 * defaults: the rest come when a Pod is made from it.
 */
export function prepare(pod: Pod, release: Release, occasion: Occasion): Dropped {
  const { spec } = pod;
  const fields = dropFields(pod, podStruct(), (histories ??= historiesIn(POD_SCHEMA)), release);
  const dropped: Dropped = { fields, writtenAt: new Map() };
  defaultFields(spec, release);
  if (occasion !== 'template') defaultPod(pod, release);
  canonicalizeQuantities(spec);
  dropDisabledValues(spec, release, dropped);
  if (occasion === 'creation') {
    mergeLabelKeys(pod, release);
    copyProfileAnnotations(pod, release);
  }
  return dropped;
}

function defaultPod({ spec }: Pod, release: Release): void {
  defaultResources(spec, release);
  spec.enableServiceLinks ??= true;
  if ((spec.terminationGracePeriodSeconds ?? 0) < 0) spec.terminationGracePeriodSeconds = 1;
  if (!spec.hostNetwork) return;
  for (const port of plannedContainers(spec).flatMap(({ ports }) => ports ?? [])) {
    if ((port.hostPort ?? 0) === 0) port.hostPort = port.containerPort;
  }
}
