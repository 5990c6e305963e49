import type { Diagnostic } from '@kubeparse/core';
import { errorOf, excerpt, warningOf } from '@kubeparse/core/internal';
import { at } from '../flags/explain.js';
import { describeKubeletFlag, flagRelease, specsIn } from '../flags/table.js';
import type { Choices } from './choices.js';
import type { UpgradeCode } from './upgrade.js';

/** The one release whose `kubeadm upgrade` takes this flag out of kubeadm-flags.env. */
const KUBEADM_REMOVAL = { name: 'pod-infra-container-image', minor: 35 };

/** What the target release makes of each flag that is given. */
export function checkFlags(
  { flags: given, kubeadmFlags = [] }: Pick<Choices, 'flags' | 'kubeadmFlags'>,
  from: string,
  to: string,
): Diagnostic<UpgradeCode>[] {
  return given.flatMap((name): Diagnostic<UpgradeCode> | [] => {
    const place = at(name);
    const flag = excerpt(`--${name}`);
    const facts = describeKubeletFlag(name, { version: to });
    if (!facts) {
      const message = `${flag} is not known upstream; ask the vendor whether ${to} has it`;
      return warningOf('flag/unknown', message, place);
    }
    const { status, field, addedIn = to, removedIn = to } = facts;
    const fix = field === undefined ? 'stop passing it' : `set \`${field}\` in the config file`;
    if (name === KUBEADM_REMOVAL.name && flagRelease(to).value === KUBEADM_REMOVAL.minor) {
      const cause = `${flag} was removed in ${removedIn}; \`kubeadm upgrade\` takes it out of kubeadm-flags.env`;
      return kubeadmFlags.includes(name)
        ? warningOf('flag/removed', `${cause}, so run that before the new kubelet starts`, place)
        : errorOf('flag/removed', `${cause}; anywhere else, ${fix}`, place);
    }
    if (status === 'removed') {
      return errorOf('flag/removed', `${flag} was removed in ${removedIn}; ${fix}`, place);
    }
    if (status === 'too-new') {
      return errorOf('flag/too-new', `${flag} does not exist before ${addedIn}`, place);
    }
    const isNews =
      status === 'deprecated' && describeKubeletFlag(name, { version: from })?.status === 'current';
    return isNews ? warningOf('flag/deprecated', `${flag} becomes deprecated; ${fix}`, place) : [];
  });
}

/**
 * The flags that the target refuses and that a dump may not show: one that is not yet deprecated
 * prints no notice, and given at its default it looks in the dump as if it were not given.
 */
export function silentlyRemovedFlags(given: readonly string[], from: string, to: string): string[] {
  return specsIn(flagRelease(from).value ?? 0)
    .filter(({ name, deprecated }) => !deprecated && !given.includes(name))
    .filter(({ name }) => describeKubeletFlag(name, { version: to })?.status === 'removed')
    .map(({ name }) => `--${name}`);
}
