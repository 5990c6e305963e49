import { excerpt, getOwn } from '@kubeparse/core/internal';
import { allContainers } from '../defaults/containers.js';
import {
  APPARMOR_PREFIX,
  SECCOMP_POD,
  SECCOMP_PREFIX,
  profileOf,
  seccompProfileOf,
} from '../defaults/profile-annotations.js';
import { CONTAINERS, HOOKS, PROBES, select } from '../defaults/select.js';
import type { Pod, PodSpec } from '../generated/types.js';
import { alternatives } from '../general-rules/checks.js';
import {
  type Control,
  type Refuse,
  allContextsOf,
  containerContextsOf,
  containersOf,
  hasUserNamespace,
} from './control.js';

/** Allowed values, each with the first policy version that allows it. */
type Allowed = Readonly<Record<string, number>>;

const CAPABILITIES = [
  'AUDIT_WRITE',
  'CHOWN',
  'DAC_OVERRIDE',
  'FOWNER',
  'FSETID',
  'KILL',
  'MKNOD',
  'NET_BIND_SERVICE',
  'SETFCAP',
  'SETGID',
  'SETPCAP',
  'SETUID',
  'SYS_CHROOT',
];

const SELINUX_TYPES: Allowed = {
  container_t: 0,
  container_init_t: 0,
  container_kvm_t: 0,
  container_engine_t: 31,
};

const SYSCTLS: Allowed = {
  'kernel.shm_rmid_forced': 0,
  'net.ipv4.ip_local_port_range': 0,
  'net.ipv4.ip_unprivileged_port_start': 0,
  'net.ipv4.ping_group_range': 0,
  'net.ipv4.tcp_syncookies': 0,
  'net.ipv4.ip_local_reserved_ports': 27,
  'net.ipv4.tcp_fin_timeout': 29,
  'net.ipv4.tcp_keepalive_intvl': 29,
  'net.ipv4.tcp_keepalive_probes': 29,
  'net.ipv4.tcp_keepalive_time': 29,
  'net.ipv4.tcp_rmem': 32,
  'net.ipv4.tcp_wmem': 32,
  'net.ipv4.tcp_notsent_lowat': 37,
  'net.ipv4.tcp_slow_start_after_idle': 37,
};

const CONFINED_TYPES = ['RuntimeDefault', 'Localhost'];
const CONFINED_ANNOTATIONS = 'use `runtime/default` or `localhost/` and the name of a profile';

/** The controls that keep a Pod away from its node. The restricted level has them too. */
export const BASELINE: readonly Control[] = [
  { code: 'security/host-process', check: checkHostProcess },
  { code: 'security/host-namespaces', check: checkHostNamespaces },
  { code: 'security/privileged', check: checkPrivileged },
  {
    code: 'security/capabilities',
    check({ spec }, refuse) {
      checkAddedCapabilities(spec, refuse, CAPABILITIES);
    },
  },
  { code: 'security/host-path', check: checkHostPaths },
  { code: 'security/host-ports', check: checkHostPorts },
  { code: 'security/host-probes', since: 34, check: checkHostProbes },
  { code: 'security/app-armor', check: checkAppArmor },
  { code: 'security/se-linux', check: checkSeLinux },
  { code: 'security/proc-mount', isExempt: hasUserNamespace, check: checkProcMount },
  { code: 'security/seccomp', check: checkSeccomp },
  { code: 'security/sysctls', check: checkSysctls },
];

function checkHostProcess({ spec }: Pod, refuse: Refuse): void {
  for (const [{ windowsOptions }, steps] of allContextsOf(spec)) {
    if (!windowsOptions?.hostProcess) continue;
    refuse([...steps, 'windowsOptions', 'hostProcess'], forbidsTrue('hostProcess'));
  }
}

function checkHostNamespaces({ spec }: Pod, refuse: Refuse): void {
  for (const name of ['hostNetwork', 'hostPID', 'hostIPC'] as const) {
    if (spec[name]) refuse(['spec', name], forbidsTrue(name));
  }
}

function checkPrivileged({ spec }: Pod, refuse: Refuse): void {
  for (const [{ privileged }, steps] of containerContextsOf(spec)) {
    if (privileged) refuse([...steps, 'privileged'], forbidsTrue('privileged'));
  }
}

/** Refuses each capability that a container adds and that is not `allowed`. */
export function checkAddedCapabilities(spec: PodSpec, refuse: Refuse, allowed: string[]): void {
  for (const [{ capabilities }, steps] of containerContextsOf(spec)) {
    for (const [index, name] of (capabilities?.add ?? []).entries()) {
      if (allowed.includes(name)) continue;
      const message = `forbids the capability ${excerpt(name)}; add only ${alternatives(allowed)}`;
      refuse([...steps, 'capabilities', 'add', index], message);
    }
  }
}

function checkHostPaths({ spec }: Pod, refuse: Refuse): void {
  for (const [index, { hostPath }] of (spec.volumes ?? []).entries()) {
    if (!hostPath) continue;
    const message = 'forbids `hostPath` volumes; use another type, such as `emptyDir`';
    refuse(['spec', 'volumes', index, 'hostPath'], message);
  }
}

