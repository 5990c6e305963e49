import { expect, it } from 'vitest';
import { KERNEL } from '../../src/problems/table/kernel.js';
import { info, reportOf, text } from '../support.js';
import { checkTable, typesOf } from './check.js';

const kernel = (...lines: string[]) => lines.map((line) => text(0, 'kernel', line));

checkTable(KERNEL, {
  'out-of-memory': [
    ...kernel('Out of memory: Killed process 40 (java) total-vm:9000kB, anon-rss:800kB'),
    info(0, 'Got sys oom event: &{Pid:40 ProcessName:java ContainerName:/}'),
  ],
  'container-out-of-memory': kernel('Memory cgroup out of memory: Killed process 9 (java)'),
  'process-limit': kernel('cgroup: fork rejected by pids controller in /kubepods/pod1'),
  'filesystem-stopped': [
    ...kernel(
      'EXT4-fs (sdb1): Remounting filesystem read-only',
      'XFS (dm-1): Log I/O Error Detected. Shutting down filesystem',
      'XFS (dm-1): Filesystem has been shut down due to log error (0x2).',
    ),
    // A program may pass the kernel's words on in a record of its own.
    info(0, 'EXT4-fs (sdb1): Remounting filesystem read-only'),
  ],
  'filesystem-error': kernel(
    'EXT4-fs error (device sdb1): ext4_find_entry:1455: inode #2: comm ls: reading directory lblock 0',
    'XFS (sdb1): metadata I/O error in "xfs_read" at daddr 0x80 len 32 error 5',
    'blk_update_request: critical medium error, dev sdb, sector 2048',
    'virtio_blk2: I/O error, dev vdb, sector 8',
    'Buffer I/O error on dev sdb1, logical block 7, lost async page write',
    'blk_update_request: I/O error, dev sdb, sector 2048 op 0x1:(WRITE)',
  ),
  'kernel-hung': kernel(
    'INFO: task dockerd:912 blocked for more than 120 seconds.',
    'unregister_netdevice: waiting for eth0 to become free. Usage count = 1',
    'watchdog: BUG: soft lockup - CPU#1 stuck for 23s! [java:40]',
  ),
  'kernel-crash': kernel(
    'BUG: unable to handle kernel NULL pointer dereference at 0000000000000008',
    'BUG: kernel NULL pointer dereference, address: 0000000000000008',
    'divide error: 0000 [#1] SMP',
    'Oops: divide error: 0000 [#1] PREEMPT SMP NOPTI',
    'Kernel panic - not syncing: Fatal exception',
    '{1}[Hardware Error]: event severity: fatal',
    '{2}[Hardware Error]: event severity: recoverable',
  ),
  'kernel-warning': kernel(
    'EXT4-fs warning (device sdb1): ext4_dx_add_entry:2461: Directory index full!',
    'EDAC MC0: 1 CE memory read error on CPU_SrcID#0_Ha#0_Chan#1_DIMM#0',
    '{3}[Hardware Error]: event severity: corrected',
  ),
  'nfs-not-responding': kernel('nfs: server 192.0.2.9 not responding, still trying'),
  'nfs-timed-out': kernel('nfs: server 192.0.2.9 not responding, timed out'),
  'neighbour-table-full': kernel('neighbour: arp_cache: neighbor table overflow!'),
  'gpu-failed': kernel(
    'NVRM: GPU 0000:3b:00.0: RmInitAdapter failed! (0x26:0x56:1474)',
    ...[48, 74, 79, 95, 119, 120].map((xid) => `NVRM: Xid (PCI:0000:3b:00): ${xid}, pid=40`),
  ),
  'conntrack-full': kernel('nf_conntrack: nf_conntrack: table full, dropping packet'),
});

it.each(
  kernel(
    'blk_update_request: I/O error, dev fd0, sector 0',
    'I/O error, dev sr0, sector 0',
    'I/O error, dev loop11, sector 0',
    'Buffer I/O error on dev sr0, logical block 0, async page read',
  ),
)('takes an empty drive for no fault: %s', (line) => {
  expect(typesOf(line)).toEqual([]);
});

it("does not take an application's error on a GPU for a lost GPU", () => {
  expect(typesOf(text(0, 'kernel', 'NVRM: Xid (PCI:0000:3b:00): 13, pid=40'))).toEqual([]);
});

it('reads the kernel in a journal that has ISO times and no host', () => {
  const line = '2025-03-07T09:00:00+0000 kernel: Out of memory: Killed process 40 (java)';
  expect(reportOf([line]).problems).toMatchObject([{ type: 'out-of-memory' }]);
});
