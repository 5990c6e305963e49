import { copyJson } from '@kubeparse/core/internal';
import type { Dropped } from '../defaults/gated-fields.js';
import { prepare } from '../defaults/prepare.js';
import type { Release } from '../defaults/release.js';
import { generateSelector } from '../workloads/job-selector.js';
import { prepareWorkload } from '../workloads/prepare.js';
import { type Subject, isPod } from './subject.js';

/** The object that an update replaces. */
export interface Existing {
  /** As the server holds it: with its defaults, and what its creation added. */
  readonly stored: Subject;
  /** Whether it was read from a server, and not worked out from the manifest that created it. */
  readonly isFromServer: boolean;
}

/** Gives the existing object, from a copy that a server gave or from its manifest. */
export function existingOf(before: Subject, release: Release): Existing {
  const isFromServer = hasServerIdentity(before);
  const stored = copyJson(before);
  if (isPod(stored)) prepare(stored, release, isFromServer ? 'update' : 'creation');
  else prepareWorkload(stored, release);
  if (stored.kind === 'Job' && !stored.metadata.uid && !stored.spec.manualSelector) {
    // A saved Job whose `uid` was removed still has it in this label.
    const uid = stored.spec.template.metadata.labels?.['controller-uid'];
    if (uid) stored.metadata.uid = uid;
    else generateSelector(stored, release);
  }
  return { stored, isFromServer };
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
  if (!hasServerIdentity(before)) return release;
  const [, { fields }] = asSent(before, release);
  const used = new Set(fields.map(({ gate }) => gate));
  return {
    ...release,
    enables: (gate) => used.has(gate) || release.enables(gate),
  };
}

function hasServerIdentity({ metadata }: Subject): boolean {
  return Boolean(metadata.uid) || Boolean(metadata.resourceVersion);
}
