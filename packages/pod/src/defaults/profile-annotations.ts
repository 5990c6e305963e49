import type { AppArmorProfile, Pod } from '../generated/types.js';
import { allContainers } from './containers.js';
import type { Release } from './release.js';

/** With a container's name, the annotation that came before `appArmorProfile`. */
export const APPARMOR_PREFIX = 'container.apparmor.security.beta.kubernetes.io/';
/** The annotation that came before the Pod's `seccompProfile`. */
export const SECCOMP_POD = 'seccomp.security.alpha.kubernetes.io/pod';
/** With a container's name, the annotation that came before its `seccompProfile`. */
export const SECCOMP_PREFIX = 'container.seccomp.security.alpha.kubernetes.io/';

/** The field that says the same as a seccomp or AppArmor annotation, if it is well-formed. */
export function profileOf(annotation = ''): AppArmorProfile | undefined {
  if (annotation === 'unconfined') return { type: 'Unconfined' };
  if (annotation === 'runtime/default') return { type: 'RuntimeDefault' };
  if (!annotation.startsWith('localhost/')) return undefined;
  return { type: 'Localhost', localhostProfile: annotation.slice('localhost/'.length) };
}

/** The same for seccomp, which has a second name for the default profile. */
export function seccompProfileOf(annotation?: string): AppArmorProfile | undefined {
  return profileOf(annotation === 'docker/default' ? 'runtime/default' : annotation);
}

/** Gives a container that has only the AppArmor annotation the field too. */
export function copyProfileAnnotations({ metadata, spec }: Pod, release: Release): void {
  const { annotations } = metadata;
  if (!annotations || spec.os?.name === 'windows' || !release.enables('AppArmorFields')) return;
  const shared = spec.securityContext?.appArmorProfile;
  for (const container of allContainers(spec)) {
    const profile = profileOf(annotations[APPARMOR_PREFIX + container.name]);
    if (!profile || container.securityContext?.appArmorProfile) continue;
    const name = profile.localhostProfile;
    const isUsable =
      name === undefined || (name !== '' && name === name.trim() && name.length < 4096);
    if (isUsable && (profile.type !== shared?.type || name !== shared.localhostProfile)) {
      (container.securityContext ??= {}).appArmorProfile = profile;
    }
  }
}
