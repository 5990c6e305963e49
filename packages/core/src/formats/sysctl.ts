import { isWord } from './names.js';

/** The Linux namespaces that a sysctl can belong to. */
export type SysctlNamespace = 'ipc' | 'net' | 'user' | 'uts';

const IPC =
  /^(?:kernel\.(?:sem|shm|shmall|shmmax|shmmni|shm_rmid_forced|msg|msgmax|msgmnb|msgmni)$|fs\.mqueue\.)/;

/** Whether a string has the form of a sysctl's name, with `.` or `/` between its parts. */
export const isSysctlName = (text: string): boolean =>
  text.length <= 253 && text.split(/[./]/).every((part) => isWord(part, /^[a-z\d_-]+$/));

/** The name with dots between its parts. If its first separator is `/`, the two swap roles. */
export function normalizeSysctl(name: string): string {
  if (/[./]/.exec(name)?.[0] !== '/') return name;
  return name.replace(/[./]/g, (separator) => (separator === '/' ? '.' : '/'));
}

/**
 * The namespace of a sysctl, or of a pattern that ends in `*`, if the release knows one
 * (`GetNamespace` in k8s.io/component-helpers).
 */
export function sysctlNamespace(name: string, minor: number): SysctlNamespace | undefined {
  const [setting = ''] = normalizeSysctl(name).split('*', 1);
  if (setting.startsWith('net.')) return 'net';
  if (IPC.test(setting)) return 'ipc';
  if (minor < 37) return undefined;
  if (setting.startsWith('user.')) return 'user';
  return setting === 'kernel.domainname' ? 'uts' : undefined;
}
