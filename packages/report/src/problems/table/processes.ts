import type { KnownProblem, ProblemType } from '../problem.js';

/** Why a process ended, or would not start. */
export function processProblems(): KnownProblem<ProblemType>[] {
  return [
    {
      type: 'swap-enabled',
      summary: 'The kubelet refuses to run with swap on',
      advice: 'Turn swap off, or set failSwapOn: false in the config file.',
      impact: 'process',
      pattern: /unning with swap on is not supported(?!.{0,40}will be a fatal)/,
    },
    {
      type: 'cgroup-driver-mismatch',
      summary: 'The kubelet and the runtime use different cgroup drivers',
      advice: 'Set the same driver in both. Use systemd on a host that runs systemd.',
      impact: 'process',
      pattern: /cgroup driver.{0,40} is different from|expected cgroupsPath to be of format/,
    },
    {
      type: 'cgroup-v1',
      summary: 'The kubelet refuses to run on cgroup v1',
      advice: 'Boot the host with cgroup v2, or set failCgroupV1: false.',
      impact: 'process',
      pattern: /configured to not run on a host using cgroup v1/,
    },
    {
      type: 'cri-unsupported',
      summary: 'The runtime does not serve the CRI version that the kubelet needs',
      advice: "Upgrade the runtime, and check that containerd's cri plugin is not disabled.",
      impact: 'node',
      pattern: /unknown service runtime\.v1|CRI v1 \w+ API is not implemented/,
    },
    {
      type: 'invalid-settings',
      summary: 'A program refused its flags or its config file',
      advice: 'Correct the setting that the cause names. An upgrade may have removed it.',
      impact: 'process',
      pattern:
        /unknown (?:shorthand )?flag: |failed to (?:parse|load|validate) [Kk]ubelet (?:flag|config)|invalid argument ".{0,200}" for "--|failed to set feature gates/,
    },
    {
      type: 'leader-lease-lost',
      summary: 'A component lost its leader lease and exited',
      advice: 'It could not renew the lease in time. Check the API server and etcd at that time.',
      impact: 'process',
      pattern: /leader ?election lost|lost master|^leadership lost/i,
      symptomOf: ['api-server-unreachable', 'etcd-unavailable', 'etcd-slow'],
    },
    {
      type: 'out-of-memory',
      summary: 'The node ran out of memory, and the kernel killed a process',
      advice: 'Give Pods memory limits, and reserve memory for the system and the kubelet.',
      impact: 'process',
      infoPattern: /^(?:\[[^\]]{1,30}\] )?Out of memory: Kill|^Got sys oom event/,
      subject: /process \d+ \(([^)]+)\)|ProcessName"?:"?([\w.-]+)/,
    },
    {
      type: 'container-out-of-memory',
      summary: 'A container reached its memory limit, and the kernel killed a process',
      advice: 'Raise the memory limit, or find out why the process needs more.',
      impact: 'pod',
      infoPattern: /^(?:\[[^\]]{1,30}\] )?Memory cgroup out of memory: Kill/,
      subject: /process \d+ \(([^)]+)\)/,
    },
    {
      type: 'service-failed',
      summary: 'A Kubernetes service failed under systemd',
      advice: "Read the unit's last lines before the exit: journalctl -u UNIT.",
      impact: 'process',
      infoPattern:
        /^(?=\S{1,120}: [FMm]ai)\S*(?:kube|k[03]s|rke2|containerd|crio|docker|etcd|microshift)\S*: (?:Failed with result|[Mm]ain process exited, code=\w+, status=(?!0|143|15\/TERM))/,
      subject: /^([\w@.-]+)/,
      symptomOf: ['fatal-error'],
    },
    {
      type: 'other-service-failed',
      summary: 'A service failed under systemd',
      advice: "Read the unit's last lines before the exit: journalctl -u UNIT.",
      impact: 'degraded',
      infoPattern: /^[\w@.-]{1,80}\.service: Failed with result/,
      subject: /^([\w@.-]+)/,
    },
  ];
}
