import type { KlogRecord, TextEntry } from '@kubeparse/klog';
import { type Process, handOverNotices } from './attribution.js';

/** Finds the process that wrote an entry. */
export interface ProcessTable {
  /** Runs `update` on the entry's process, then decides whether that is worth remembering. */
  visit(entry: KlogRecord | TextEntry, update: (process: Process) => void): void;
}

/** How many keys of processes without a kubelet are remembered; the longest quiet go first. */
const MAX_OTHERS = 2048;

export function createProcessTable(): ProcessTable {
  const kubelets = new Map<string, Process>();
  const others = new Map<string, Process>();
  /** Lines that were logged together share their envelope, and so their key. */
  let last: { entry: KlogRecord | TextEntry; streamKey: string } | undefined;

  const find = (key: string): Process | undefined => kubelets.get(key) ?? others.get(key);

  function remember(key: string, process: Process): void {
    if (process.draft && kubelets.get(key) === process) return;
    kubelets.delete(key);
    others.delete(key);
    (process.draft ? kubelets : others).set(key, process);
    if (others.size > MAX_OTHERS) others.delete(others.keys().next().value ?? key);
  }

  return {
    visit(entry, update) {
      // A line without a pid (headerless, or JSON) belongs to whoever last wrote to its stream.
      if (!last || last.entry.envelope !== entry.envelope || last.entry.source !== entry.source)
        last = { entry, streamKey: streamKeyOf(entry) };
      const { streamKey } = last;
      const latest = find(streamKey);
      const pid =
        entry.kind === 'klog' && entry.envelope?.pid === undefined ? entry.pid : undefined;
      const key = pid === undefined ? streamKey : `${streamKey}${pid}`;
      const known = find(key);
      const process = known ?? {};
      // A pid that was seen before writes new notices only when it starts again.
      const stage = known?.draft?.stage;
      const mayHaveWritten = !known || stage === 'running' || stage === 'failed';
      if (latest && latest !== process && mayHaveWritten) handOverNotices(latest, process);
      update(process);
      remember(key, process);
      if (key !== streamKey) remember(streamKey, process);
    },
  };
}

function streamKeyOf({ source, envelope = {} }: KlogRecord | TextEntry): string {
  const { origin, host, pod, container, process, pid } = envelope;
  return JSON.stringify([source, origin, host, pod, container, process, pid]);
}
