// One pass over a bundle, which keeps what its objects and the ends of its logs say.
import type { LogEntry } from '@kubeparse/klog';
import { type ContainerLogs, createContainerLogs } from './cluster/container-logs.js';
import { type Inventory, addObject, createInventory } from './cluster/inventory.js';
import { createNowFinder } from './cluster/now.js';
import { type ParseBundleOptions, batchesOf } from './files/parse-bundle.js';
import type { BundleFile, BundleItem, FileOutcome } from './files/types.js';

/** What a pass over a bundle has kept. */
export interface Gathered {
  readonly inventory: Inventory;
  readonly logs: ContainerLogs;
  readonly files: FileOutcome[];
  /** When the bundle was taken, in milliseconds since 1970, or `-Infinity`. */
  readonly now: number;
}

interface GatherOptions extends ParseBundleOptions {
  showSecrets?: boolean | undefined;
  filter?: ((entry: LogEntry) => boolean) | undefined;
  /** Whether to keep all about a Pod, given as `namespace/name`, even if it is healthy. */
  isWanted?: (pod: string) => boolean;
  onEntry: (entry: LogEntry) => void;
}

export async function gather(
  files: Iterable<BundleFile>,
  options: GatherOptions,
): Promise<Gathered> {
  const { showSecrets, filter, isWanted = () => false, onEntry } = options;
  const [inventory, logs, now] = [
    createInventory(),
    createContainerLogs(showSecrets),
    createNowFinder(),
  ];
  const outcomes: FileOutcome[] = [];

  function takeEntries(entries: readonly LogEntry[], isPrevious: boolean): void {
    for (const entry of entries) {
      if (filter && !filter(entry)) continue;
      onEntry(entry);
      logs.push(entry, isPrevious);
    }
    now.see(entries.findLast((entry) => entry.kind !== 'refused' && entry.time));
  }

  function take(item: BundleItem): void {
    if (item.kind === 'entries') takeEntries(item.entries, item.isPrevious);
    else if (item.kind === 'file') {
      const { kind, ...outcome } = item;
      outcomes.push(outcome);
      logs.flush();
    } else if (item.kind === 'taken') now.state(item.at);
    else if (item.kind === 'condition') inventory.conditions.push(item);
    else addObject(inventory, item, isWanted);
  }

  for await (const batch of batchesOf(files, options)) for (const item of batch) take(item);
  return { inventory, logs, files: outcomes, now: now.result(inventory) };
}
