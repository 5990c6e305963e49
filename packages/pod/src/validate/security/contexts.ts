import type { PodSecurityContext, PodSpec, SecurityContext } from '../../generated/types.js';
import { MAX_INT32, checkChoice, checkRange } from '../../general-rules/checks.js';
import { type Scope, eachContainer } from '../scope.js';
import type { Site } from '../../general-rules/site.js';
import { checkAppArmorProfile, checkSeccompProfile } from './profiles.js';
import { checkSysctls } from './sysctls.js';
import { checkWindowsOptions } from './windows.js';

/** Checks the security contexts of a Pod and its containers, and what it shares with the node. */
export function checkSecurity(site: Site, scope: Scope): void {
  const { spec } = scope;
  const { securityContext: shared = {} } = spec;
  if (Object.keys(shared).length > 0) checkPodContext(site.at('securityContext'), shared, scope);
  for (const [{ securityContext }, container] of eachContainer(site, spec)) {
    if (securityContext)
      checkContainerContext(container.at('securityContext'), securityContext, spec);
  }
  if (spec.shareProcessNamespace && spec.hostPID) {
    site
      .at('shareProcessNamespace')
      .invalid('`shareProcessNamespace` cannot be combined with `hostPID`; keep one');
  }
  if (spec.hostUsers !== false) return;
  const refuse = (field: Site): void => {
    field.forbidden(`\`${field.name}\` cannot be combined with \`hostUsers: false\``);
  };
  if (spec.hostNetwork && !scope.release.enables('UserNamespacesHostNetworkSupport')) {
    refuse(site.at('hostNetwork'));
  }
  for (const name of ['hostPID', 'hostIPC'] as const) if (spec[name]) refuse(site.at(name));
  for (const [{ volumeDevices }, container] of eachContainer(site, spec)) {
    // `validateHostUsers` refuses block devices from 1.34.
    if (volumeDevices?.length && scope.release.minor >= 34) refuse(container.at('volumeDevices'));
  }
}

function checkShared(site: Site, context: PodSecurityContext | SecurityContext): void {
  checkRange(site.at('runAsUser'), context.runAsUser, 0, MAX_INT32);
  checkRange(site.at('runAsGroup'), context.runAsGroup, 0, MAX_INT32);
  if (context.seccompProfile)
    checkSeccompProfile(site.at('seccompProfile'), context.seccompProfile);
  if (context.appArmorProfile)
    checkAppArmorProfile(site.at('appArmorProfile'), context.appArmorProfile);
  if (context.windowsOptions)
    checkWindowsOptions(site.at('windowsOptions'), context.windowsOptions);
}

function checkPodContext(site: Site, context: PodSecurityContext, { spec, release }: Scope): void {
  checkShared(site, context);
  checkRange(site.at('fsGroup'), context.fsGroup, 0, MAX_INT32);
  for (const [group, item] of site.at('supplementalGroups').each(context.supplementalGroups)) {
    checkRange(item, group, 0, MAX_INT32);
  }
  checkChoice(site.at('fsGroupChangePolicy'), context.fsGroupChangePolicy, [
    'Always',
    'OnRootMismatch',
  ]);
  checkChoice(site.at('supplementalGroupsPolicy'), context.supplementalGroupsPolicy, [
    'Merge',
    'Strict',
  ]);
  const relabelling = release.enables('SELinuxMount')
    ? ['Recursive', 'MountOption']
    : ['Recursive'];
  checkChoice(site.at('seLinuxChangePolicy'), context.seLinuxChangePolicy, relabelling);
  checkSysctls(site.at('sysctls'), spec, release);
}

function checkContainerContext(site: Site, context: SecurityContext, spec: PodSpec): void {
  checkShared(site, context);
  checkChoice(site.at('procMount'), context.procMount, ['Default', 'Unmasked']);
  if (context.procMount === 'Unmasked' && spec.hostUsers !== false) {
    site.at('procMount').invalid('`Unmasked` needs `hostUsers: false` in the Pod');
  }
  if (context.allowPrivilegeEscalation !== false) return;
  const escalation = site.at('allowPrivilegeEscalation').namedAs(site);
  const refuse = (rival: string): void => {
    escalation.invalid(`\`allowPrivilegeEscalation: false\` cannot be combined with \`${rival}\``);
  };
  if (context.privileged) refuse('privileged: true');
  if (context.capabilities?.add?.includes('CAP_SYS_ADMIN')) refuse('CAP_SYS_ADMIN');
}
