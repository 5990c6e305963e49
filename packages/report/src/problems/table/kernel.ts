import { table } from './row.js';

/**
 * What the kernel reports. Its lines have no level, so each row matches their start. These patterns
 * see every entry, and one that reads a whole first word before it fails slows the report.
 */
export const KERNEL = /* @__PURE__ */ table({
  'out-of-memory': {
    summary: 'The node ran out of memory, and the kernel killed a process',
    advice: 'Give Pods memory limits, and reserve memory for the system and the kubelet.',
    impact: 'node',
    infoPattern: /^Out of memory: Kill|^Got sys oom event/,
    subject: /process \d+ \(([^)]+)\)|ProcessName"?:"?([\w.-]+)/,
  },
  'container-out-of-memory': {
    summary: 'A container reached its memory limit, and the kernel killed a process',
    advice: 'Raise the memory limit, or find out why the process needs more.',
    impact: 'pod',
    infoPattern: /^Memory cgroup out of memory: Kill/,
    subject: /process \d+ \(([^)]+)\)/,
    isKill: true,
  },
  'process-limit': {
    summary: 'A container or a service reached its limit on processes and threads',
    advice: "Find what starts so many, or raise the limit. A Pod's is the kubelet's podPidsLimit.",
    impact: 'pod',
    infoPattern: /^cgroup: fork rejected by pids controller/,
  },
  'filesystem-stopped': {
    summary: 'A file system was shut down or made read-only after errors',
    advice: 'Check the disk or volume, repair the file system, and mount it again.',
    impact: 'node',
    infoPattern:
      /^(?:[A-Z\d]+-fs \(\S+\): )?Remounting filesystem read-only|^XFS \(\S+\): .{0,160}[Ss]hut(?:ting)? down/,
    subject: /\((\S+)\)/,
    closedBy: ['booted'],
    isLasting: true,
  },
  'filesystem-error': {
    summary: 'A file system or its disk reports errors',
    advice: 'Check the disk or volume behind the device.',
    impact: 'node',
    infoPattern:
      /^EXT4-fs error|^XFS \(\S+\): metadata I\/O error|^(?:Buffer |[a-z][a-z\d_]*: )?(?:I\/O|critical medium) error(?:,| on) dev(?! [fs][dr]0| loop)/,
    subject: /\bdev(?:ice)? ([\w-]+)/,
    symptomOf: ['filesystem-stopped'],
  },
  'nfs-not-responding': {
    summary: 'An NFS server does not answer, so what uses its volumes hangs',
    impact: 'pod',
    infoPattern: /^nfs: server \S+ not responding, still trying/,
    subject: /server (\S+)/,
    closedBy: ['settled', 'booted'],
    isLasting: true,
  },
  'nfs-timed-out': {
    summary: 'An NFS server does not answer, and requests to it time out',
    impact: 'pod',
    infoPattern: /^nfs: server \S+ not responding/,
    subject: /server (\S+)/,
    symptomOf: ['nfs-not-responding'],
    closedBy: ['settled'],
  },
  'kernel-hung': {
    summary: 'A task hangs in the kernel',
    impact: 'node',
    infoPattern:
      /^(?:INFO: )?task .{1,60} blocked for more than|^unregister_netdevice: waiting for|^watchdog: BUG: soft lockup/,
    subject: /task (\S+):\d|waiting for (\S+)/,
  },
  'kernel-crash': {
    summary: 'The kernel or the hardware had a serious error',
    impact: 'node',
    infoPattern:
      /^BUG: (?:unable to handle|kernel NULL pointer)|^(?:Oops: )?divide error: |^Kernel panic|^(?:\{\d+\})?\[Hardware Error\]: event severity: (?:fatal|recoverable)/,
  },
  'kernel-warning': {
    summary: 'The kernel warns of a disk, the memory or other hardware',
    impact: 'degraded',
    infoPattern:
      /^EXT4-fs warning|^(?:EDAC \S+ \d+ )?CE memory read error|^(?:\{\d+\})?\[Hardware Error\]: event severity: corrected/,
  },
  'gpu-failed': {
    summary: "NVIDIA's driver has lost a GPU, or cannot start it",
    advice: 'Drain the node, and reset the GPU or reboot. If it comes back, check the hardware.',
    impact: 'pod',
    // Most other Xid numbers are faults of an application.
    infoPattern: /^NVRM: (?:GPU \S+ RmInitAdapter failed|Xid \S+ (?:48|74|79|95|119|120),)/,
    subject: /([\da-f]{4}:[\da-f]{2}:[\da-f]{2})/,
    closedBy: ['booted'],
    isLasting: true,
  },
  'conntrack-full': {
    summary: "The node's connection table (conntrack) is full, and packets are dropped",
    advice: 'Raise net.netfilter.nf_conntrack_max, or find what opens so many connections.',
    impact: 'node',
    infoPattern: /^(?:nf_conntrack: ){1,2}table full/,
  },
  'neighbour-table-full': {
    summary: "The node's table of neighbours (ARP) is full, and packets are dropped",
    advice: 'Raise the sysctl gc_thresh3 under net.ipv4.neigh.default.',
    impact: 'node',
    infoPattern: /^neighbour: \w+: neighbor table overflow/,
  },
});
