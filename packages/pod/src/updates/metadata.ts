import type { Diagnostic } from '@kubeparse/core';
import { excerpt, warningOf } from '@kubeparse/core/internal';
import type { ObjectMeta } from '../generated/types.js';
import type { Update } from './update.js';

/** The fields that say which object is meant, with the advice for a mismatch. */
const IDENTITY = [
  ['name', 'another name makes another object'],
  ['namespace', 'another namespace makes another object'],
  ['uid', 'remove it, or start from the stored object'],
  ['resourceVersion', 'the server refuses an update of another version as a conflict'],
] as const;

/** The warnings for the server's own fields that `after` has, and `before` does not show. */
export function findNotCompared(
  before: ObjectMeta,
  after: ObjectMeta,
): Diagnostic<'pod/not-compared'>[] {
  return (['uid', 'resourceVersion'] as const)
    .filter((name) => after[name] && !before[name])
    .map((name) =>
      warningOf(
        'pod/not-compared',
        `the update is refused unless the stored object has this \`${name}\`, and the earlier object does not show one`,
        { path: `metadata.${name}`, steps: ['metadata', name] },
      ),
    );
}

/** The rules for the metadata of every kind; see `BeforeUpdate` in k8s.io/apiserver. */
export function checkMetadataUpdate(update: Update<{ metadata: ObjectMeta }>): void {
  const { metadata: before } = update.before;
  const { metadata: after } = update.after;
  const site = update.site.at('metadata');

  if (!after.name && after.generateName) {
    site.at('name').required('an update needs the `name` that the server generated');
  }
  for (const [name, advice] of IDENTITY) {
    const [stored, sent] = [before[name], after[name]];
    if (!stored || !sent || stored === sent) continue;
    site.at(name).invalid(`the existing object has the \`${name}\` ${excerpt(stored)}; ${advice}`);
  }

  const grace = after.deletionGracePeriodSeconds ?? before.deletionGracePeriodSeconds;
  const deletion = 'only a request to delete the object can set this; remove it';
  if (grace !== before.deletionGracePeriodSeconds) {
    site.at('deletionGracePeriodSeconds').invalid(deletion);
  }
  if (!before.deletionTimestamp) {
    if (after.deletionTimestamp) site.at('deletionTimestamp').invalid(deletion);
    return;
  }
  const finalizers = new Set(before.finalizers);
  for (const [name, item] of site.at('finalizers').each(after.finalizers)) {
    if (finalizers.has(name)) continue;
    const message = `the object is being deleted, so the finalizer ${excerpt(name)} cannot be added`;
    item.namedAs(site.at('finalizers')).forbidden(message);
  }
}
