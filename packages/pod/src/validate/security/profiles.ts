import { excerpt } from '@kubeparse/core/internal';
import { allContainers } from '../../defaults/containers.js';
import {
  APPARMOR_PREFIX,
  SECCOMP_POD,
  SECCOMP_PREFIX,
  profileOf,
  seccompProfileOf,
} from '../../defaults/profile-annotations.js';
import type { AppArmorProfile, SeccompProfile } from '../../generated/types.js';
import { checkFormat, checkLength, checkRequiredChoice } from '../../general-rules/checks.js';
import { RELATIVE_PATH, isPadded } from '../../general-rules/formats.js';
import { type Scope, eachContainer } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

type Profile = SeccompProfile | AppArmorProfile;

const TYPES = ['RuntimeDefault', 'Localhost', 'Unconfined'];
const MAX_APPARMOR_NAME = 4095;
const NEEDS_NAME = '`type: Localhost` needs a `localhostProfile`';
const NEEDS_TYPE = '`localhostProfile` needs `type: Localhost`';

/** Checks a `seccompProfile` field. */
export function checkSeccompProfile(site: Site, { type, localhostProfile }: Profile): void {
  const name = site.at('localhostProfile');
  checkRequiredChoice(site.at('type'), type, TYPES);
  if (type !== 'Localhost') {
    if (localhostProfile !== undefined) name.invalid(NEEDS_TYPE);
  } else if (localhostProfile === undefined) name.required(NEEDS_NAME);
  else checkFormat(name, localhostProfile, RELATIVE_PATH);
}

/** Checks an `appArmorProfile` field. */
export function checkAppArmorProfile(site: Site, { type, localhostProfile }: Profile): void {
  const name = site.at('localhostProfile');
  checkRequiredChoice(site.at('type'), type, TYPES);
  if (type !== 'Localhost') {
    if (localhostProfile !== undefined && TYPES.includes(type)) name.invalid(NEEDS_TYPE);
    return;
  }
  if (!localhostProfile) name.required(NEEDS_NAME);
  else if (isPadded(localhostProfile)) name.invalid('remove the white space around the name');
  checkLength(name, localhostProfile, MAX_APPARMOR_NAME);
}

/** Checks the annotations that came before the profile fields. */
export function checkProfileAnnotations(site: Site, { metadata, spec }: Scope): void {
  if (!metadata.annotations) return;
  const containers = new Set(allContainers(spec).map(({ name }) => name));
  for (const [key, value] of Object.entries(metadata.annotations)) {
    const entry = site.entry(key);
    const refuse = (): void => {
      entry.invalid(
        `${excerpt(value)} is not a profile; use \`runtime/default\`, \`unconfined\` or \`localhost/NAME\``,
      );
    };
    if (key === SECCOMP_POD || key.startsWith(SECCOMP_PREFIX)) {
      const profile = seccompProfileOf(value);
      if (profile) checkFormat(entry, profile.localhostProfile, RELATIVE_PATH);
      else refuse();
    } else if (key.startsWith(APPARMOR_PREFIX)) {
      const name = key.slice(APPARMOR_PREFIX.length);
      if (!containers.has(name))
        entry.key().invalid(`the Pod has no container named ${excerpt(name)}`);
      if (value && !profileOf(value)) refuse();
    }
  }
}

/** Checks that where a profile is given as a field and as an annotation, the two say the same. */
export function checkProfilesAgree(site: Site, { metadata, spec }: Scope): void {
  const { annotations } = metadata;
  if (!annotations) return;
  const compare = (
    field: Site,
    profile: Profile | undefined,
    key: string,
    read: typeof profileOf,
  ): void => {
    const annotation = annotations[key];
    if (!profile || annotation === undefined || !TYPES.includes(profile.type)) return;
    const annotated = read(annotation);
    const message = `the annotation ${excerpt(key)} says ${excerpt(annotation)}; remove it, or make the two agree`;
    if (annotated?.type !== profile.type) field.at('type').forbidden(message);
    else if (
      profile.type === 'Localhost' &&
      annotated.localhostProfile !== profile.localhostProfile
    ) {
      field.at('localhostProfile').forbidden(message);
    }
  };
  const shared = spec.securityContext;
  compare(
    site.at('securityContext', 'seccompProfile'),
    shared?.seccompProfile,
    SECCOMP_POD,
    seccompProfileOf,
  );
  for (const [{ name, securityContext: own }, container] of eachContainer(site, spec)) {
    const context = container.at('securityContext');
    compare(
      context.at('seccompProfile'),
      own?.seccompProfile,
      SECCOMP_PREFIX + name,
      seccompProfileOf,
    );
    if (spec.os?.name === 'windows') continue;
    const appArmor = own?.appArmorProfile ?? shared?.appArmorProfile;
    compare(context.at('appArmorProfile'), appArmor, APPARMOR_PREFIX + name, profileOf);
  }
}