function checkHostPorts({ spec }: Pod, refuse: Refuse): void {
  for (const [{ ports = [] }, steps] of containersOf(spec)) {
    for (const [index, { hostPort, containerPort }] of ports.entries()) {
      if (hostPort) {
        const message = `forbids the host port ${hostPort}; remove \`hostPort\``;
        refuse([...steps, 'ports', index, 'hostPort'], message);
      } else if (spec.hostNetwork && containerPort) {
        // The server fills in `hostPort` before admission sees the Pod.
        const message = `forbids host ports, and \`hostNetwork\` makes ${containerPort} one; remove \`hostNetwork\``;
        refuse([...steps, 'ports', index, 'containerPort'], message);
      }
    }
  }
}

function checkHostProbes({ spec }: Pod, refuse: Refuse): void {
  for (const handlers of [PROBES, HOOKS]) {
    select(spec, `${CONTAINERS}.${handlers}.httpGet|tcpSocket`, ({ host }, steps) => {
      if (!host) return;
      const message = "forbids `host` in probes and hooks; remove it to use the Pod's own address";
      refuse(['spec', ...steps, 'host'], message);
    });
  }
}

function checkAppArmor({ metadata, spec }: Pod, refuse: Refuse): void {
  for (const [key, value] of Object.entries(metadata.annotations ?? {})) {
    if (!key.startsWith(APPARMOR_PREFIX) || value === '' || isConfined(profileOf(value))) continue;
    const message = `forbids the AppArmor profile ${excerpt(value)}; ${CONFINED_ANNOTATIONS}`;
    refuse(['metadata', 'annotations', key], message);
  }
  checkProfileTypes(spec, refuse, 'appArmorProfile');
}

function checkSeccomp({ metadata, spec }: Pod, refuse: Refuse, minor: number): void {
  // The field replaced the annotations in v1.19.
  if (minor >= 19) {
    checkProfileTypes(spec, refuse, 'seccompProfile');
    return;
  }
  const keys = [SECCOMP_POD, ...allContainers(spec).map(({ name }) => SECCOMP_PREFIX + name)];
  for (const key of keys) {
    const value = getOwn(metadata.annotations ?? {}, key);
    if (value === undefined || isConfined(seccompProfileOf(value))) continue;
    const message = `forbids the seccomp profile ${excerpt(value)}; ${CONFINED_ANNOTATIONS}`;
    refuse(['metadata', 'annotations', key], message);
  }
}

/** Refuses each profile of a kind that does not confine. */
export function checkProfileTypes(
  spec: PodSpec,
  refuse: Refuse,
  field: 'appArmorProfile' | 'seccompProfile',
): void {
  for (const [{ [field]: profile }, steps] of allContextsOf(spec)) {
    if (!profile || isConfined(profile)) continue;
    const message = `forbids the type ${excerpt(profile.type)} in \`${field}\`; use ${alternatives(CONFINED_TYPES)}`;
    refuse([...steps, field, 'type'], message);
  }
}

function checkSeLinux({ spec }: Pod, refuse: Refuse, minor: number): void {
  for (const [{ seLinuxOptions = {} }, steps] of allContextsOf(spec)) {
    const { type } = seLinuxOptions;
    const refusal = type && refusalOf('the SELinux type', type, SELINUX_TYPES, minor);
    if (refusal) refuse([...steps, 'seLinuxOptions', 'type'], refusal);
    for (const name of ['user', 'role'] as const) {
      if (!seLinuxOptions[name]) continue;
      refuse([...steps, 'seLinuxOptions', name], `forbids an SELinux \`${name}\`; remove it`);
    }
  }
}

/** Refuses each container that unmasks `/proc`. */
export function checkProcMount({ spec }: Pod, refuse: Refuse): void {
  for (const [{ procMount = 'Default' }, steps] of containerContextsOf(spec)) {
    if (procMount === 'Default') continue;
    const message = `forbids ${excerpt(procMount)} for \`procMount\`; remove it or use \`Default\``;
    refuse([...steps, 'procMount'], message);
  }
}

function checkSysctls({ spec }: Pod, refuse: Refuse, minor: number): void {
  for (const [index, { name }] of (spec.securityContext?.sysctls ?? []).entries()) {
    const refusal = refusalOf('the sysctl', name, SYSCTLS, minor);
    if (refusal) refuse(['spec', 'securityContext', 'sysctls', index, 'name'], refusal);
  }
}

function forbidsTrue(field: string): string {
  return `forbids \`${field}: true\`; remove it or set it to \`false\``;
}

function isConfined(profile: { type: string } | undefined): boolean {
  return profile !== undefined && CONFINED_TYPES.includes(profile.type);
}

/** The message for a value that this policy version does not allow. */
function refusalOf(
  subject: string,
  value: string,
  allowed: Allowed,
  minor: number,
): string | undefined {
  const since = getOwn(allowed, value);
  if (since !== undefined && since <= minor) return undefined;
  const names = Object.entries(allowed).flatMap(([name, first]) => (first <= minor ? name : []));
  const until = since === undefined ? '' : ` before the policy version v1.${since}`;
  return `forbids ${subject} ${excerpt(value)}${until}; use only ${alternatives(names)}`;
}
