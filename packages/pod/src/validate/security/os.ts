import type { PodSpec } from '../../generated/types.js';
import { checkRequiredChoice, given } from '../../general-rules/checks.js';
import { eachContainer } from '../scope.js';
import type { Site } from '../../general-rules/site.js';

const LINUX_ONLY = [
  'appArmorProfile',
  'seLinuxOptions',
  'seccompProfile',
  'runAsUser',
  'runAsGroup',
] as const;
const LINUX_ONLY_IN_POD = [
  'fsGroup',
  'fsGroupChangePolicy',
  'supplementalGroups',
  'supplementalGroupsPolicy',
  'seLinuxChangePolicy',
] as const;
const LINUX_ONLY_IN_CONTAINER = [
  'capabilities',
  'readOnlyRootFilesystem',
  'privileged',
  'allowPrivilegeEscalation',
  'procMount',
] as const;

/** Checks that a Pod that names its operating system has no settings of the other one. */
export function checkOs(site: Site, spec: PodSpec): void {
  if (!spec.os) return;
  const { name: os } = spec.os;
  const { securityContext: shared = {} } = spec;
  if (!os) site.at('os', 'name').required('`name` is required; use `linux` or `windows`');
  else checkRequiredChoice(site.at('os', 'name').namedAs(site.at('os')), os, ['linux', 'windows']);

  const refuse = (holder: Site, names: readonly string[]): void => {
    for (const name of names)
      holder.at(name).forbidden(`a Pod with \`os.name: ${os}\` cannot have \`${name}\``);
  };
  const context = site.at('securityContext');
  if (os === 'linux') refuse(context, given(shared, ['windowsOptions']));
  if (os === 'windows') {
    refuse(site, given(spec, ['hostUsers', 'shareProcessNamespace']));
    refuse(
      site,
      (['hostPID', 'hostIPC'] as const).filter((name) => spec[name]),
    );
    refuse(context, given(shared, [...LINUX_ONLY, ...LINUX_ONLY_IN_POD]));
    if (shared.sysctls?.length) refuse(context, ['sysctls']);
  }
  for (const [{ securityContext: own = {} }, container] of eachContainer(site, spec)) {
    const ownContext = container.at('securityContext');
    if (os === 'linux') refuse(ownContext, given(own, ['windowsOptions']));
    if (os === 'windows')
      refuse(ownContext, given(own, [...LINUX_ONLY, ...LINUX_ONLY_IN_CONTAINER]));
  }
}
