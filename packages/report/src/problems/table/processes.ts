import { table } from './row.js';

/** Why a process ended, or would not start. */
export const PROCESSES = /* @__PURE__ */ table({
  'swap-enabled': {
    summary: 'The kubelet refuses to run with swap on',
    advice: 'Turn swap off, or set failSwapOn: false in the config file.',
    impact: 'process',
    pattern: /unning with swap on is not supported(?!.{0,40}will be a fatal)/,
  },
  'cgroup-driver-mismatch': {
    summary: 'The kubelet and the runtime use different cgroup drivers',
    advice: 'Set the same driver in both. Use systemd on a host that runs systemd.',
    impact: 'process',
    pattern: /cgroup driver.{0,40} is different from|expected cgroupsPath to be of format/,
  },
  'cgroup-v1': {
    summary: 'The kubelet refuses to run on cgroup v1',
    advice: 'Boot the host with cgroup v2, or set failCgroupV1: false.',
    impact: 'process',
    pattern: /configured to not run on a host using cgroup v1/,
  },
  'cri-plugin-failed': {
    summary: 'containerd could not load its CRI plugin, so it cannot run Pods',
    advice: "Correct what the cause names in containerd's config.toml, and restart it.",
    impact: 'node',
    pattern: /^failed to load plugin.{0,200}(?:\.cri\b|CRI)/,
    closedBy: ['serving'],
    isLasting: true,
  },
  'cri-unsupported': {
    summary: 'The runtime does not serve the CRI version that the kubelet needs',
    advice: "Upgrade the runtime, and check that containerd's cri plugin is not disabled.",
    impact: 'node',
    pattern: /unknown service runtime\.v1|CRI v1 \w+ API is not implemented/,
    symptomOf: ['cri-plugin-failed'],
  },
  'invalid-settings': {
    summary: 'A program refused its flags, or cannot use its config or state file',
    advice: 'Correct the setting that the cause names. An upgrade may have removed it.',
    adviceFor: [
      [
        /no such file/,
        'Check the path. Before kubeadm init or join, this file does not exist yet.',
      ],
      [/checkpoint/, 'The policy has changed. Drain the node, and delete the state file.'],
    ],
    impact: 'process',
    pattern:
      /unknown (?:shorthand )?flag: |failed to (?:parse|load|validate|merge) [Kk]ubelet (?:flag|config)|invalid argument ".{0,200}" for "--|unrecognized feature gate|could not restore state from checkpoint/,
    // The flag packages print these without a level, before their help text.
    infoPattern: /^(?:Incorrect Usage[:.] )?flag provided but not defined: |^unknown flag: /,
  },
  'kubeconfig-missing': {
    summary: 'The kubelet has no valid kubeconfig, and none to get one with',
    advice: 'Join the node to the cluster again. kubeadm deletes the bootstrap file after a join.',
    impact: 'process',
    pattern: /unable to load bootstrap kubeconfig/,
    symptomOf: ['certificate-expired', 'kubeconfig-unusable'],
  },
  'kubeconfig-unusable': {
    summary: 'The kubelet cannot use its kubeconfig, or the client certificate that this names',
    advice: 'Restore the file that the cause names, or join the node to the cluster again.',
    impact: 'node',
    pattern: /^unable to read existing bootstrap client config/,
    // With a bootstrap file, the kubelet gets a new certificate.
    closedBy: ['connected'],
    normalAtStart: true,
  },
  'preflight-failed': {
    summary: "One of kubeadm's checks of the machine failed",
    advice: 'Correct what the check names, and run kubeadm again.',
    impact: 'process',
    infoPattern:
      /^\[ERROR (?:NumCPU|Mem|Swap|CRI|ImagePull|IsPrivilegedUser|SystemVerification|\w+Version|(?:Port|Service|(?:File|Dir)[A-Z]\w+)-[^\]]+)\]: /,
  },
  'control-plane-not-started': {
    summary: 'kubeadm timed out waiting for the kubelet to start the control plane',
    advice: 'Read journalctl -u kubelet, and the logs of the containers that crictl ps -a lists.',
    impact: 'process',
    pattern: /initialize a Kubernetes cluster/,
    infoPattern: /^Unfortunately, an error has occurred/,
    symptomOf: ['start-check-failed'],
  },
  'start-check-failed': {
    summary: 'A component that kubeadm has set up does not answer its health check',
    advice: 'Read its log: journalctl -u kubelet, or crictl ps -a and then crictl logs.',
    impact: 'node',
    infoPattern: /^\[[a-z-]+-check\] (?:The HTTP call |.{1,40} is not healthy after )/,
    closedBy: ['serving', 'step-passed'],
    isLasting: true,
    normalAtStart: true,
  },
  'minikube-incomplete': {
    summary: 'minikube went on without a driver, an add-on or a registry that it tried to use',
    impact: 'degraded',
    infoPattern:
      /^[!❗] +(?:Startup with \S+ driver failed|Enabling '\S+' returned an error|Failing to connect to |This \w+ is having trouble accessing)/,
    // Nothing is logged when that is mended, and the cluster may not need it.
    isLasting: true,
    isDoubtful: true,
  },
  'join-token-unknown': {
    summary: 'The cluster does not know the token with which kubeadm tries to join',
    advice: 'It may have expired. Make a new one: kubeadm token create --print-join-command.',
    impact: 'node',
    pattern: /JWS sign(?:ature|ed token)/,
    infoPattern: /^\[discovery\] .{0,120}JWS sign/,
    closedBy: ['serving', 'step-passed'],
    // A new token is signed within seconds.
    minRecords: 2,
    normalAtStart: true,
  },
  'leader-lease-lost': {
    summary: 'A component lost its leader lease and exited',
    advice: 'It could not renew the lease in time. Check the API server and etcd at that time.',
    impact: 'process',
    pattern: /leader ?election lost|lost master|^leadership lost|^stopped leading/i,
  },
  'service-failed': {
    summary: 'A Kubernetes service failed under systemd',
    advice: "Read the unit's last lines before the exit: journalctl -u UNIT.",
    adviceFor: [[/EXEC/, "systemd cannot run the unit's program. Check its path and permissions."]],
    impact: 'process',
    // The units of containerd and k3s try modprobe first, and go on without it.
    infoPattern:
      /^(?=\S+: [FMm]ai)(?!\S{122})\S*(?:kube|k[03]s|k8s-dqlite|rke2|containerd|crio|docker|etcd|microshift)\S*: (?:Failed (?:with result|at step(?!.{0,40}modprobe))|[Mm]ain process exited, code=\w+, status=(?!0|143|15\/TERM))/,
    subject: /^([\w@.-]+)/,
    isOfUnit: true,
  },
  'other-service-failed': {
    summary: 'A service failed under systemd',
    advice: "Read the unit's last lines before the exit: journalctl -u UNIT.",
    impact: 'degraded',
    infoPattern: /^[\w@.-]+\.service: Failed with result/,
    subject: /^([\w@.-]+)/,
    minRecords: 3,
  },
});
