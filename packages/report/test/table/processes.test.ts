import { expect, it } from 'vitest';
import { PROCESSES } from '../../src/problems/table/processes.js';
import { record, reportOf, text } from '../support.js';
import { checkTable, failure, problemsOf, typesOf } from './check.js';

const exit = (err: string) => failure('command failed', err);
const systemd = (line: string) => text(0, 'systemd', line);
const UNITS = [
  'snap.microk8s.daemon-k8s-dqlite',
  'kubelet',
  'k3s',
  'rke2-agent',
  'containerd',
  'crio',
  'docker',
  'etcd',
  'microshift',
];
const NO_CONFIG = exit(
  'failed to load Kubelet config file /etc/k.yaml, error failed to read kubelet config file "/etc/k.yaml", error: open /etc/k.yaml: no such file or directory',
);
const NO_CERTIFICATE =
  'unable to read existing bootstrap client config from /etc/k.conf: invalid configuration: unable to read client-cert /a.pem';

checkTable(PROCESSES, {
  'swap-enabled': [
    exit('failed to run Kubelet: running with swap on is not supported, please disable swap'),
  ],
  'cgroup-driver-mismatch': [
    exit(
      'failed to run Kubelet: misconfiguration: kubelet cgroup driver: "systemd" is different from docker cgroup driver: "cgroupfs"',
    ),
    'runc create failed: expected cgroupsPath to be of format "slice:prefix:name" for systemd cgroups',
  ],
  'cgroup-v1': [exit('kubelet is configured to not run on a host using cgroup v1')],
  'cri-plugin-failed': [
    'failed to load plugin io.containerd.grpc.v1.cri: invalid plugin config',
    'failed to load plugin: failed to create CRI service: no snapshotter',
  ],
  'cri-unsupported': [
    exit('rpc error: code = Unimplemented desc = unknown service runtime.v1alpha2.RuntimeService'),
    exit('validate service connection: CRI v1 runtime API is not implemented for endpoint "a"'),
  ],
  'control-plane-not-started': [
    '\tUnfortunately, an error has occurred:',
    "couldn't initialize a Kubernetes cluster",
  ].map((line) => text(0, 'cloud-init', line)),
  'start-check-failed': [
    "[kubelet-check] The HTTP call equal to 'curl' failed with error: EOF.",
    '[control-plane-check] kube-apiserver is not healthy after 4m0.1s',
  ].map((line) => text(0, 'cloud-init', line)),
  'preflight-failed': [
    ...['NumCPU', 'Mem', 'Swap', 'CRI', 'ImagePull', 'IsPrivilegedUser', 'SystemVerification'],
    ...['KubeletVersion', 'Port-6443', 'Service-Docker', 'FileExisting-ip', 'DirAvailable--var'],
  ].map((check) => text(0, 'cloud-init', `\t[ERROR ${check}]: no moon`)),
  'kubeconfig-missing': [
    exit('unable to load bootstrap kubeconfig: stat /etc/b.conf: no such file'),
  ],
  'kubeconfig-unusable': [NO_CERTIFICATE],
  'invalid-settings': [
    text(0, 'k3s', 'Incorrect Usage: flag provided but not defined: -moon'),
    text(0, 'operator', 'flag provided but not defined: -moon'),
    text(0, 'operator', 'unknown flag: --moon'),
    exit('failed to parse kubelet flag: unknown flag: --network-plugin'),
    text(0, 'kubelet', "Error: unknown shorthand flag: 'x' in -x"),
    NO_CONFIG,
    exit('failed to validate kubelet configuration, error: invalid configuration: maxPods'),
    exit('failed to merge kubelet configs: failed to walk through kubelet dropin directory'),
    text(0, 'kubelet', 'Error: invalid argument "many" for "--max-pods" flag: invalid syntax'),
    text(0, 'kube-apiserver', 'Error: unrecognized feature gate: Moon'),
    exit('unrecognized feature gate: Moon'),
    failure(
      'Failed to start ContainerManager',
      'start cpu manager error: could not restore state from checkpoint: configured policy "static" differs from state checkpoint policy "none"',
    ),
  ],
  'minikube-incomplete': [
    '! Startup with docker driver failed, trying with alternate driver ssh: no',
    "❗  Enabling 'ingress' returned an error: running callbacks",
    '! Failing to connect to https://registry.example/ from inside the minikube VM',
    '! This container is having trouble accessing https://registry.example',
  ],
  'join-token-unknown': [
    'could not find a JWS signature in the cluster-info ConfigMap for token ID "abcdef"',
    text(0, 'kubeadm', '[discovery] Failed to connect: there is no JWS signed token'),
    'there is no JWS signed token in the cluster-info ConfigMap',
  ],
  'leader-lease-lost': [
    'leaderelection lost',
    'lost master',
    'Leadership lost',
    'stopped leading',
  ].map((words) => record(0, 'F', words)),
  'service-failed': [
    text(0, 'systemd', 'containerd.service: Failed at step EXEC spawning /usr/bin/containerd'),
    ...UNITS.map((unit) => systemd(`${unit}.service: Failed with result 'exit-code'.`)),
    systemd('kubelet.service: Main process exited, code=exited, status=1/FAILURE'),
  ],
  'other-service-failed': [systemd("backup.service: Failed with result 'signal'.")],
});

it.each(['exited, status=0/SUCCESS', 'exited, status=143/n/a', 'killed, status=15/TERM'])(
  'takes code=%s for a clean stop',
  (how) => {
    expect(typesOf(systemd(`kubelet.service: Main process exited, code=${how}`))).toEqual([]);
  },
);

it('does not take the warning of an old kubelet about swap for its refusal', () => {
  const warning =
    'Running with swap on is not supported, please disable swap! This will be a fatal error by default starting in K8s v1.6!';
  expect(typesOf(record(0, 'W', warning))).toEqual(['other']);
});

it('does not blame a setting for a config file that does not exist', () => {
  expect(problemsOf(NO_CONFIG)[0].advice).toMatch(/^Check the path\. Before kubeadm init/);
});

it("does not take an application's error for a check of kubeadm", () => {
  expect(typesOf(text(0, 'shop', '[ERROR main]: no moon'))).not.toContain('preflight-failed');
});

it.each([
  [
    'certificate-expired',
    'part of the existing bootstrap client certificate in /etc/k.conf is expired',
  ],
  ['kubeconfig-unusable', NO_CERTIFICATE],
])('leads a missing bootstrap file with %s', (type, cause) => {
  const missing = exit('unable to load bootstrap kubeconfig: stat /etc/b.conf: no such file');
  expect(reportOf([cause, missing].map((body) => record(0, 'E', body))).problems).toMatchObject([
    { type, impact: 'process', ongoing: true },
  ]);
});

it('shows why the kubelet refuses swap, however wide the table in its error is', () => {
  const table = ['Filename', 'Type', 'Size', '/dev/sda3', 'partition'].join(' '.repeat(50));
  const refusal = `running with swap on is not supported. /proc/swaps contained: [${table}]`;
  expect(problemsOf(exit(refusal))[0].cause).toContain('swap on is not supported');
  const knownProblems = [{ type: 'own', summary: 'Own', impact: 'pod', pattern: /Type {50}Size/ }];
  expect(problemsOf(exit(refusal), { knownProblems })[0].type).toBe('own');
});
