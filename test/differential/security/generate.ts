import type { Changer } from '../agreement.js';
import type { Loose } from '../scenarios.js';
import { POD, ROUTES } from '../schema.js';

const TCP = ['syncookies', 'keepalive_time', 'keepalive_intvl', 'keepalive_probes', 'fin_timeout'];
const SYSCTLS = [
  ...['kernel.shm_rmid_forced', 'kernel.msgmax', 'net.core.somaxconn', 'net/ipv4/tcp_syncookies'],
  ...['local_port_range', 'local_reserved_ports', 'unprivileged_port_start', 'forward'].map(
    (name) => `net.ipv4.ip_${name}`,
  ),
  ...[...TCP, 'rmem', 'wmem', 'notsent_lowat', 'slow_start_after_idle'].map(
    (name) => `net.ipv4.tcp_${name}`,
  ),
  'net.ipv4.ping_group_range',
];
const CAPABILITIES = (
  'AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE NET_BIND_SERVICE ' +
  'SETFCAP SETGID SETPCAP SETUID SYS_CHROOT NET_RAW NET_ADMIN SYS_ADMIN ALL CAP_CHOWN chown'
).split(' ');
const SELINUX_TYPES = [
  '',
  'spc_t',
  'container_t',
  'container_init_t',
  'container_kvm_t',
  'container_engine_t',
];
const PROFILES = ['', 'unconfined', 'runtime/default', 'docker/default', 'localhost/a'];
const PROFILE_KEYS = [
  'seccomp.security.alpha.kubernetes.io/pod',
  'container.seccomp.security.alpha.kubernetes.io/app',
  'container.seccomp.security.alpha.kubernetes.io/other',
  'container.apparmor.security.beta.kubernetes.io/app',
];

const ALL_ROUTES = [...ROUTES.values()]
  .map((routes) => routes.filter((route) => !route.includes('ephemeralContainers')))
  .filter((routes) => routes.length > 0);
const NEAR = /securityContext|\.host[A-Z]\w*$|\.host$|^spec\.os|^spec\.volumes\.\w+$|\.ports$/;
const NEAR_ROUTES = ALL_ROUTES.filter((routes) =>
  routes.some((route) => NEAR.test(route.join('.'))),
);

/** A Pod that the restricted level allows, with the fields that can be inherited on the Pod or not. */
export function hardenedPod(isInherited: boolean): Loose {
  const inheritable = { runAsNonRoot: true, seccompProfile: { type: 'RuntimeDefault' } };
  const own = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
  const securityContext = { ...own, ...(!isInherited && inheritable) };
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'web' },
    spec: {
      containers: [{ name: 'app', image: 'nginx', securityContext }],
      ...(isInherited && { securityContext: inheritable }),
    },
  };
}

/** A hardened or a plain Pod, changed in up to four places, mostly in what the controls read. */
export function generatePod({ pick, chance, change }: Changer): Loose {
  let pod = hardenedPod(chance(50));
  const [app] = pod.spec.containers;
  if (chance(25)) {
    delete pod.spec.securityContext;
    delete app.securityContext;
    if (chance(40))
      Object.assign(pod.spec, { os: { name: 'windows' }, securityContext: { runAsNonRoot: true } });
  }
  if (chance(25)) pod.spec.initContainers = [{ ...app, name: 'init' }];

  for (let left = pick([1, 1, 2, 2, 3, 4]); left > 0; left--) {
    pod = JSON.parse(JSON.stringify(pod));
    const { spec, metadata } = pod;
    if (chance(50)) {
      change(pod, POD, pick(pick(chance(85) ? NEAR_ROUTES : ALL_ROUTES)), false);
      continue;
    }
    const container = pick<Loose>(
      [spec.containers, spec.initContainers].flatMap((list) => list ?? []).concat({}),
    );
    const context = (holder: Loose = pick([spec, container, container])) =>
      (holder.securityContext ??= {});
    pick([
      () => (context(spec).sysctls = [{ name: pick(SYSCTLS), value: '1' }]),
      () => ((context(container).capabilities ??= {}).add = [pick(CAPABILITIES)]),
      () => ((context(container).capabilities ??= {}).drop = [pick(['ALL', 'all', 'KILL'])]),
      () => (context().seLinuxOptions = { type: pick(SELINUX_TYPES) }),
      () =>
        (context()[pick(['seccompProfile', 'appArmorProfile'])] = {
          type: pick(['Unconfined', 'RuntimeDefault']),
        }),
      () => (context().runAsUser = pick([0, 0, 1000, null])),
      () => (context().runAsNonRoot = pick([true, false, null])),
      () => (metadata.annotations = { [pick(PROFILE_KEYS)]: pick(PROFILES) }),
      () => {
        spec.hostUsers = false;
        context(container).procMount = pick(['Unmasked', 'Default']);
      },
      () => {
        spec.hostNetwork = true;
        if (chance(50)) container.ports = [{ containerPort: 80 }];
        else context().windowsOptions = { hostProcess: chance(70) };
      },
      () => (container.readinessProbe = { tcpSocket: { port: 80, host: pick(['', 'localhost']) } }),
      () => (spec.volumes = [{ name: 'data', hostPath: { path: '/data' } }]),
    ])();
  }
  pod.metadata = { ...pod.metadata, namespace: undefined };
  return JSON.parse(JSON.stringify(pod));
}
