import { copyJson } from '@kubeparse/core/internal';
import type { Dropped } from '../defaults/gated-fields.js';
import { prepare } from '../defaults/prepare.js';
import type { Release } from '../defaults/release.js';
import { generateSelector } from '../workloads/job-selector.js';
import { prepareWorkload } from '../workloads/prepare.js';
import { type Subject, isPod } from './update.js';

/** Whether an object was read from a server. Any other is the manifest that created one. */
export function isStored({ metadata }: Subject): boolean {
  return Boolean(metadata.uid) || Boolean(metadata.resourceVersion);
}

/** A copy of an object as the server holds it: with its defaults, and what its creation added. */
export function asStored(object: Subject, release: Release): Subject {
  const copy = copyJson(object);
  if (isPod(copy)) prepare(copy, release, isStored(copy) ? 'update' : 'creation');
  else prepareWorkload(copy, release);
  if (copy.kind === 'Job' && !isStored(copy) && !copy.spec.manualSelector) {
    // A saved Job whose `uid` was removed still has it in this label.
    const uid = copy.spec.template.metadata.labels?.['controller-uid'];
    if (uid) copy.metadata.uid = uid;
    else generateSelector(copy, release);
  }
  return copy;
}

/** A copy of an object as the server compares it in an update, and what was dropped from its Pod. */
export function asSent(object: Subject, release: Release): [Subject, Dropped] {
  const copy = copyJson(object);
  return [
    copy,
    isPod(copy) ? prepare(copy, release, 'update') : prepareWorkload(copy, release).template,
  ];
}

/** The server keeps a field whose gate is off if the stored object uses that gate already. */
export function withGatesInUse(release: Release, before: Subject): Release {
  if (!isStored(before)) return release;
  const [, { fields }] = asSent(before, release);
  const used = new Set(fields.map(({ gate }) => gate));
  return {
    ...release,
    enables: (gate) => used.has(gate) || release.enables(gate),
  };
}
