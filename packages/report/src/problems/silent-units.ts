// A service that cannot even be executed logs nothing, so only systemd's notes show whether it runs again.
import { isBackwards } from '../coverage.js';
import type { ReadEntry } from './diagnose.js';
import type { Fault } from './faults.js';

/** Follows the failures of services that have no lines of their own. */
interface SilentUnits {
  /** Sets `staysDown` of a daemon's failure. */
  add(failure: Fault): void;
  /** Takes every entry, and clears `staysDown` of the services that it shows to run. */
  see(read: ReadEntry): void;
}

/** The services that must keep running. A mount, a scope or a backup job may end for good. */
const DAEMON =
  /^(?:snap\.microk8s\.daemon-)?(kube(?:let|lite|-apiserver|-controller-manager|-scheduler|-proxy)|k[03]s|rke2|containerd|crio|docker|etcd|microshift)(?:-?(?:agent|server|controller|worker))?\.service$/;
/** The programs that a kubelet's unit runs under another name. */
const KUBELET_WRAPPER = /hyperkube|kubenswrapper/;

export function createSilentUnits(): SilentUnits {
  /** By failure: the name of its service. */
  const names = new Map<Fault, string>();

  function follow(failure: Fault, name: string, { message, program, moment }: ReadEntry): void {
    const { origin, last } = failure;
    const isBeside = program.log === origin.program.log && program.host === origin.program.host;
    if (!isBeside || (moment?.at ?? 0) < (last?.at ?? 0)) return;
    const isStart = program === origin.program && /^(?:Started|Finished) /.test(message);
    const writer = program.component?.replace(KUBELET_WRAPPER, 'kubelet');
    if (!(isStart ? isStartOf(name, message) : writer?.includes(name))) return;
    failure.staysDown = false;
    names.delete(failure);
  }

  return {
    add(failure) {
      const name = DAEMON.exec(failure.diagnosis.subject ?? '')?.[1];
      // In a log that runs backwards, the start that followed has been read already.
      if (!name || isBackwards(failure.origin.program)) return;
      failure.staysDown = true;
      names.set(failure, name);
    },
    see(read) {
      if (names.size > 0) for (const [failure, name] of names) follow(failure, name, read);
    },
  };
}

/** An older systemd gives only a unit's description, such as "CRI-O", "Kubernetes API Server" or just "Kubernetes". */
function isStartOf(name: string, message: string): boolean {
  const words = (/^\w+ (\S+\.service)/.exec(message)?.[1] ?? message).toLowerCase();
  const squeezed = words.replace(/[ -]/g, '').replaceAll('kubernetes', 'kube');
  const isAgent = words.includes('kubernetes') && !/kube(?:api|contr|sched|proxy)/.test(squeezed);
  return squeezed.includes(name.replaceAll('-', '')) || (isAgent && /^(?!kube-)k|^rke2/.test(name));
}
